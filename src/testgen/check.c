/* `lathe check`: what is wrong with a rules file, found without any input. */
#include <stdarg.h>
#include <stdlib.h>

#include "engine/rewrite/rule.h"
#include "src/inspect/quote.h"
#include "src/support/arguments.h"
#include "src/testgen/search.h"

enum {
  CHECKED_FILE = 0,
  MAX_GAPS = 20,
  TEST_BUDGET = 1200,
  MOST_PER_SITE = 64,
  FEWEST_PER_SITE = 3
};

typedef struct {
  TestSuite *w;
  const Tables *tables;
  unsigned errors, warnings, gaps, gap_limit;
  bool faulted; /* the rule being searched did */
  Map reported;
  Sources sources;
} Checker;

/* Without `rule`, the location is the checked file. Line 0 means the rule's own line. */
__attribute__((format(printf, 5, 6))) static void emit_diagnostic(Checker *checker,
                                                                  const char *level,
                                                                  const Rule *rule, uint32_t line,
                                                                  const char *format, ...) {
  checker->errors += !strcmp(level, "error");
  checker->warnings += !strcmp(level, "warning");
  fputs(checker->tables->files[rule ? rule->file : CHECKED_FILE].path, stderr);
  if (rule && line && line != rule->line)
    fprintf(stderr, ":%u", line);
  else if (rule)
    fprintf(stderr, ":%u:%u", rule->line, rule->column);
  fprintf(stderr, ": %s: ", level);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  char quote[MAX_QUOTE] = "";
  line = line || !rule ? line : rule->line;
  if (rule)
    quote_type_rule(&checker->sources, &(Rule){.file = rule->file, .line = line}, quote);
  if (*quote)
    fprintf(stderr, "%5u | %s\n", line, quote);
}

/* Types and type rules
 * ------------------------------------------------------------------------------- */

static bool is_stated(const Tables *tables, const char *refusal) {
  for (uint32_t i = 0; i < tables->strings_count; i++)
    if (tables->strings[i] == refusal)
      return true;
  return false;
}

/* No target has to mention the floats that are wider than double. */
static bool is_exotic(const Type *type) {
  return type->lane->kind == TYPE_FP && type->lane->format > FORMAT_DOUBLE;
}

/* The type on the way down from `type` that has no type rule, or else `type`. */
static Type *find_type_without_rule(Type *type) {
  Type *at = type;
  for (unsigned steps = 0; at->type_rule && at->part != at && steps < MAX_TYPE_DEPTH; steps++)
    at = at->part;
  return !at->type_rule && at->action == TYPE_ACTION_UNSUPPORTED ? at : type;
}

static void check_type(Checker *checker, Runtime *runtime, Type *type) {
  if (type->action != TYPE_ACTION_UNSUPPORTED || is_aggregate(type) ||
      is_stated(checker->tables, type->unsupported_reason) ||
      (type->lane != type && type->lane->action == TYPE_ACTION_UNSUPPORTED))
    return;
  type = find_type_without_rule(type);
  uint64_t cause = type->type_rule ? mix_hash(1, type->type_rule->site)
                                   : mix_hash(2, type->kind << 8 | type->format);
  if ((!type->type_rule && is_exotic(type)) || !is_new(&checker->reported, cause, true))
    return;
  if (type->type_rule)
    emit_diagnostic(checker, "error", type->type_rule, 0, "%s has no legal layout: %s",
                    format_type(runtime->context, type), type->unsupported_reason);
  else
    emit_diagnostic(checker, "error", nullptr, 0,
                    "%s has no legal layout: no row applies to it; add one, or a 'reject'",
                    format_type(runtime->context, type));
}

/* Returns false if the table is too broken to go on with. */
static bool check_types(Checker *checker) {
  for (size_t i = 0; i < checker->w->configurations.count; i++) {
    TargetConfiguration *configuration = open_configuration(checker->w, i);
    if (configuration->rule_error) {
      emit_diagnostic(checker, "error", nullptr, 0, "%s", configuration->rule_error);
      return false;
    }
    for (size_t k = 0; k < configuration->used_types.count; k++)
      check_type(checker, configuration->runtime, configuration->used_types.items[k]);
  }
  return true;
}

