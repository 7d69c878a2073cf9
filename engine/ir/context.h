/* The state that all layers share during one run. */
#ifndef LATHE_ENGINE_IR_CONTEXT_H
#define LATHE_ENGINE_IR_CONTEXT_H

#include "engine/ir/limits.h"
#include "engine/ir/run.h"
#include "engine/ir/target.h"
#include "engine/llvm/bindings.h"
#include "engine/llvm/platform.h"
#include "engine/llvm/value.h"
#include "engine/support/arena.h"
#include "engine/support/hash_map.h"

typedef struct Intrinsic Intrinsic;
typedef struct Type Type;

typedef enum {
  FAILURE_NONE,
  FAILURE_UNSUPPORTED, /* an error for a module target; a pass keeps the instruction */
  FAILURE_ERROR        /* an invalid rule or an exceeded limit: always an error */
} Failure;

typedef struct {
  Failure failure; /* the pending error; the first one is kept */
  char reason[512];
  const Rule *failed_rule;
  uint32_t failed_line;
  bool stopped;             /* a limit was exceeded, which ends the run */
  bool reports_unsupported; /* else an unsupported operation is silently left as it is */
  Printer *printer;
} Diagnostics;

typedef struct {
  int64_t fuel;       /* interpreter steps left for the current instruction */
  int64_t node_count; /* nodes that the module may still create */
  unsigned depth;     /* of nested rules and definitions */
} Budget;

typedef struct {
  Map by_ref;
  Type *integers[65];
  Type *i1, *i8, *i32, *void_type, *slot_pointer;
  unsigned depth;      /* of the nested types being resolved */
  unsigned rule_depth; /* of the type rules being evaluated */
  /* Calls set_type_action or reject_type for `type`, unless it is legal by default. */
  void (*apply_type_rules)(void *data, Type *type);
  void *type_rule_data;
} TypeTable;

typedef struct {
  Map by_ref;
  Map legality;                   /* of compound constants */
  unsigned depth;                 /* of the nested constants being visited */
  bool has_undef;                 /* some imported constant has an undef lane */
  LLVMBuilderRef constant_folder; /* has no insertion point, so it can only fold */
  Node *void_node;                /* the result of an operation that has none */
} ConstantPool;

/* The state that lasts for one run over a module. */
typedef struct {
  const Target *target;
  const Tables *tables;
  const RunOptions *run;
  const Platform *platform;
  LLVMModuleRef module;
  LLVMContextRef llvm_context;
  LLVMTargetDataRef data_layout;
  bool is_module_target, is_big_endian;
  bool is_read_only; /* verifying: report what would change */
  RunResult result;
  Budget budget;
  Arena arena;
  Arena scratch; /* rewound for each source instruction */
  TypeTable types;
  ConstantPool constants;
  Intrinsic **intrinsics; /* for each opcode, the overloads used */
  ValueVector operand_buffer;
  Diagnostics diagnostics;
} ModuleContext;

ModuleContext *create_module_context(const Target *target, LLVMModuleRef module,
                                     const RunOptions *run, bool is_read_only);
void destroy_module_context(ModuleContext *context);

static inline bool has_failed(const ModuleContext *context) {
  return context->diagnostics.failure != FAILURE_NONE;
}

static inline void refill_fuel(ModuleContext *context) { context->budget.fuel = MAX_FUEL; }

static inline void count_coverage_point(ModuleContext *context, uint32_t site) {
  if (context->run->counters)
    context->run->counters[site]++;
}

static inline const Operation *get_operation(const ModuleContext *context, unsigned op) {
  return &context->tables->operations[op];
}

static inline bool is_memory_operation(const ModuleContext *context, unsigned op) {
  return get_operation(context, op)->traits & (TRAIT_READS | TRAIT_EFFECT);
}

/* Returns the constraint that the signature of `op` puts on operand `i`. */
static inline const OperandConstraint *get_operand_constraint(const ModuleContext *context,
                                                              unsigned op, uint32_t i) {
  static const OperandConstraint any = {0};
  const Operation *operation = get_operation(context, op);
  uint32_t count = operation->operands;
  return count ? &context->tables->slots[operation->slots + (i < count ? i : count - 1)] : &any;
}

#endif
