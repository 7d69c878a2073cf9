/* The state of the rule language while one function is rewritten. */
#ifndef LATHE_ENGINE_RUNTIME_RUNTIME_H
#define LATHE_ENGINE_RUNTIME_RUNTIME_H

#include "engine/commit/materializer.h"
#include "engine/runtime/value.h"

typedef struct Frame Frame;
typedef struct Helper Helper;

typedef RuleValue Evaluator(Frame *f, const RuleExpr *node);

/* Everything that a rule can act on while one function is rewritten. A helper gets its own. */
struct Runtime {
  ModuleContext *context;
  Graph *graph;
  Builder *builder;
  Abi *abi;
  CallLowering *lowering;
  Materializer *materializer;
  Evaluator *const *evaluators; /* by expression kind */
  Helper **helpers;             /* the head of the module's list */
  VECTOR(RuleValue) stack;      /* the items of the lists being built */
  NodeVector erased;            /* the stores that the current combine rule removes */
};

/* The operation or type that a rule is matched against. */
typedef struct {
  Node *op;
  unsigned kinds;
  Type *scrutinee;           /* computed on first use */
  uint32_t split_lane_count; /* K, computed on first use */
  unsigned assertion_count;
  struct {
    unsigned view;
    Node *value;
  } assertions[4];
} Match;

struct Frame {
  Runtime *runtime;
  const RuleExpr *nodes;
  const Rule *rule;
  RuleValue *variables;
  Match *match;
};

Runtime *create_runtime(Abi *abi, const BuilderHooks *hooks, Evaluator *const *evaluators,
                        Helper **helpers);
Runtime *create_helper_runtime(const Runtime *caller);
void destroy_runtime(Runtime *runtime);

/* Discards the current graph. `function` may be nullptr. */
void begin_function(CallLowering *lowering, LLVMValueRef function);

static inline void notify_observer(Runtime *runtime, Event event, Node *op,
                                   const RuleCandidate *candidate, Node *result) {
  const RunOptions *run = runtime->context->run;
  if (run->observe)
    run->observe(run->observer, runtime, event, op, candidate, result);
}

static inline const RuleExpr *get_child(const Frame *frame, const RuleExpr *expr, uint32_t i) {
  return frame->nodes + expr->first + i;
}

#endif
