/* The question whether the output refines the input, and the ways to answer it. */
#ifndef LATHE_QUERY_H
#define LATHE_QUERY_H

#include "src/prove/result.h"
#include "src/prove/semantics.h"

typedef enum {
  ABSTRACT_FLOATS,
  EXACT_FLOATS,
  LONG_LOOPS /* exact too, and too large for anything but samples */
} Precision;

/* One way in which the output can be wrong. */
typedef struct {
  Term when;
  const char *what;
  Term address; /* of the byte that it is about, or nullptr */
} Failure;

typedef struct {
  SmtContext smt;
  Precision precision;
  LLVMValueRef functions[2]; /* the input and the output */
  Value *arguments;
  unsigned argument_count;
  SymbolicState before, after;
  VECTOR(Failure) failures;
  Term wrong;   /* for the current values of the input's nondeterministic variables */
  Term guessed; /* `wrong`, with the input choosing what the output gave */
  Term sampled; /* one more failure, which is too much for the solver */
  uint64_t random;
  enum { EDGES, SMALL, UNIFORM } style; /* of the argument being generated */
} Query;

static inline bool adds_fast_math_flags(const Query *query) {
  return query->after.fast_math_flags & ~query->before.fast_math_flags;
}

/* refine.c */
void begin_query(Query *query, LLVMValueRef before, LLVMValueRef after, Precision precision);
void finish_query(Query *query);

/* samples.c. A sample assigns every input, and every nondeterministic variable of the output, so
 * that the input function is defined. Returns nullptr if none is found. */
Z3_model generate_sample(Query *query, bool with_poison);
Term evaluate_term(const Query *query, Z3_model model, Term x);
bool is_true_in_model(const Query *query, Z3_model model, Term condition);
void set_model_value(Z3_context z, Z3_model model, Term variable, Term value);

/* execute.c. Runs the output, compiled for this machine, on `first` and on more samples. */
bool can_execute(const Query *query);
CheckResult check_by_execution(Query *query, Z3_model first);

/* approximate.c. For an input that calls sincospi, which this machine's libm may lack. */
bool is_approximate(const Query *query);
CheckResult check_approximately(Query *query);

/* counterexample.c. `found` may replace the output's result under the model. */
CheckResult create_refutation(Query *query, Z3_model model, const char *what, Term address,
                              const Value *found);
CheckResult create_unknown_result(const char *reason, const char *detail);
/* A value from its lanes and back. Each advances `*lanes`. */
LLVMValueRef merge_lanes(LLVMBuilderRef builder, LLVMTypeRef type, LLVMValueRef **lanes);
void unmerge_lanes(LLVMBuilderRef builder, LLVMValueRef value, LLVMValueRef **lanes);

#endif
