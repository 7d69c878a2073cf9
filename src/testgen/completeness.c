/* Tries each operation with each type action. The engine only builds the graph, which costs a
 * fraction of a test run; a test run then confirms each failure. */
#include <stdlib.h>

#include "engine/ir/operation.h"
#include "engine/probe.h"
#include "src/testgen/search.h"

enum { SCALAR_DRAWS = 12, VECTOR_DRAWS = 3, MAX_ATTEMPTS = 8, PLAN_STEPS = 10000 };

typedef struct {
  TestSuite *w;
  TestCaseCallback found;
  void *data;
  Generator generator;
  Map causes; /* each confirmed one, and each that was tried at some attempt */
} CompletenessChecker;

/* Distinguishes fewer vector types than hash_type_shape, since lane types are checked as
 * scalars. */
static uint64_t hash_type_family(const Type *type) {
  if (is_aggregate(type))
    return mix_hash(type->kind, type->action);
  if (type->kind != TYPE_VECTOR)
    return hash_type_shape(type);
  const Type *lane = type->lane;
  uint64_t family = mix_hash(type->type_rule ? type->type_rule->site + 1 : 0,
                             type->action << 2 | type->is_padded << 1 | (type->parts > 1));
  return mix_hash(mix_hash(family, lane->action),
                  lane->kind << 2 | (lane->width == 1) << 1 | (lane->width % 8 == 0));
}

static Types pick_representative_types(const TestSuite *suite,
                                       const TargetConfiguration *configuration) {
  const Types *pools[] = {&configuration->scalars, &configuration->vectors,
                          &configuration->aggregates};
  Types chosen = {0};
  Map seen = {0};
  /* The first type that lacks a rule becomes the example. */
  if (is_allowed_type(suite, configuration->runtime->context->types.i32))
    APPEND(chosen, configuration->runtime->context->types.i32);
  for (size_t p = 0; p < COUNT_OF(pools); p++)
    for (size_t i = 0; i < pools[p]->count; i++)
      if (is_new(&seen, hash_type_family(pools[p]->items[i]), true))
        APPEND(chosen, pools[p]->items[i]);
  map_free(&seen);
  return chosen;
}

/* Whether T leaves anything else to choose. */
static bool has_choices(const Tables *tables, unsigned op) {
  const Operation *operation = &tables->operations[op];
  for (int i = 0; i < operation->operands + operation->results; i++) {
    const OperandConstraint *slot = &tables->slots[operation->slots + i];
    if (slot->role == TYPE_VAR_U || slot->constant ||
        (slot->role == TYPE_VAR_NONE && slot->type_class != CLASS_METADATA))
      return true;
  }
  return op == OP_ICMP || op == OP_FCMP;
}

static Node *generate_from_seed(CompletenessChecker *checker, TargetConfiguration *configuration,
                                unsigned op, uint64_t seed) {
  checker->generator.random = seed;
  reset_generator(&checker->generator, configuration, nullptr, op);
  return generate_operation(&checker->generator, nullptr, op, nullptr);
}

/* Returns a hash of the reason that rewriting the operation failed, or 0. */
static uint64_t hash_failure_cause(TargetConfiguration *configuration, Node *root) {
  Runtime *runtime = configuration->runtime;
  ModuleContext *context = runtime->context;
  if (!get_rule_kinds(context, root, &(Type *){nullptr}) &&
      !get_operation(context, root->op)->matchers[PHASE_FORBID])
    return 0;
  RuleStack stack;
  stack.count = stack.unmatched_op = 0;
  stack.failed = false;
  stack.forbid = nullptr;
  configuration->run.observe = update_rule_stack;
  configuration->run.observer = &stack;
  /* A long expansion only repeats itself, so it is cut short. */
  bool is_complete = rewrite_with_fuel(runtime->builder, root, PLAN_STEPS);
  configuration->run.observe = configuration->run.observer = nullptr;
  if (!is_complete)
    return 0;
  if (context->diagnostics.failure == FAILURE_ERROR)
    return mix_hash(context->diagnostics.failed_rule ? context->diagnostics.failed_rule->file + 1
                                                     : 0,
                    context->diagnostics.failed_line) |
           1;
  return context->is_module_target && stack.unmatched_op
             ? mix_hash(stack.unmatched_op << 16 | stack.unmatched_layouts, 0) | 1
             : 0;
}

/* LLVM's verifier may refuse a candidate, so a cause gets several attempts. */
static bool should_run_test(CompletenessChecker *checker, uint64_t cause, unsigned op) {
  for (uint64_t attempt = 0; attempt < MAX_ATTEMPTS && is_new(&checker->causes, cause, false);
       attempt++)
    if (is_new(&checker->causes, mix_hash(cause + op, attempt), true))
      return true;
  return false;
}

static void try_once(CompletenessChecker *checker, TargetConfiguration *configuration, unsigned op,
                     uint64_t seed) {
  Node *root = generate_from_seed(checker, configuration, op, seed);
  uint64_t cause = root ? hash_failure_cause(configuration, root) : 0;
  if (!cause || !should_run_test(checker, cause, op))
    return;
  Source source =
      print_test_source(&checker->generator, generate_from_seed(checker, configuration, op, seed));
  TestRun test_run;
  if (run_test(checker->w, configuration, &source, UINT32_MAX, &test_run)) {
    if (test_run.test_case.outcome >= TEST_UNMATCHED && is_new(&checker->causes, cause, true))
      checker->found(checker->data, &test_run.test_case);
    free_test_run(&test_run);
  }
  free_source(&source);
}

static bool depends_on_byte_order(const Operation *operation, unsigned op) {
  return op == OP_BITCAST || operation->traits & (TRAIT_READS | TRAIT_EFFECT);
}

static void check_configuration(CompletenessChecker *checker, TargetConfiguration *configuration) {
  const Tables *tables = checker->w->tables;
  Types types = pick_representative_types(checker->w, configuration);
  for (unsigned op = OP_NONE + 1; op < tables->operations_count; op++) {
    const Operation *operation = &tables->operations[op];
    if (op == OP_PHI || op == OP_CALL || operation->traits & (TRAIT_VIEW | TRAIT_UNDECLARED))
      continue;
    bool choices = has_choices(tables, op);
    /* Where byte order can hardly matter, the second one gets a sample. */
    size_t stride = configuration->big_endian && !depends_on_byte_order(operation, op) ? 4 : 1;
    for (size_t i = op % stride; i < types.count; i += stride) {
      checker->generator.main = types.items[i];
      unsigned draws = !choices                              ? 1
                       : types.items[i]->kind == TYPE_VECTOR ? VECTOR_DRAWS
                                                             : SCALAR_DRAWS;
      for (unsigned k = 0; k < draws; k++)
        try_once(checker, configuration, op,
                 mix_hash(mix_hash(op, i), 2 * k + configuration->big_endian));
    }
  }
  free(types.items);
}

void check_completeness(TestSuite *suite, TestCaseCallback found, void *data) {
  CompletenessChecker checker = {suite, found, data,
                                 .generator = {.owner = suite, .tournament = 1, .bare = true}};
  for (size_t i = 0; i < suite->configurations.count; i++) {
    TargetConfiguration *configuration = open_configuration(suite, i);
    if (configuration->usable && (configuration->layouts || suite->target->forbids))
      check_configuration(&checker, configuration);
  }
  map_free(&checker.causes);
}
