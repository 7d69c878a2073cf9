/* The engine's resource limits; see docs/limits.md. */
#ifndef LATHE_ENGINE_IR_LIMITS_H
#define LATHE_ENGINE_IR_LIMITS_H

enum {
  MAX_WIDTH = 8192,           /* of an integer in the input; rules may go up to four times that */
  MAX_LANES = 4096,           /* likewise */
  MAX_LEGAL_PARTS = 1 << 18,  /* legal parts of one value */
  MAX_DEPTH = 100,            /* rules and definitions inside one another */
  MAX_TYPE_DEPTH = 256,       /* types or constants inside one another */
  MAX_FUEL = 8 << 20,         /* loop iterations and operations for one instruction */
  BASE_NODE_BUDGET = 3 << 20, /* operations for a module, besides NODES_PER_INSTRUCTION */
  NODES_PER_INSTRUCTION = 256,
  OPERANDS_PER_OPERATION = 4, /* so many operands of a phi or call count as one operation */
  MAX_GRAPH_BYTES = 768 << 20 /* for one function, besides 1 KB an instruction */
};

#endif
