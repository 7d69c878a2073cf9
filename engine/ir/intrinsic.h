/* The overloads of intrinsics in use. */
#ifndef LATHE_ENGINE_IR_INTRINSIC_H
#define LATHE_ENGINE_IR_INTRINSIC_H

#include "engine/ir/graph.h"

enum { MAX_OVERLOADS = 8 };

struct Intrinsic {
  Intrinsic *next;
  LLVMValueRef function;
  LLVMTypeRef type, overloads[MAX_OVERLOADS];
  int overload_count;
  uint32_t count;
  Type *result, *parameters[];
};

/* Returns nullptr, with a rule error, if the intrinsic cannot have the types of `op`. The
 * overload moves to the front of its list. */
Intrinsic *find_overload(Graph *graph, const Node *op);

#endif