static bool matches_type_rule(TargetConfiguration *configuration, const Rule *row, Type *type) {
  Generator generator = {0};
  reset_generator(&generator, configuration, row, OP_NONE);
  generator.match.scrutinee = type;
  return match_rule(&generator.frame, make_type(type), 0);
}

static bool is_type_rule_used(const Checker *checker, const Rule *row) {
  for (size_t i = 0; i < checker->w->configurations.count; i++)
    for (size_t k = 0; k < checker->w->configurations.items[i]->used_types.count; k++)
      if (checker->w->configurations.items[i]->used_types.items[k]->type_rule == row)
        return true;
  return false;
}

/* Reports the earlier type rule that shadows the most of this one's types. */
static void explain_type_rule(Checker *checker, const Rule *row) {
  size_t taken[checker->tables->rows_count];
  memset(taken, 0, sizeof taken);
  Type *examples[checker->tables->rows_count];
  memset(examples, 0, sizeof examples);
  size_t own = (size_t)(row - checker->tables->rows);
  size_t most = own;
  for (size_t i = 0; i < checker->w->configurations.count; i++) {
    TargetConfiguration *configuration = checker->w->configurations.items[i];
    for (size_t k = 0; k < configuration->used_types.count; k++) {
      Type *type = configuration->used_types.items[k];
      size_t taker = type->type_rule && type->type_rule < row
                         ? (size_t)(type->type_rule - checker->tables->rows)
                         : own;
      if (!matches_type_rule(configuration, row, type))
        continue;
      examples[taker] = taken[taker]++ ? examples[taker] : type;
      most = taken[taker] > taken[most] ? taker : most;
    }
  }
  Runtime *runtime = checker->w->configurations.items[0]->runtime;
  const char *name = examples[most] ? format_type(runtime->context, examples[most]) : nullptr;
  if (!name) {
    emit_diagnostic(checker, "error", row, 0, "this row is unreachable: no type matches it");
  } else if (most == own) {
    emit_diagnostic(checker, "error", row, 0,
                    "this row is unreachable: nothing larger than %s is legal", name);
  } else {
    emit_diagnostic(checker, "error", row, 0,
                    "this row is unreachable: shadowed by an earlier rule");
    emit_diagnostic(checker, "note", &checker->tables->rows[most], 0,
                    "this row comes first, and takes %s", name);
  }
}

/* What test runs show -----------------------------------------------------------------------------
 */

static void print_sample(const TestCase *test_case) {
  const char *linking = strstr(test_case->options, ";keep-external");
  int length = linking ? (int)(linking - test_case->options) : (int)strlen(test_case->options);
  fprintf(stderr, "  for example: %s%s%s%.*s\n", test_case->instruction,
          test_case->big_endian ? "  ; big-endian" : "", length ? "  ; with " : "",
          length ? length - 1 : 0, test_case->options + (length != 0));
}

/* The length of the cycle that fills the stack of rules, or 0. */
static unsigned get_cycle_length(const RuleStack *stack) {
  for (unsigned length = 1; 4 * length <= stack->count && stack->count >= MAX_DEPTH / 8; length++) {
    unsigned same = 0;
    const RuleCandidate *const *top = &stack->entries[stack->count - 1];
    while (same < 3 * length && top[-(int)same]->rule == top[-(int)(same + length)]->rule)
      same++;
    if (same == 3 * length)
      return length;
  }
  return 0;
}

