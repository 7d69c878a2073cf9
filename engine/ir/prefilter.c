#include "engine/ir/prefilter.h"

/* Adds a case of a test on an operand. A positive number can also be the bits of a negative one. */
static inline void add_prefilter_edge(MatchPrefilter *prefilter, uint32_t operand,
                                      const DecisionEdge *with) {
  uint64_t one = 1;
  uint64_t *kinds = &prefilter->kinds[operand];
  switch (with->kind) {
  case KEY_OP: *kinds |= one << classify_opcode((unsigned)with->key); break;
  case KEY_POISON: *kinds |= one << PREFILTER_POISON; break;
  case KEY_CONSTANT: *kinds |= UINT64_MAX << PREFILTER_NUMBERS; break;
  case KEY_NUMBER:
    *kinds |= one << classify_number(with->key);
    if (with->key > 0)
      *kinds |= one << classify_number(-1);
    break;
  default: *(with->key <= PREFILTER_OPERANDS ? &prefilter->same : &prefilter->always) = true;
  }
}

MatchPrefilter build_prefilter(const Tables *tables, uint32_t index) {
  MatchPrefilter prefilter = {0};
  for (const DecisionNode *test; index; index = test->rest) {
    test = &tables->tests[index];
    prefilter.always |= test->entries || test->path > PREFILTER_OPERANDS;
    for (uint32_t i = 0; i < test->cases && !prefilter.always; i++)
      add_prefilter_edge(&prefilter, test->path - 1, &tables->cases[test->first_case + i]);
  }
  return prefilter;
}
