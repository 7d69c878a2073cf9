/* Finds a target's tables: built in, or compiled from rules now. */
#include <stdlib.h>
#include <string.h>

#include "src/builtin.h"
#include "src/library.h"

static const char extension[] = ".rules";

/* The length of the path that `spec` starts with, or 0 if it starts with a name. */
static size_t path_length(const char *spec) {
  for (const char *at = spec; (at = strstr(at, extension));) {
    at += strlen(extension);
    if (!*at || *at == ';')
      return (size_t)(at - spec);
  }
  return 0;
}

static void report_rules_error(void *data, const char *message) {
  static const char prefix[] = "error: ";
  const Reporter *to = data;
  const char *text =
      strncmp(message, prefix, strlen(prefix)) == 0 ? message + strlen(prefix) : message;
  if (to->report)
    to->report(to->data, &(LatheDiagnostic){.message = message, .text = text});
}

static LatheStatus load_builtin(LatheTarget **target, const char *name, const char *options,
                                const Reporter *to) {
  Suggestion suggestion = {.word = name};
  for (const Tables *const *tables = builtin_targets; *tables; tables++) {
    if (strcmp((*tables)->name, name) == 0) {
      LatheStatus status = target_from_tables(target, *tables, options, to);
      if (*target)
        (*target)->trusted = true;
      return status;
    }
    add_suggestion_candidate(&suggestion, (*tables)->name);
  }
  if (suggestion.best)
    report_error(to, "unknown target '%s'; did you mean '%s'?", name, suggestion.best);
  else
    report_error(to,
                 "unknown target '%s'; `lathe list` shows the names, and a file's name ends in %s",
                 name, extension);
  return LATHE_BAD_SPEC;
}

static LatheStatus load_rules(LatheTarget **target, GenInput *input, const char *options,
                              Reporter *to) {
  while (input->include_dirs && input->include_dirs[input->include_count])
    input->include_count++;
  input->shipped = builtin_files;
  input->intrinsic_id = LLVMLookupIntrinsicID;
  input->report = report_rules_error;
  input->data = to;
  const Tables *tables = gen_compile(input);
  LatheStatus status = tables ? target_from_tables(target, tables, options, to) : LATHE_FAILED;
  if (*target)
    (*target)->release = gen_free;
  else if (tables)
    gen_free(tables);
  return status;
}

/* With no `text`, `spec` says where the rules are. */
static LatheStatus load(LatheTarget **target, const char *spec, GenInput input, Reporter to) {
  size_t path = path_length(spec), head = path ? path : strcspn(spec, ";");
  char *name = strndup(spec, head);
  *target = nullptr;
  if (!name) {
    report_error(&to, "out of memory");
    return LATHE_FAILED;
  }
  input.path = name;
  LatheStatus status = input.text || path ? load_rules(target, &input, spec + head, &to)
                                          : load_builtin(target, name, spec + head, &to);
  free(name);
  return status;
}

LatheStatus lathe_load(LatheTarget **target, const char *spec, const char *const *include_dirs,
                       LatheReport report, void *data) {
  return load(target, spec, (GenInput){.include_dirs = include_dirs}, (Reporter){report, data});
}

LatheStatus lathe_load_text(LatheTarget **target, const char *spec, const char *text, size_t length,
                            const char *const *include_dirs, LatheReport report, void *data) {
  GenInput input = {.text = length ? text : "", .length = length, .include_dirs = include_dirs};
  return load(target, spec, input, (Reporter){report, data});
}