static void report_cycle(Checker *checker, const TestRun *test_run, unsigned length) {
  const RuleCandidate *const *cycle = &test_run->stack.entries[test_run->stack.count - length];
  unsigned first = 0;
  for (unsigned i = 1; i < length; i++)
    first = cycle[i]->rule < cycle[first]->rule ? i : first;
  const Rule *rule = &checker->tables->rules[cycle[first]->rule];
  if (!is_new(&checker->reported, mix_hash(3, cycle[first]->rule), true))
    return;
  emit_diagnostic(checker, "error", rule, 0, "rule '%s' recurses without end", rule->name);
  print_sample(&test_run->test_case);
  for (unsigned i = 1; i < length; i++) {
    const RuleCandidate *candidate = cycle[(first + i) % length];
    rule = &checker->tables->rules[candidate->rule];
    emit_diagnostic(checker, "note", rule, 0, "by way of %s and rule '%s'",
                    checker->tables->operations[checker->tables->sites[candidate->site].op].name,
                    rule->name);
  }
}

static void report_failed_rule(Checker *checker, const TestRun *test_run) {
  const RuleStack *stack = &test_run->stack;
  unsigned length = get_cycle_length(stack);
  if (length) {
    report_cycle(checker, test_run, length);
    return;
  }
  const Rule *failed_rule = test_run->failed_rule;
  uint64_t cause = failed_rule ? mix_hash(4 + failed_rule->file, test_run->failed_line) : 0;
  /* Combine rules that loop are named in any order. */
  for (const char *at = test_run->reason; !failed_rule && *at; at++)
    cause += mix_hash(0, (unsigned char)*at);
  if (!is_new(&checker->reported, cause, true))
    return;
  emit_diagnostic(checker, "error", failed_rule, test_run->failed_line, "%s", test_run->reason);
  print_sample(&test_run->test_case);
  const Rule *rule =
      stack->count ? &checker->tables->rules[stack->entries[stack->count - 1]->rule] : nullptr;
  if (rule && rule != failed_rule)
    emit_diagnostic(checker, "note", rule, 0, "in rule '%s'", rule->name);
}

static void report_missing_rule(Checker *checker, const TestRun *test_run) {
  const RuleStack *stack = &test_run->stack;
  if (!is_new(&checker->reported, mix_hash(0, stack->unmatched_op << 16 | stack->unmatched_layouts),
              true))
    return;
  if (++checker->gaps > checker->gap_limit) {
    checker->errors++;
    return;
  }
  const Rule *forbid = stack->unmatched_layouts ? nullptr : stack->forbid;
  emit_diagnostic(checker, "error", forbid, 0, "%s; add a rule, or a 'reject'", test_run->reason);
  print_sample(&test_run->test_case);
  const Rule *rule =
      stack->count ? &checker->tables->rules[stack->entries[stack->count - 1]->rule] : nullptr;
  if (rule)
    emit_diagnostic(checker, "note", rule, 0, "rule '%s' emits it", rule->name);
}

static bool check_test_case(void *data, const TestCase *test_case) {
  Checker *checker = data;
  checker->faulted |= test_case->outcome == TEST_FAULT;
  if (test_case->outcome == TEST_FAULT)
    report_failed_rule(checker, (const TestRun *)test_case);
  else if (test_case->outcome == TEST_UNMATCHED)
    report_missing_rule(checker, (const TestRun *)test_case);
  return true;
}

/* Rules ---------------------------------------------------------------------------------------- */

static bool count_unknown(void *data, const RuleExpr *expr) {
  unsigned *unknowns = data;
  *unknowns += expr->kind == PATTERN_MASK ? 2 : expr->kind == PATTERN_CONSTANT;
  return false;
}

/* Whether a test case could exist that the random search is unlikely to generate. */
static bool is_hard_to_generate(const Tables *tables, const Rule *rule) {
  unsigned unknowns = 0;
  traverse_expr(tables, &tables->nodes[rule->pattern], count_unknown, &unknowns);
  const RuleExpr *head = &tables->nodes[tables->nodes[rule->pattern].first];
  return rule->kinds & (KIND_FOLD | KIND_SHRINK) ||
         tables->operations[tables->sets[head->value + 1]].traits & TRAIT_UNDECLARED ||
         (rule->guard && (unknowns > 1 || !is_static_expr(tables, &tables->nodes[rule->guard])));
}

