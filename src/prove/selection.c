/* Lists the rules of the targets, and loads each target again with narrow parts. */
#include <stdlib.h>

#include "src/prove/session.h"
#include "src/testgen/search.h"

static const unsigned part_widths[NARROW_TABLES] = {4, 2};

static char *get_real_path(const RulesFile *file) {
  char *path = file->shipped ? nullptr : realpath(file->path, nullptr);
  return path ? path : strdup(file->path);
}

static RuleStatus *get_rule_status(ProofSession *session, const Tables *tables, const Rule *rule) {
  const RulesFile *file = &tables->files[rule->file];
  char *path = get_real_path(file);
  for (size_t i = 0; i < session->subjects.count; i++) {
    RuleStatus *known = session->subjects.items[i];
    if (known->rule->line == rule->line && known->rule->column == rule->column &&
        known->file->shipped == file->shipped && !strcmp(known->real_path, path)) {
      free(path);
      return known;
    }
  }
  RuleStatus *subject = lathe_reallocate(nullptr, sizeof *subject);
  *subject = (RuleStatus){.rule = rule, .file = file, .real_path = path};
  subject->needs_many =
      rule->kinds & (KIND_COMBINE | KIND_SHRINK) || has_constant_binding(tables, rule);
  return APPEND(session->subjects, subject);
}

/* `forbid` and a plain `reject` give no code, so there is nothing to prove of them. */
static Table create_table(ProofSession *session, LatheTarget *target, const char *spec,
                          unsigned part_width) {
  Table table = {.target = target, .spec = spec, .part_width = part_width};
  if (!target)
    return table;
  const Tables *tables = target->bound.tables;
  table.subjects = allocate_zeroed(tables->sites_count, sizeof *table.subjects);
  table.visited = allocate_zeroed(tables->sites_count, sizeof *table.visited);
  for (uint32_t i = 0; i < tables->rules_count; i++) {
    const Rule *rule = &tables->rules[i];
    if (rule->kinds == KIND_FORBID || tables->nodes[rule->body].kind == EXPR_REJECT)
      continue;
    RuleStatus *subject = get_rule_status(session, tables, rule);
    for (const RuleCandidate *runtime = tables->entries;
         runtime < tables->entries + tables->entries_count; runtime++)
      if (runtime->rule == i)
        table.subjects[runtime->site] = subject;
  }
  return table;
}

/* The type rules of an importing file come first. Its directory does not exist, so that a built-in
 * name finds the built-in file. */
static LatheTarget *load_narrow(const Tables *tables, unsigned width,
                                const char *const *include_dirs) {
  const RulesFile *root = &tables->files[0];
  char *path = get_real_path(root), *text;
  LatheTarget *target = nullptr;
  if (!strpbrk(path, "\"\\\n") &&
      asprintf(&text,
               "import \"%s\"\n%s narrow {\n  legal i1, i%u\n  iW if W < %u => promote\n"
               "  iW => expand i%u\n  <_ x _> => split 1\n}\n",
               root->shipped ? strrchr(path, '/') + 1 : path,
               tables->settings.is_module_target ? "target" : "pass", width, width, width) >= 0) {
    lathe_load_text(&target, "/dev/null/narrow.rules", text, strlen(text),
                    root->shipped ? nullptr : include_dirs, nullptr, nullptr);
    free(text);
  }
  free(path);
  return target;
}

void add_target(ProofSession *session, LatheTarget *target, const char *spec,
                const char *const *include_dirs) {
  TargetVariants variants = {0};
  variants.tables[0] = create_table(session, target, spec, 0);
  for (unsigned i = 0; i < NARROW_TABLES; i++)
    variants.tables[i + 1] =
        create_table(session, load_narrow(target->bound.tables, part_widths[i], include_dirs), spec,
                     part_widths[i]);
  APPEND(session->target_variants, variants);
}

bool select_rule(ProofSession *session, const char *name) {
  bool found = false;
  for (size_t i = 0; i < session->subjects.count; i++) {
    RuleStatus *subject = session->subjects.items[i];
    const char *path = subject->file->path, *slash = strrchr(path, '/');
    bool named = name && !strcmp(name, subject->rule->name);
    if (named || !name || !strcmp(name, path) || (slash && !strcmp(name, slash + 1)))
      found = subject->is_selected = true;
    subject->named |= named;
  }
  return found;
}

void free_session(ProofSession *session) {
  for (size_t i = 0; i < session->instances.count; i++) {
    Instance *instance = &session->instances.items[i];
    free_check_result(&instance->check_result);
    free(instance->fired.items);
    free(instance->instruction);
    free(instance->text);
    free(instance->spec);
  }
  for (size_t i = 0; i < session->subjects.count; i++) {
    free(session->subjects.items[i]->real_path);
    free(session->subjects.items[i]->saved);
    free(session->subjects.items[i]);
  }
  for (size_t i = 0; i < session->target_variants.count; i++)
    for (unsigned k = 0; k <= NARROW_TABLES; k++) {
      Table *table = &session->target_variants.items[i].tables[k];
      lathe_dispose(table->target);
      free(table->subjects);
      free(table->visited);
    }
  free(session->instances.items);
  free(session->subjects.items);
  free(session->target_variants.items);
}
