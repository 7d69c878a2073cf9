/* The internals of the test case generator.
 *
 * A candidate is a tree of the engine's own nodes, generated at random from a rule's pattern.
 * The engine infers its types and evaluates the guard, which costs microseconds. Only a
 * candidate that passes is printed as IR, parsed, verified and rewritten: a test run. */
#ifndef LATHE_SEARCH_H
#define LATHE_SEARCH_H

#include "engine/runtime/runtime.h"
#include "src/testgen/test_case.h"

typedef VECTOR(Type *) Types;
typedef VECTOR(const RuleExpr *) Nodes;
typedef VECTOR(uint32_t) Indices;

/* One byte order and one value for each option, with the module context that resolves types
 * under them. */
typedef struct {
  Target target;
  char *options, *data_layout;
  bool big_endian, started, usable;
  LLVMModuleRef module;
  RunOptions run;
  Runtime *runtime;
  Types scalars, vectors, aggregates; /* those that have a type action */
  Types used_types;                   /* every type that was looked at */
  unsigned layouts;                   /* all that the pool has */
  char *rule_error;                   /* the first of a type rule */
} TargetConfiguration;

struct TestSuite {
  const Target *target;
  const Tables *tables;
  TestOptions options;
  LLVMContextRef context;
  VECTOR(TargetConfiguration *) configurations; /* the first has the target's own options */
  const RuleCandidate **entries;                /* for each coverage point of a rule */
  Nodes row_literals;
  uint64_t *hits;
  /* After a search that found nothing: a rule that took a candidate instead, and that candidate. */
  const Rule *shadowing_rule;
  char *shadowed;
};

typedef struct {
  const TestSuite *owner;
  TargetConfiguration *configuration;
  Runtime *runtime;
  uint64_t random;
  unsigned tournament;    /* a type is the smallest of this many random picks */
  unsigned kinds;         /* of the rule */
  bool bare;              /* operands are plain arguments, and only the result is returned */
  bool adjacent_accesses; /* the rule asks for adjacent accesses */
  bool flushes_floats;    /* the function has a denormal mode for float alone */
  const Nodes *literals;
  Type *main; /* the root's T, if the caller chooses it */
  unsigned root_op, operand_kind, depth;
  unsigned constants;    /* as in TestCase */
  RuleValue last_number; /* constants often have to agree */
  NodeVector effects;    /* what runs before the root */
  Frame frame;
  Match match;
  RuleValue variables[UINT8_MAX + 1];
} Generator;

static inline uint64_t mix_hash(uint64_t a, uint64_t b) {
  uint64_t x = (a ^ b << 1) * 0x9e3779b97f4a7c15U + b;
  x = (x ^ x >> 31) * 0xbf58476d1ce4e5b9U;
  return x ^ x >> 29;
}

static inline uint64_t random_below(Generator *generator, uint64_t below) {
  return mix_hash(++generator->random, 0x5851f42d4c957f2dU) % below;
}
static inline bool random_chance(Generator *generator, uint64_t n) {
  return random_below(generator, n) == 0;
}
#define DRAW_FROM(d, array) ((array)[random_below(d, COUNT_OF(array))])

/* Whether the hash is new to the set, which `keep` adds it to. */
static inline bool is_new(Map *set, uint64_t hash, bool keep) {
  const void *key = (const void *)(uintptr_t)(hash | 1); /* NOLINT(performance-no-int-to-ptr) */
  bool absent = !map_get(set, key);
  if (absent && keep)
    map_put(set, key, set);
  return absent;
}

/* nodes.c. A walk follows calls into definitions, and stops when `visit` returns true. */
typedef bool (*NodeVisit)(void *data, const RuleExpr *node);
bool traverse_expr(const Tables *tables, const RuleExpr *expr, NodeVisit visit, void *data);
bool contains_expr(const Tables *tables, const Rule *rule, RuleExprKind kind, int32_t which);
bool has_constant_binding(const Tables *tables, const Rule *rule);
void collect_literals(const Tables *tables, const Rule *rule, Nodes *literals);
bool is_irrefutable_rule(const Tables *tables, const Rule *rule); /* it only names its operands */
/* The expression that `guard` requires variable `slot` to equal, or nullptr. */
const RuleExpr *find_guard_requirement(const Tables *tables, const RuleExpr *guard, int32_t slot);
bool is_static_expr(const Tables *tables, const RuleExpr *expr); /* it reads no operand's history */

/* configuration.c */
TargetConfiguration *open_configuration(TestSuite *suite, size_t index);
bool is_allowed_type(const TestSuite *suite, const Type *type);
uint64_t
hash_type_shape(const Type *type); /* equal for types that rules are likely to treat alike */
Type *pick_type(Generator *generator, unsigned type_class);
Type *pick_scalar_type(Generator *generator, unsigned type_class);

/* operations.c. Each returns nullptr if this random attempt failed. */
void reset_generator(Generator *generator, TargetConfiguration *configuration, const Rule *rule,
                     unsigned op);
Node *generate_operation(Generator *generator, const RuleExpr *pattern, unsigned op, Type *result);
Type *generate_type(Generator *generator,
                    const RuleExpr *pattern); /* also nullptr if the pattern allows any type */
/* Whether the pattern matches and the static parts of the guard hold. */
bool may_trigger_rule(Generator *generator, const RuleCandidate *candidate, Node *root);

/* operands.c */
Node *generate_argument(Generator *generator, Type *type);
Node *generate_constant(Generator *generator, const RuleExpr *number, Type *type, const Type *main);
Node *generate_value(Generator *generator, const RuleExpr *pattern, Type *type, const Type *main);
Node *generate_adjacent_accesses(Generator *generator, unsigned op);
Type *get_promoted_type(Runtime *runtime,
                        Type *type); /* nullptr unless it or its lanes are promoted */

/* print.c */
typedef struct {
  char *text, *instruction;
  unsigned position; /* of the root among the function's instructions */
} Source;
Source print_test_source(Generator *generator, Node *root);
void free_source(Source *source);

/* test_run.c */

/* The rules under way, outermost first. After a failure it stays as it was then. */
typedef struct {
  const RuleCandidate *entries[MAX_DEPTH + 1];
  unsigned count;
  bool failed;
  const Rule *forbid;                       /* the latest that held */
  unsigned unmatched_op, unmatched_layouts; /* of the operation that had no rule, if any */
} RuleStack;
void update_rule_stack(void *stack, Runtime *runtime, Event event, Node *op,
                       const RuleCandidate *candidate, Node *result);

/* Every TestCase is the first member of one of these. */
typedef struct {
  TestCase test_case;
  bool entered;               /* the rule of the coverage point that is sought was started */
  bool declined;              /* it was tried on the root, and did not hold */
  const RuleCandidate *first; /* the rule that rewrote the root */
  RuleStack stack;
  const Rule *failed_rule; /* the rule or definition that failed */
  uint32_t failed_line;
  char *message, *reason; /* the first diagnostic, with and without its location */
} TestRun;
/* Returns false if the source is not valid IR. Otherwise call free_test_run. */
bool run_test(TestSuite *suite, const TargetConfiguration *configuration, const Source *source,
              uint32_t site, TestRun *test_run);
LLVMModuleRef parse_test_source(TestSuite *suite, const Source *source);
void free_test_run(TestRun *test_run);

/* completeness.c. Tries each operation with each type action, and reports one test run for each
 * cause of a rule error or a missing rule. */
void check_completeness(TestSuite *suite, TestCaseCallback found, void *data);

#endif