static bool has_type_action(const Checker *checker, unsigned kinds) {
  for (size_t i = 0; i < checker->w->configurations.count; i++)
    if (checker->w->configurations.items[i]->layouts & kinds)
      return true;
  return false;
}

/* The rule that shadows one of a rule's opcodes. */
typedef struct {
  const Rule *rule;
  char *sample;
  unsigned op;
} ShadowingRule;

static void print_shadowing_rule(Checker *checker, const ShadowingRule *shadowing_rule) {
  fprintf(stderr, "  for example: %s\n", shadowing_rule->sample);
  emit_diagnostic(checker, "note", shadowing_rule->rule, 0, "rule '%s' comes first",
                  shadowing_rule->rule->name);
}

static void explain_rule(Checker *checker, const Rule *rule, const ShadowingRule *shadowing_rule) {
  if (shadowing_rule->rule) {
    emit_diagnostic(checker, "error", rule, 0,
                    "rule '%s' is unreachable: shadowed by an earlier rule", rule->name);
    print_shadowing_rule(checker, shadowing_rule);
  } else if (rule->kinds & KIND_TYPE_ACTIONS && !has_type_action(checker, rule->kinds)) {
    emit_diagnostic(checker, "error", rule, 0,
                    "rule '%s' is unreachable: the table gives no type this layout", rule->name);
  } else if (is_hard_to_generate(checker->tables, rule)) {
    emit_diagnostic(checker, "warning", rule, 0, "no input was found that fires rule '%s'",
                    rule->name);
  } else {
    emit_diagnostic(checker, "error", rule, 0, "rule '%s' is unreachable: %s", rule->name,
                    rule->kinds == KIND_VIEW ? "no rule asks for this view of such a value"
                    : rule->kinds & KIND_COMBINE
                        ? "no input meets its pattern and guard and gives a legal result"
                    : rule->kinds == KIND_FORBID ? "no legal operation meets its pattern and guard"
                    : rule->kinds == KIND_LOWER
                        ? "no illegal operation meets its pattern and guard; 'forbid' "
                          "in the table makes one illegal"
                        : "no illegal operation meets its pattern and guard");
  }
}

static bool is_user_rule(const Checker *checker, const Rule *rule) {
  return rule && (rule->file == CHECKED_FILE || !checker->tables->files[rule->file].shipped);
}

/* An imported rule may serve another table, unless its own file always gets there first. */
static bool always_shadows(const Rule *shadowing_rule, const Rule *rule) {
  return shadowing_rule && shadowing_rule->file == rule->file && !shadowing_rule->guard;
}

/* A rule's coverage points are consecutive. Returns the coverage point after them. */
static uint32_t check_rule(Checker *checker, uint32_t site, unsigned limit) {
  const Rule *rule = get_rule_at(checker->w, site);
  ShadowingRule shadowing_rule = {0};
  unsigned count = 0;
  checker->faulted = false;
  for (; site < checker->tables->sites_count && get_rule_at(checker->w, site) == rule; site++) {
    /* A rule that loops takes long to fail, so a first test case is tried alone. */
    bool settled = checker->faulted || (count && !rule->body);
    unsigned found = settled ? 0 : find_test_cases(checker->w, site, 1, check_test_case, checker);
    count += found && !checker->faulted && rule->body
                 ? find_test_cases(checker->w, site, limit, check_test_case, checker)
                 : found;
    if (!settled && !found && checker->w->shadowing_rule &&
        !always_shadows(shadowing_rule.rule, rule) &&
        (!shadowing_rule.rule || always_shadows(checker->w->shadowing_rule, rule))) {
      free(shadowing_rule.sample);
      shadowing_rule = (ShadowingRule){checker->w->shadowing_rule, strdup(checker->w->shadowed),
                                       checker->tables->sites[site].op};
    }
  }
  if (!count && (rule->file == CHECKED_FILE || always_shadows(shadowing_rule.rule, rule))) {
    explain_rule(checker, rule, &shadowing_rule);
  } else if (always_shadows(shadowing_rule.rule, rule) && !rule->names_set &&
             !(rule->kinds & ~shadowing_rule.rule->kinds) &&
             is_irrefutable_rule(checker->tables, shadowing_rule.rule)) {
    emit_diagnostic(checker, "error", rule, 0,
                    "rule '%s' is unreachable for %s: shadowed by an earlier rule", rule->name,
                    checker->tables->operations[shadowing_rule.op].name);
    print_shadowing_rule(checker, &shadowing_rule);
  }
  free(shadowing_rule.sample);
  return site;
}

