/* Binds compiled tables to the intrinsics and attributes of the running LLVM. */
#ifndef LATHE_ENGINE_IR_TARGET_H
#define LATHE_ENGINE_IR_TARGET_H

#include "engine/ir/prefilter.h"

enum {
#define VALUE_ATTRIBUTE(id, name, unchanged, split, spilled) ATTR_##id,
#define FUNCTION_ATTRIBUTE(id, name, policy) ATTR_##id,
#include "engine/policies.def"
  ATTR_COUNT,
  ATTR_TYPED = ATTR_ELEMENTTYPE + 1
};

/* Tables bound to LLVM's intrinsics, with a value for each option. Runs only read it, so one
 * target serves any number of threads. */
typedef struct {
  const Tables *tables;
  int32_t *options;
  bool keep_symbols, keep_external;
  unsigned *attribute_kinds, *intrinsic_of_op;
  uint8_t *attribute_of_kind;
  uint16_t *op_of_intrinsic;
  MatchPrefilter *prefilters; /* for each operation */
  unsigned intrinsic_limit;   /* no intrinsic from this number on has an operation */
  uint16_t zext_view, sext_view, memcpy_op, assume_op;
  bool combines, forbids;
} Target;

/* Returns the first operation that is not an intrinsic of this LLVM, or nullptr. Call
 * release_target in either case. */
const Operation *bind_target(Target *target, const Tables *tables);

void release_target(Target *target);

/* False for a pass that has only combine rules. */
bool target_legalizes(const Target *target);

#endif
