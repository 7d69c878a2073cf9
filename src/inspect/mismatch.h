/* Says why rules do not apply to an operation. */
#ifndef LATHE_MISMATCH_H
#define LATHE_MISMATCH_H

#include "src/inspect/print.h"
#include "src/inspect/quote.h"

/* A combine rule that matched, but whose result was not used. */
typedef struct Abandoned {
  struct Abandoned *next;
  const Rule *rule;
  const char *reason;
} Abandoned;

/* Prints a line for each rule of these kinds that names the opcode of `op`, in the order in which
 * they are tried, and returns how many there are. It matches each again, so none of them may apply
 * unless it is listed in `abandoned`. */
size_t print_mismatches(Namer *namer, Sources *sources, Node *op, unsigned kinds,
                        const Abandoned *abandoned, int indent);

#endif
