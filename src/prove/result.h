/* The result of checking one instance of a rule. */
#ifndef LATHE_PROVE_RESULT_H
#define LATHE_PROVE_RESULT_H

/* From best to worst. An instance is never REDUCED or UNUSED. */
typedef enum { PROVED, REDUCED, TESTED, UNUSED, UNKNOWN, REFUTED, STATUS_COUNT } ProofStatus;

typedef struct {
  ProofStatus status;
  char *reason;                    /* unless it is proved or tested */
  char *inputs, *expected, *found; /* of a counterexample */
  char *reproducer;                /* IR for a `main` that fails on another result */
} CheckResult;

void free_check_result(CheckResult *check_result);

#endif
