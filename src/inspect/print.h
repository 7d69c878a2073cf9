/* Prints nodes in LLVM's syntax. They are not instructions yet, so LLVM cannot print them. */
#ifndef LATHE_PRINT_H
#define LATHE_PRINT_H

#include <stdio.h>

#include "engine/runtime/runtime.h"

/* What is needed to name values. The names themselves are kept in the graph and end with it. */
typedef struct {
  Runtime *runtime;
  FILE *out;
  Map numbers;          /* of the function's unnamed values; clear it when they change */
  uint64_t temporaries; /* the N of the last %tN */
} Namer;

static inline const char *get_plural_suffix(uint64_t count) { return count == 1 ? "" : "s"; }

/* Each of these returns how many characters it printed. */
int print_type(FILE *out, const Type *type);
int print_name(Namer *namer, LLVMValueRef value);  /* of an instruction, argument or global */
int print_value(Namer *namer, Node *node);         /* one that exists as parts is [%a, %b] */
int print_operation(Namer *namer, const Node *op); /* without "%name = " */
int print_definition(Namer *namer, Node *node);    /* with it, if there is a result */
int print_flags(FILE *out, unsigned flags);        /* each after a space */
const char *get_predicate_name(unsigned predicate);
int print_predicate(FILE *out, const Node *op);                 /* if it has one, after a space */
int print_kinds(FILE *out, unsigned kinds);                     /* of rules */
int print_opcode(FILE *out, const Tables *tables, unsigned op); /* as rules write it */
int print_rule(FILE *out, const Tables *tables,
               const Rule *rule);                      /* its kind, name and source location */
void print_padding(FILE *out, int length, int column); /* at least one space */

void reset_names(Namer *namer); /* on each new function */
/* Whether a value has been printed or named. One from the IR always has a name. */
bool has_name(Namer *namer, const Node *node);
/* Calls `result` and its parts after `source`, unless they have names. */
void assign_source_name(Namer *namer, Node *result, LLVMValueRef source);

#endif
