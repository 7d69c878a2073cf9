#include "engine/ir/type.h"

#include <inttypes.h>
#include <stdio.h>

#include "engine/ir/diagnostic.h"
#include "engine/support/allocator.h"

enum { MAX_CHAIN = 32 };

enum { SHORT_VECTORS = 33 };

static const struct {
  LLVMTypeKind kind;
  LLVMTypeRef (*make)(LLVMContextRef);
} formats[FORMAT_COUNT] = {[FORMAT_HALF] = {LLVMHalfTypeKind, LLVMHalfTypeInContext},
                           [FORMAT_BFLOAT] = {LLVMBFloatTypeKind, LLVMBFloatTypeInContext},
                           [FORMAT_FLOAT] = {LLVMFloatTypeKind, LLVMFloatTypeInContext},
                           [FORMAT_DOUBLE] = {LLVMDoubleTypeKind, LLVMDoubleTypeInContext},
                           [FORMAT_FP128] = {LLVMFP128TypeKind, LLVMFP128TypeInContext},
                           [FORMAT_X86_FP80] = {LLVMX86_FP80TypeKind, LLVMX86FP80TypeInContext},
                           [FORMAT_PPC_FP128] = {LLVMPPC_FP128TypeKind, LLVMPPCFP128TypeInContext}};

void set_type_action(Type *type, unsigned action, Type *part, uint64_t parts) {
  type->rule_action = (uint16_t)action;
  if (part) {
    type->part = part;
    type->parts = parts;
  }
}

bool reject_type(Type *type, const char *reason) {
  type->unsupported_reason = reason;
  set_type_action(type, TYPE_ACTION_UNSUPPORTED, nullptr, 0);
  return true;
}

/* A type can be first used at any time, so a pending error is saved meanwhile. */
static void evaluate_type_rules(ModuleContext *context, Type *type) {
  if (type->type_rule_state != TYPE_RULE_PENDING)
    return;
  Failure pending_failure = context->diagnostics.failure;
  const Rule *failed_rule = context->diagnostics.failed_rule;
  int64_t steps = context->budget.fuel;
  clear_failure(context);
  refill_fuel(context);
  type->type_rule_state = TYPE_RULE_RUNNING;
  if (++context->types.rule_depth > MAX_CHAIN)
    reject_type(type, "the rows that decide it refer to one another without end");
  else
    context->types.apply_type_rules(context->types.type_rule_data, type);
  context->types.rule_depth--;
  type->type_rule_state = TYPE_RULE_DONE;
  context->diagnostics.failure = pending_failure;
  context->diagnostics.failed_rule = failed_rule;
  context->budget.fuel = steps;
}

bool is_legal_type(ModuleContext *context, Type *type) {
  if (is_aggregate(type))
    return !resolve_type_action(context, type)->action;
  evaluate_type_rules(context, type);
  return type->type_rule_state == TYPE_RULE_DONE && !type->rule_action;
}

static uint64_t cap_leaf_count(uint64_t count) {
  return count > MAX_LEGAL_PARTS ? MAX_LEGAL_PARTS + 1 : count;
}

/* Takes over the parts' rejection, size and padding. Returns whether any part is illegal. */
static bool inherit_from_parts(ModuleContext *context, Type *type) {
  bool illegal = false;
  uint64_t distinct = type->members ? type->parts : 1;
  for (uint64_t i = 0; i < distinct; i++) {
    Type *part = resolve_type_action(context, get_part_type(type, i));
    if (part->action == TYPE_ACTION_UNRESOLVED)
      return reject_type(type, "its layout never reaches a legal type");
    if (part->action == TYPE_ACTION_UNSUPPORTED)
      return reject_type(type, part->unsupported_reason);
    illegal |= part->action != 0;
    type->is_too_big |= part->is_too_big && is_aggregate(type);
    type->is_padded |= part->is_padded;
    type->leaves = cap_leaf_count(type->leaves +
                                  part->leaves * (type->members ? 1 : cap_leaf_count(type->parts)));
  }
  return illegal;
}

