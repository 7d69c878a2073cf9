/* The semantics of LLVM IR as Z3 terms. It shares no logic with the engine that it checks.
 *
 * A value is a flat list of lanes, each a bit-vector and a poison flag; floats and pointers are
 * their bits. All paths of a function execute at once, each under a guard. Where LLVM allows
 * several results, the state has a nondeterministic variable: the output must be correct for all
 * values of its own, and may choose those of the input. */
#ifndef LATHE_SEMANTICS_H
#define LATHE_SEMANTICS_H

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#include "engine/support/arena.h"
#include "engine/support/hash_map.h"
#include "engine/tables.h"
#include "src/prove/terms.h"

typedef struct {
  Term bits, poison;
  LLVMTypeRef type;
  unsigned slot; /* for a pointer into the stack, 1 + its index in `slots`; else 0 */
} Lane;

typedef struct {
  Lane *lanes;
  unsigned count;
} Value;

typedef struct {
  const char *name;
  Term *arguments, result;
  unsigned count;
  Term variable; /* the result, unless an earlier application has the same arguments */
} Application;

/* What the two functions of a query share. */
typedef struct {
  Z3_context z;
  Arena arena;
  LLVMTargetDataRef layout;
  bool big_endian;
  bool abstract; /* float arithmetic is uninterpreted: enough where a rule only repeats it */
  unsigned unroll_count; /* how often a loop is unrolled */
  Terms inputs;          /* every variable that is not nondeterministic */
  VECTOR(Application) applications;
  Map sets;
  bool has_floats;         /* `abstract` makes a difference */
  bool has_unknowns;       /* an uninterpreted function abstracts a defined one */
  bool orders_zeros;       /* by minnum or maxnum, which the code generator may not do */
  bool is_bounded;         /* only small counts of a pattern were considered */
  const char *rounding;    /* the mode that the input's constrained operations say is in force */
  const char *unsupported; /* the first unsupported construct; if set, the terms are invalid */
} SmtContext;

/* One byte that is read or written. */
typedef struct {
  Term guard, address;
  unsigned slot;
  bool writes, is_volatile;
  Term bits, poison, mask; /* of a write: it changes the bits in `mask`; poison is bit by bit */
  LLVMAtomicOrdering ordering;
  unsigned position, size; /* in the whole access */
} Access;

/* A whole lane in memory. */
typedef struct {
  Term address;
  Lane lane;
} Stored;

typedef struct {
  uint64_t size, alignment;
} StackSlot;

/* An externally visible effect with unknown semantics, such as a call. */
typedef struct {
  const char *name;
  Term guard;
  Value operands;
} Effect;

/* What constrained operations raise. Machines differ on a result that rounds to the least normal
 * number, so an underflow is sure or only possible. A conversion that drops a fraction may be
 * inexact. */
typedef struct {
  Term invalid; /* by a conversion to an integer */
  Term inexact, may_inexact, underflow, may_underflow;
  Term open; /* more may be raised, by libm or on poison */
} Exceptions;

/* Everything that one call of a function does. */
typedef struct SymbolicState {
  SmtContext *smt;
  const struct SymbolicState *original; /* for the output, the input's behaviour */
  Term guard;                           /* of the instruction that is running */
  Term undefined, unfinished;           /* the second: a loop exceeds the unroll bound */
  Value result;
  Terms choices;
  VECTOR(Access) accesses;
  VECTOR(Stored) stored;
  VECTOR(Effect) effects;
  VECTOR(StackSlot) slots;
  unsigned fast_math_flags; /* the fast-math flags that allow another result */
  unsigned variadic_bytes, depth;
  Exceptions raised;
} SymbolicState;

/* One lane of an operation. An instruction has its own name, an intrinsic "@ctpop". */
typedef struct {
  const char *name;
  unsigned flags, predicate; /* as in engine/tables.h */
  const char *rounding;      /* nullptr for to nearest, ties to even */
  const Lane *operands;
  unsigned count;
  Lane *results; /* one, or one for each member; they come typed, and poison if an operand is */
  bool is_constrained;
} Step;

static inline bool has_name(const Step *step, const char *name) {
  return !strcmp(step->name, name);
}

/* smt_context.c */
void create_smt_context(SmtContext *smt, LLVMModuleRef module, bool abstract,
                        unsigned unroll_count);