static void check_rules(Checker *checker) {
  unsigned sites = 1;
  for (uint32_t site = 0; site < checker->tables->sites_count; site++)
    sites +=
        is_user_rule(checker, get_rule_at(checker->w, site)) && get_rule_at(checker->w, site)->body;
  unsigned limit = TEST_BUDGET / sites;
  limit = limit > MOST_PER_SITE ? MOST_PER_SITE : limit < FEWEST_PER_SITE ? FEWEST_PER_SITE : limit;
  for (uint32_t site = 0; site < checker->tables->sites_count;)
    site = is_user_rule(checker, get_rule_at(checker->w, site)) ? check_rule(checker, site, limit)
                                                                : site + 1;
}

static void check_option(Checker *checker, uint32_t index) {
  const Option *option = &checker->tables->options[index];
  for (uint32_t i = 0; i < checker->tables->nodes_count; i++)
    if (checker->tables->nodes[i].kind == EXPR_OPTION &&
        checker->tables->nodes[i].value == (int32_t)index)
      return;
  emit_diagnostic(checker, "error",
                  &(Rule){.file = option->file, .line = option->line, .column = option->column}, 0,
                  "nothing reads the option '%s'", option->name);
}

static void check_all(Checker *checker) {
  if (!check_types(checker))
    return;
  for (const Rule *row = checker->tables->rows;
       row < checker->tables->rows + checker->tables->rows_count; row++)
    if (row->file == CHECKED_FILE && !is_type_rule_used(checker, row))
      explain_type_rule(checker, row);
  for (uint32_t i = 0; i < checker->tables->options_count; i++)
    check_option(checker, i);
  check_completeness(checker->w, check_test_case, checker);
  check_rules(checker);
  if (checker->gaps > checker->gap_limit)
    emit_diagnostic(checker, "note", nullptr, 0,
                    "%u more operations have no rule; --all shows them",
                    checker->gaps - checker->gap_limit);
}

extern const Command check_command;

static int check(int argc, char **argv) {
  Arguments arguments = {.command = &check_command, .argc = argc, .argv = argv};
  unsigned gap_limit = MAX_GAPS;
  while (parse_next_option(&arguments) != -1)
    gap_limit = UINT32_MAX;
  LatheTarget *target = load_rules_file(&arguments, get_only_file(&arguments, nullptr));
  Checker checker = {create_test_suite(&target->bound, &(TestOptions){.vary_options = true}),
                     target->bound.tables, .gap_limit = gap_limit,
                     .sources = {.tables = target->bound.tables}};
  check_all(&checker);
  printf("%s: %u error%s, %u warning%s\n", lathe_name(target), checker.errors,
         checker.errors == 1 ? "" : "s", checker.warnings, checker.warnings == 1 ? "" : "s");
  map_free(&checker.reported);
  free_sources(&checker.sources);
  free_test_suite(checker.w);
  lathe_dispose(target);
  return checker.errors ? LATHE_FAILED : LATHE_OK;
}

const Command check_command = {
    "check",
    "Find hidden rules, gaps, ill-typed bodies and cycles in a rules file",
    "[--all] FILE.rules",
    "\n  FILE.rules             or a name from `lathe list`\n"
    "  -I DIR                 look for imported rules in DIR too\n"
    "  --all                  show every operation without a rule, not the first 20\n"
    "\nExits 1 if there is an error.\n",
    "I:",
    (const struct option[]){{"all", no_argument, nullptr, 'a'}, {0}},
    check};
