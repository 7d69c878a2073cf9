/* Prints the statuses, as text or JSON, and saves each counterexample as a module. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "src/prove/session.h"
#include "src/support/arguments.h"
#include "src/support/files.h"

const char *const verdict_names[STATUS_COUNT] = {
    "proved", "proved at reduced width", "tested", "unused", "unknown", "refuted"};

static void print_shell_word(FILE *out, const char *word) {
  fputc('\'', out);
  for (; *word; word++)
    if (*word == '\'')
      fputs("'\\''", out);
    else
      fputc(*word == '\n' ? '?' : *word, out);
  fputc('\'', out);
}

static void print_counterexample(FILE *out, const char *margin, const Instance *instance) {
  const CheckResult *j = &instance->check_result;
  fprintf(out, "%s%s\n%s  operation: %s\n", margin, j->reason, margin, instance->instruction);
  if (instance->part_width)
    fprintf(out, "%s  table:     with `legal i1, i%u` and every other integer in parts of i%u\n",
            margin, instance->part_width, instance->part_width);
  fprintf(out, "%s  inputs:    %s\n%s  expected:  %s\n%s  got:       %s\n", margin, j->inputs,
          margin, j->expected, margin, j->found);
}

/* lli needs this machine's data layout. So the test case's is left out where it cannot matter, and
 * elsewhere `main` is. */
static void print_module(FILE *out, const Instance *instance) {
  const char *text = instance->text, *layout = strstr(text, "target datalayout");
  bool matters = strstr(text, "ptr") || (strstr(text, "= \"E") && strstr(text, "bitcast"));
  if (layout && !matters)
    text = layout + strcspn(layout, "\n") + 1;
  fprintf(out, "%s\n%s", text, matters ? "" : instance->check_result.reproducer);
}

static void print_reproducer(const void *data, FILE *out) {
  const Instance *instance = data;
  print_counterexample(out, "; ", instance);
  fputs("; To see the output, give this file to: lathe apply -S -t ", out);
  print_shell_word(out, instance->spec);
  fputs("\n\n", out);
  print_module(out, instance);
}

static bool save(RuleStatus *subject, const char *directory) {
  char *name = strdup(subject->rule->name);
  for (char *at = name; *at; at++)
    if (!isalnum((unsigned char)*at) && *at != '_')
      *at = '-';
  if (asprintf(&subject->saved, "%s/refuted-%s.ll", directory, name) < 0)
    subject->saved = nullptr;
  free(name);
  bool written =
      subject->saved && write_printed(subject->saved, print_reproducer, subject->counterexample);
  if (!written) {
    free(subject->saved);
    subject->saved = nullptr;
  }
  return written;
}

bool save_counterexamples(ProofSession *session, const char *directory) {
  bool saved = true;
  for (size_t i = 0; i < session->subjects.count; i++)
    if (session->subjects.items[i]->status == REFUTED)
      saved &= save(session->subjects.items[i], directory);
  return saved;
}

static unsigned count_instances(const RuleStatus *subject) {
  unsigned count = 0;
  for (int status = 0; status < STATUS_COUNT; status++)
    count += subject->counts[status];
  return count;
}

/* Why a rule is unknown. The caller frees it. */
static char *explain_unknown_status(const RuleStatus *subject) {
  const Instance *instance = subject->counterexample;
  char *text;
  if (!instance)
    return strdup("no instance of it was found under this target; `lathe check` may say why");
  int length = instance->refuted_rule ? asprintf(&text, "it fails through the refuted rule %s",
                                                 instance->refuted_rule->rule->name)
                                      : asprintf(&text, "%s", instance->check_result.reason);
  return length < 0 ? nullptr : text;
}