void free_smt_context(SmtContext *smt);
SymbolicState create_state(SmtContext *smt, const SymbolicState *original);
void free_state(SymbolicState *state);
void mark_unsupported(SmtContext *smt, const char *what);
bool is_listed(const char *name, const char *words); /* separated by spaces */
const char *copy_name(SmtContext *smt, const char *text, size_t length);
unsigned count_lanes(LLVMTypeRef type);
unsigned get_member_count(LLVMTypeRef type); /* 0 unless it is a struct or an array */
LLVMTypeRef get_member_type(LLVMTypeRef type, unsigned index);
Value create_value(SmtContext *smt, LLVMTypeRef type); /* zero, and not poison */
Value create_input_value(SmtContext *smt, LLVMTypeRef type);
Lane mk_lane_ite(SmtContext *smt, Term condition, Lane a, Lane b);
Value mk_value_ite(SmtContext *smt, Term condition, Value a,
                   Value b); /* `b` may have no lanes yet */
Term create_nondet_variable(SymbolicState *state, unsigned width);
void add_undefined_condition(SymbolicState *state, Term condition);
void add_poison_condition(SmtContext *smt, Lane *lane, Term condition);
/* Equal arguments give equal results, in both behaviours. Nothing else is known. */
Term mk_uninterpreted(SmtContext *smt, const char *name, const Term *arguments, unsigned count,
                      unsigned width);
/* Applies an associative, commutative and idempotent operation in one order, however it nests. */
typedef Term (*Combine)(SmtContext *w, const char *name, Term a, Term b);
Term combine_as_set(SmtContext *smt, Combine combine, const char *name, Term a, Term b);

/* function.c. `arguments` has a value for each parameter. */
Value run_function(SymbolicState *state, LLVMValueRef function, const Value *arguments);

/* operations.c: anything but a phi, a terminator or a call of a function with a body. */
typedef struct {
  LLVMValueRef ref;
  Step step;
  const Value *operands; /* metadata has no lanes */
  unsigned count;
  Value result;        /* comes typed */
  const Lane *enabled; /* nullptr, or the lanes in which a lane-wise operation runs */
} Instruction;
void run_instruction(SymbolicState *state, LLVMValueRef ref, const Value *operands, unsigned count,
                     Value result);
bool run_operation(SymbolicState *state, const Instruction *in); /* false if it is unsupported */
const char *get_base_name(SmtContext *smt,
                          const char *word); /* "add" or "@ctpop", for the bare word */
const char *get_reduction_opcode(const char *word);
Lane run_binary(SymbolicState *state, const char *name, unsigned flags, Lane x, Lane y);

/* Each returns false for an operation that is not its own. */
bool run_integer_step(SymbolicState *state, const Step *step);
bool run_float_step(SymbolicState *state, const Step *step);
bool run_vector_instruction(SymbolicState *state, const Instruction *in);
bool run_predicated_instruction(SymbolicState *state, const Instruction *in);
bool run_memory_instruction(SymbolicState *state, const Instruction *in);
bool run_effect_instruction(SymbolicState *state,
                            const Instruction *in); /* of what memory.c leaves */

/* effects.c. A count of bytes, which is undefined past the size of the address space. */
Lane resize_count(SymbolicState *state, Lane count, unsigned width);

/* vector.c. The lanes of `on` may switch lanes off; `none` is the count if all others are zero. */
void count_zero_lanes(SmtContext *smt, const Instruction *in, const Lane *on, Term none);

/* floats.c */
unsigned get_mantissa_width(LLVMTypeRef type); /* 0 unless it is an IEEE format */
Term is_nan(Z3_context z, Lane x);
Term is_float_zero(Z3_context z, Lane x);
void apply_fast_math(SymbolicState *state, const Step *step);

/* memory.c. The byte at `address` after all of the behaviour's writes so far. */
Term access_byte(const SymbolicState *state, Term address, unsigned slot, Term *poison);
Lane add_stride(SmtContext *smt, Lane pointer, Lane stride, bool is_signed, uint64_t times);
void require_operands_aligned(SymbolicState *state, const Instruction *call);
Term read_bytes(const SymbolicState *state, Term address, unsigned size);

#endif
