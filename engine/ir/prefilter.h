/* A bit-mask test that rejects most operations before the decision tree of their fold rules. It
 * classifies each operand into one of 64 kinds, so it may accept too much. */
#ifndef LATHE_ENGINE_IR_PREFILTER_H
#define LATHE_ENGINE_IR_PREFILTER_H

#include "engine/tables.h"

/* The first tests of an operation's fold rules, as one bit mask for each operand. */
enum { PREFILTER_OPERANDS = 3 };

typedef struct {
  uint64_t kinds[PREFILTER_OPERANDS];
  bool same, always; /* some rule needs two equal operands, or needs nothing that is listed here */
} MatchPrefilter;

enum { PREFILTER_POISON = 55, PREFILTER_NUMBERS = 56 }; /* the kinds below these are opcodes */

/* Returns the prefilter for the decision tree whose root is at `index`. */
MatchPrefilter build_prefilter(const Tables *tables, uint32_t index);

static inline unsigned classify_opcode(unsigned op) { return op < PREFILTER_POISON ? op : OP_CALL; }

static inline unsigned classify_number(int64_t number) {
  return PREFILTER_NUMBERS + (number >= -1 && number <= 1 ? (unsigned)(number + 1) : 3);
}

#endif