Type *resolve_type_action(ModuleContext *context, Type *type) {
  if (type->action != TYPE_ACTION_UNRESOLVED || type->is_resolving ||
      type->type_rule_state == TYPE_RULE_RUNNING)
    return type;
  evaluate_type_rules(context, type);
  if (type->type_rule)
    count_coverage_point(context, type->type_rule->site);
  type->is_resolving = true;
  bool has_parts =
      type->rule_action != TYPE_ACTION_UNSUPPORTED && (type->rule_action || is_aggregate(type));
  if (has_parts && context->types.depth == MAX_TYPE_DEPTH + MAX_CHAIN) {
    reject_type(type, "its layout never reaches a legal type");
  } else if (has_parts) {
    context->types.depth++;
    if (inherit_from_parts(context, type) && !type->rule_action)
      type->rule_action = KIND_UNPACK;
    context->types.depth--;
  }
  resolve_type_action(context, type->lane);
  if (type->rule_action && (type->width > 4 * MAX_WIDTH || type->lanes > 4 * MAX_LANES ||
                            type->leaves > MAX_LEGAL_PARTS || (type->parts > MAX_LEGAL_PARTS)))
    reject_type(type, "it is past the limits of 8192 bits, 4096 lanes and 262144 parts");
  type->action = type->rule_action;
  type->is_too_big |= type->action && (type->width > MAX_WIDTH || type->lanes > MAX_LANES);
  type->rule_kinds = type->action | (type->action && type->kind == TYPE_VECTOR ? KIND_SPLIT : 0);
  type->part_lanes = type->action == KIND_SPLIT ? type->part->lanes
                     : type->action             ? 1
                                                : type->lanes;
  type->is_padded |= type->action == KIND_SPLIT && type->lanes % type->part_lanes;
  if (!type->action)
    type->leaves = type->kind != TYPE_VOID;
  return type;
}

Type **list_leaf_types(Type *type, Type **out) {
  if (!type->action && type->leaves)
    *out++ = type;
  for (uint64_t i = 0; type->action && type->leaves && i < type->parts; i++)
    out = list_leaf_types(get_part_type(type, i), out);
  return out;
}

void *report_illegal_type(ModuleContext *context, Type *type) {
  const char *reason = type->action == TYPE_ACTION_UNSUPPORTED ? type->unsupported_reason
                       : type->is_too_big ? "it is past the limits of 8192 bits and 4096 lanes"
                                          : nullptr;
  return report_unsupported(context, "%s is not legal%s%s", format_type(context, type),
                            reason ? ": " : "", reason ? reason : "");
}

const char *format_type(ModuleContext *context, const Type *type) {
  char *printed = LLVMPrintTypeToString(type->ref);
  char *definition = strstr(printed, " = type ");
  int length = definition ? (int)(definition - printed) : MAX_TYPE_NAME_LENGTH;
  char *name = NEW(&context->scratch, char, MAX_TYPE_NAME_LENGTH + 1);
  snprintf(name, MAX_TYPE_NAME_LENGTH + 1, "%.*s", length, printed);
  LLVMDisposeMessage(printed);
  return name;
}

static void describe_aggregate(ModuleContext *context, Type *type, LLVMTypeKind kind) {
  if (context->types.depth == MAX_TYPE_DEPTH) {
    type->unsupported_reason = "it nests too deeply";
    return;
  }
  context->types.depth++;
  if (kind == LLVMArrayTypeKind) {
    type->kind = TYPE_ARRAY;
    type->parts = LLVMGetArrayLength2(type->ref);
    type->part = get_type(context, LLVMGetElementType(type->ref));
  } else {
    type->kind = TYPE_STRUCT;
    type->parts = LLVMCountStructElementTypes(type->ref);
    type->members = NEW(&context->arena, Type *, type->parts);
    for (unsigned i = 0; i < type->parts; i++)
      type->members[i] = get_type(context, LLVMStructGetTypeAtIndex(type->ref, i));
  }
  context->types.depth--;
}

static void describe_type(ModuleContext *context, Type *type) {
  LLVMTypeKind kind = LLVMGetTypeKind(type->ref);
  switch (kind) {
  case LLVMVoidTypeKind: type->kind = TYPE_VOID; return;
  case LLVMIntegerTypeKind:
    type->kind = TYPE_INT;
    type->width = LLVMGetIntTypeWidth(type->ref);
    return;
  case LLVMPointerTypeKind:
    type->kind = TYPE_PTR;
    type->width = (uint32_t)LLVMSizeOfTypeInBits(context->data_layout, type->ref);
    return;
  case LLVMVectorTypeKind:
    type->kind = TYPE_VECTOR;
    type->lanes = LLVMGetVectorSize(type->ref);
    type->lane = get_type(context, LLVMGetElementType(type->ref));
    type->width = type->lane->width;
    return;
  case LLVMScalableVectorTypeKind: type->unsupported_reason = "its length is not fixed"; return;
  case LLVMStructTypeKind:
  case LLVMArrayTypeKind: describe_aggregate(context, type, kind); return;
  default:
    for (unsigned format = 0; format < FORMAT_COUNT; format++)
      if (formats[format].kind == kind) {
        type->kind = TYPE_FP;
        type->format = (uint8_t)format;
        type->width = (uint32_t)LLVMSizeOfTypeInBits(context->data_layout, type->ref);
      }
  }
}

