/* The state that the lowering of calls shares. */
#ifndef LATHE_ENGINE_ABI_LOWERING_H
#define LATHE_ENGINE_ABI_LOWERING_H

#include "engine/abi/signature.h"
#include "engine/builder/builder.h"

/* The state for lowering one function's arguments, calls and returns. */
typedef struct {
  ModuleContext *context;
  Graph *graph;
  Builder *builder;
  Abi *abi;
  const Signature *signature; /* the function's own, if it changes */
  Node **arguments;           /* its flat arguments, then the pointer to its overflow struct */
  Node *tail_call;            /* the call that the next `ret` returns */
} CallLowering;

#endif
