#include "engine/ir/target.h"

#include <stdlib.h>

#include <llvm-c/Core.h>

#include "engine/support/allocator.h"

static void bind_attributes(Target *target) {
  static const char *const names[ATTR_COUNT] = {
#define VALUE_ATTRIBUTE(id, name, unchanged, split, spilled) name,
#define FUNCTION_ATTRIBUTE(id, name, policy) name,
#include "engine/policies.def"
  };
  size_t kind_count = LLVMGetLastEnumAttributeKind() + 1;
  target->attribute_kinds = allocate_zeroed(ATTR_COUNT, sizeof *target->attribute_kinds);
  target->attribute_of_kind = memset(lathe_reallocate(nullptr, kind_count), ATTR_COUNT, kind_count);
  for (size_t id = 0; id < ATTR_COUNT; id++) {
    target->attribute_kinds[id] = LLVMGetEnumAttributeKindForName(names[id], strlen(names[id]));
    target->attribute_of_kind[target->attribute_kinds[id]] = (uint8_t)id;
  }
}

/* LLVM also answers to a name with any suffix, so the name must come back the same. */
static unsigned find_intrinsic_id(const char *name) {
  size_t length = strlen(name);
  unsigned id = LLVMLookupIntrinsicID(name, length);
  const char *dot = strrchr(name, '.');
  return id && LLVMLookupIntrinsicID(name, (size_t)(dot - name)) != id ? id : 0;
}

static uint16_t find_opcode(const Tables *tables, const char *name) {
  for (uint32_t op = OP_FIRST_NAMED; op < tables->operations_count; op++)
    if (strcmp(tables->operations[op].name, name) == 0)
      return (uint16_t)op;
  return 0;
}

const Operation *bind_target(Target *target, const Tables *tables) {
  *target =
      (Target){.tables = tables,
               .options = allocate_zeroed(tables->options_count, sizeof(int32_t)),
               .prefilters = allocate_zeroed(tables->operations_count, sizeof(MatchPrefilter)),
               .intrinsic_of_op = allocate_zeroed(tables->operations_count, sizeof(unsigned)),
               .zext_view = find_opcode(tables, "zext"),
               .sext_view = find_opcode(tables, "sext"),
               .memcpy_op = find_opcode(tables, "llvm.memcpy"),
               .assume_op = find_opcode(tables, "llvm.assume")};
  bind_attributes(target);
  for (uint32_t i = 0; i < tables->options_count; i++)
    target->options[i] = tables->options[i].initial;
  for (uint32_t op = 0; op < tables->operations_count; op++) {
    const Operation *operation = &tables->operations[op];
    target->combines |= operation->matchers[PHASE_COMBINE] != 0;
    target->prefilters[op] = build_prefilter(tables, operation->matchers[PHASE_FOLD]);
    target->forbids |= operation->matchers[PHASE_FORBID] != 0;
    if (op < OP_FIRST_NAMED || operation->traits & TRAIT_VIEW)
      continue;
    unsigned id = target->intrinsic_of_op[op] = find_intrinsic_id(operation->name);
    if (!id)
      return operation;
    if (id >= target->intrinsic_limit)
      target->intrinsic_limit = id + 1;
  }
  target->op_of_intrinsic = allocate_zeroed(target->intrinsic_limit, sizeof(uint16_t));
  for (uint32_t op = 0; op < tables->operations_count; op++)
    if (target->intrinsic_of_op[op])
      target->op_of_intrinsic[target->intrinsic_of_op[op]] = (uint16_t)op;
  return nullptr;
}

void release_target(Target *target) {
  free(target->options);
  free(target->prefilters);
  free(target->attribute_kinds);
  free(target->attribute_of_kind);
  free(target->intrinsic_of_op);
  free(target->op_of_intrinsic);
}

bool target_legalizes(const Target *target) {
  return target->tables->settings.is_module_target || target->tables->rows_count || target->forbids;
}