static void print_rule_status(const RuleStatus *subject, FILE *out) {
  const Rule *rule = subject->rule;
  unsigned count = count_instances(subject);
  fprintf(out, "%s:%u:%u: ", subject->file->path, rule->line, rule->column);
  if (!strchr(rule->name, ':'))
    fprintf(out, "%s: ", rule->name);
  fprintf(out, "%s (%u instance%s", verdict_names[subject->status], count, count == 1 ? "" : "s");
  const char *separator = ": ";
  for (int status = 0; subject->status != PROVED && status < STATUS_COUNT; status++)
    if (subject->counts[status]) {
      fprintf(out, "%s%u %s", separator, subject->counts[status], verdict_names[status]);
      separator = ", ";
    }
  if (subject->narrow)
    fprintf(out, "; %u more proved with narrow parts", subject->narrow);
  fputs(")\n", out);
  if (subject->status == REFUTED)
    print_counterexample(out, "  ", subject->counterexample);
  if (subject->saved)
    fprintf(out, "    saved in:  %s\n", subject->saved);
  if (subject->status == UNKNOWN) {
    char *doubt = explain_unknown_status(subject);
    fprintf(out, "  %s\n", doubt);
    if (subject->counterexample)
      fprintf(out, "    operation: %s\n", subject->counterexample->instruction);
    free(doubt);
  }
}

/* The worst come last, where a terminal leaves them in sight. */
void print_report(const ProofSession *session, FILE *out) {
  unsigned totals[STATUS_COUNT] = {0}, all = 0;
  for (ProofStatus status = 0; status < STATUS_COUNT; status++)
    for (size_t i = 0; i < session->subjects.count; i++)
      if (session->subjects.items[i]->is_selected && session->subjects.items[i]->status == status) {
        print_rule_status(session->subjects.items[i], out);
        totals[status]++;
        all++;
      }
  fprintf(out, "%u rule%s", all, all == 1 ? "" : "s");
  for (int status = 0; status < STATUS_COUNT; status++)
    fprintf(out, "%s %u %s", status ? "," : ":", totals[status], verdict_names[status]);
  fputc('\n', out);
  if (totals[UNUSED])
    fputs("Unused rules are shipped ones with no instance here; --also names a target for them.\n",
          out);
}

static void print_field(FILE *out, const char *before, const char *name, const char *text) {
  fprintf(out, "%s\"%s\": \"", before, name);
  for (; text && *text; text++)
    if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ')
      fprintf(out, "\\u%04x", *text);
    else
      fputc(*text, out);
  fputc('"', out);
}

static void print_subject_json(const RuleStatus *subject, FILE *out) {
  print_field(out, "  {", "name", subject->rule->name);
  print_field(out, ", ", "file", subject->file->path);
  fprintf(out, ", \"line\": %u", subject->rule->line);
  print_field(out, ", ", "verdict", verdict_names[subject->status]);
  fprintf(out, ", \"instances\": %u, \"proved\": %u, \"tested\": %u, \"proved_narrow\": %u",
          count_instances(subject), subject->counts[PROVED], subject->counts[TESTED],
          subject->narrow);
  if (subject->status == UNKNOWN) {
    char *doubt = explain_unknown_status(subject);
    print_field(out, ", ", "reason", doubt);
    free(doubt);
  }
  if (subject->status >= UNKNOWN && subject->counterexample)
    print_field(out, ", ", "operation", subject->counterexample->instruction);
  if (subject->status == REFUTED && subject->counterexample) {
    const CheckResult *j = &subject->counterexample->check_result;
    print_field(out, ", ", "reason", j->reason);
    print_field(out, ", ", "inputs", j->inputs);
    print_field(out, ", ", "expected", j->expected);
    print_field(out, ", ", "got", j->found);
    print_field(out, ", ", "reproducer", subject->saved);
  }
  fputc('}', out);
}

void print_json(const ProofSession *session, FILE *out) {
  const char *separator = "\n";
  fputs("{\"rules\": [", out);
  for (size_t i = 0; i < session->subjects.count; i++)
    if (session->subjects.items[i]->is_selected) {
      fputs(separator, out);
      print_subject_json(session->subjects.items[i], out);
      separator = ",\n";
    }
  fputs("\n]}\n", out);
}