static bool is_in_class(const Type *type, unsigned type_class) {
  unsigned lane = type->lane->kind;
  bool vector = type->kind == TYPE_VECTOR;
  switch (type_class) {
  case CLASS_INT: return lane == TYPE_INT;
  case CLASS_FP: return lane == TYPE_FP;
  case CLASS_POINTERS: return lane == TYPE_PTR;
  case CLASS_SCALARS: return lane == TYPE_INT || lane == TYPE_PTR;
  case CLASS_VECTOR: return vector;
  case CLASS_INTS: return vector && lane == TYPE_INT;
  case CLASS_FPS: return vector && lane == TYPE_FP;
  case CLASS_INDEX: return type->kind == TYPE_INT;
  case CLASS_PTR: return type->kind == TYPE_PTR;
  case CLASS_CONDITION: return lane == TYPE_INT && type->width == 1;
  case CLASS_METADATA: return LLVMGetTypeKind(type->ref) == LLVMMetadataTypeKind;
  case CLASS_AGGREGATE: return is_aggregate(type);
  default: return type->kind != TYPE_VOID;
  }
}

Type *intern_type(ModuleContext *context, LLVMTypeRef ref) {
  Type *type = map_get(&context->types.by_ref, ref);
  if (!type) {
    type = NEW(&context->arena, Type, 1);
    *type = (Type){.ref = ref,
                   .kind = TYPE_OTHER,
                   .action = TYPE_ACTION_UNRESOLVED,
                   .rule_kinds = TYPE_ACTION_UNSUPPORTED,
                   .lanes = 1,
                   .lane = type,
                   .part = type,
                   .parts = 1};
    describe_type(context, type);
    for (unsigned type_class = 0; type_class <= CLASS_AGGREGATE; type_class++)
      type->classes |= (uint16_t)(is_in_class(type, type_class) << type_class);
    map_put(&context->types.by_ref, ref, type);
  }
  return context->types.rule_depth ? type : resolve_type_action(context, type);
}

Type *get_integer_type(ModuleContext *context, int64_t width) {
  if (width < 1 || width > 1 << 23)
    return report_rule_error(context, "there is no integer type of %" PRId64 " bits", width);
  Type **known = width < (int64_t)COUNT_OF(context->types.integers)
                     ? &context->types.integers[width]
                     : &(Type *){nullptr};
  if (!*known || (*known)->action == TYPE_ACTION_UNRESOLVED)
    *known = get_type(context, LLVMIntTypeInContext(context->llvm_context, (unsigned)width));
  return *known;
}

Type *get_float_type(ModuleContext *context, unsigned format) {
  return get_type(context, formats[format].make(context->llvm_context));
}

Type *get_vector_type(ModuleContext *context, int64_t lanes, Type *lane) {
  if (!lane)
    return nullptr;
  if (lanes < 1 || lanes > INT32_MAX || lane->kind > TYPE_PTR)
    return report_rule_error(context, "there is no vector of %" PRId64 " x %s", lanes,
                             format_type(context, lane));
  if (!lane->vectors)
    lane->vectors = ZEROED(&context->arena, Type *, SHORT_VECTORS);
  Type **known = lanes < SHORT_VECTORS ? &lane->vectors[lanes] : &(Type *){nullptr};
  if (!*known || (*known)->action == TYPE_ACTION_UNRESOLVED)
    *known = get_type(context, LLVMVectorType(lane->ref, (unsigned)lanes));
  return *known;
}

Type *get_type_with_lanes_of(ModuleContext *context, const Type *shape, Type *lane) {
  return shape->kind == TYPE_VECTOR ? get_vector_type(context, shape->lanes, lane) : lane;
}

Type *get_fragment_type(ModuleContext *context, int64_t lanes, Type *lane) {
  return lanes == 1 ? lane : get_vector_type(context, lanes, lane);
}

Type *get_struct_type(ModuleContext *context, Type *const *members, uint32_t count) {
  LLVMTypeRef *refs = NEW(&context->scratch, LLVMTypeRef, count);
  for (uint32_t i = 0; i < count; i++) {
    if (!members[i])
      return nullptr;
    if (!LLVMTypeIsSized(members[i]->ref))
      return report_rule_error(context, "a struct cannot hold %s",
                               format_type(context, members[i]));
    refs[i] = members[i]->ref;
  }
  return get_type(context, LLVMStructTypeInContext(context->llvm_context, refs, count, false));
}

Type *get_mask_type(ModuleContext *context, Type *type) {
  if (!type->mask)
    type->mask =
        resolve_type_action(context, get_type_with_lanes_of(context, type, context->types.i1));
  return type->mask;
}

Type *get_index_type(ModuleContext *context, const Type *pointer) {
  return get_integer_type(
      context,
      llvm_get_index_width(context->data_layout, LLVMGetPointerAddressSpace(pointer->lane->ref)));
}

uint64_t get_alloc_size(ModuleContext *context, const Type *type) {
  return LLVMABISizeOfType(context->data_layout, type->ref);
}

uint64_t get_member_offset(ModuleContext *context, const Type *aggregate, uint64_t i) {
  return aggregate->kind == TYPE_ARRAY
             ? i * get_alloc_size(context, aggregate->part)
             : LLVMOffsetOfElement(context->data_layout, aggregate->ref, (unsigned)i);
}
