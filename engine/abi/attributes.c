#include "engine/abi/attributes.h"

#include <stdlib.h>

#include "engine/abi/symbol.h"
#include "engine/ir/attribute.h"
#include "engine/ir/memory_type.h"

enum { FUNCTION = LLVMAttributeFunctionIndex, RESULT = LLVMAttributeReturnIndex };

/* In `memory`, each location has a read bit and a write bit. */
enum { ARGUMENT_MEMORY = 3, ARGUMENT_READS = 1, OTHER_MEMORY_SHIFT = 6 };

/* In `captures`, the low bits are the components that the result captures, and the next bits those
 * that anything else captures. */
enum { CAPTURED_BY_RESULT = 15, CAPTURED_OTHERWISE_SHIFT = 4 };

/* LLVM's bitcode reader takes quadratic memory in the number of parameters that have attributes. */
enum { MAX_HINTED_PARAMETERS = 1024 };

typedef enum : uint8_t { POLICY_REFUSE, POLICY_KEEP, POLICY_ADAPT, POLICY_DROP } Policy;

/* The columns of policies.def. */
typedef enum { USE_UNCHANGED, USE_SPLIT, USE_SPILLED, USE_FUNCTION, USE_COUNT } AttributeUse;

/* The last row, all POLICY_REFUSE, is for a kind that the table lacks. */
static const Policy policies[ATTR_COUNT + 1][USE_COUNT] = {
#define VALUE_ATTRIBUTE(id, name, unchanged, split, spilled)                                       \
  {POLICY_##unchanged, POLICY_##split, POLICY_##spilled, POLICY_KEEP},
#define FUNCTION_ATTRIBUTE(id, name, policy) {[USE_FUNCTION] = POLICY_##policy},
#include "engine/policies.def"
};

static const struct {
  const char *name;
  size_t length;
  Policy policy;
} string_policies[] = {
#define STRING_ATTRIBUTE(name, policy) {name, sizeof name - 1, POLICY_##policy},
#include "engine/policies.def"
};

typedef struct {
  CallLowering *lowering;
  const Signature *signature;
  LLVMValueRef source;              /* the old function or call; nullptr for a helper */
  VECTOR(IndexedAttribute) entries; /* in the order of their indices */
} Conversion;

/* Where one source attribute goes. */
typedef struct {
  AttributeUse use;
  unsigned index;
  const Type *type, *part; /* for USE_SPLIT: the illegal type, and the part at `index` */
  bool is_first_part;
} Destination;

typedef struct {
  LLVMAttributeRef *items;
  unsigned count;
} AttributeSet;

static AttributeSet get_attribute_set(ModuleContext *context, LLVMValueRef owner, unsigned index) {
  bool is_function = LLVMIsAFunction(owner);
  unsigned count =
      (is_function ? LLVMGetAttributeCountAtIndex : LLVMGetCallSiteAttributeCount)(owner, index);
  AttributeSet set = {NEW(&context->scratch, LLVMAttributeRef, count), count};
  if (count)
    (is_function ? LLVMGetAttributesAtIndex : LLVMGetCallSiteAttributes)(owner, index, set.items);
  return set;
}

/* Returns ATTR_COUNT if the table lacks the kind of the enum attribute. */
static unsigned get_attribute_id(const ModuleContext *context, LLVMAttributeRef attribute) {
  return context->target->attribute_of_kind[LLVMGetEnumAttributeKind(attribute)];
}

static Policy get_policy(const ModuleContext *context, LLVMAttributeRef attribute,
                         AttributeUse use) {
  if (!LLVMIsStringAttribute(attribute))
    return policies[get_attribute_id(context, attribute)][use];
  if (use != USE_FUNCTION)
    return use == USE_UNCHANGED ? POLICY_KEEP : POLICY_DROP;
  unsigned length;
  const char *name = LLVMGetStringAttributeKind(attribute, &length);
  for (size_t i = 0; i < COUNT_OF(string_policies); i++)
    if (string_policies[i].length == length && !memcmp(string_policies[i].name, name, length))
      return string_policies[i].policy;
  return POLICY_KEEP;
}

static AttributeUse get_parameter_use(const Signature *signature, const Parameter *parameter) {
  return parameter->type->action                      ? USE_SPLIT
         : parameter->first < signature->direct_count ? USE_UNCHANGED
                                                      : USE_SPILLED;
}

static bool check_attribute_set(ModuleContext *context, LLVMValueRef owner, unsigned index,
                                AttributeUse use) {
  AttributeSet set = get_attribute_set(context, owner, index);
  for (unsigned i = 0; i < set.count; i++) {
    if (get_policy(context, set.items[i], use) != POLICY_REFUSE)
      continue;
    const char *name = llvm_get_attribute_name(LLVMGetEnumAttributeKind(set.items[i]));
    if (use == USE_FUNCTION)
      return report_unsupported(context, "cannot change the signature of a function that is '%s'",
                                name);
    return report_unsupported(context, "argument %u is '%s', so it cannot be %s", index, name,
                              use == USE_SPILLED ? "passed in memory" : "split");
  }
  return true;
}

bool check_signature_attributes(ModuleContext *context, const Signature *signature,
                                LLVMValueRef owner) {
  for (uint32_t i = 0; i < signature->parameter_count; i++) {
    AttributeUse use = get_parameter_use(signature, &signature->parameters[i]);
    if (use != USE_UNCHANGED && !check_attribute_set(context, owner, i + 1, use))
      return false;
  }
  return check_attribute_set(context, owner, FUNCTION, USE_FUNCTION);
}

static bool contains_pointer(const Type *type) {
  for (uint64_t i = 0; is_aggregate(type) && i < (type->members ? type->parts : 1); i++)
    if (contains_pointer(get_part_type(type, i)))
      return true;
  return type->lane->kind == TYPE_PTR;
}

/* Result pointers and the overflow struct add argument memory. A pointer that moves into or out of
 * an aggregate, a by-value block or that struct changes the location that its accesses count as. */
static uint64_t adapt_memory_effects(const Conversion *conversion, uint64_t effects) {
  const Signature *signature = conversion->signature;
  bool moves_pointer = false;
  bool has_spilled_slot = signature->pointers > signature->direct_count;
  for (uint32_t i = 0; i < signature->parameter_count; i++) {
    const Parameter *parameter = &signature->parameters[i];
    moves_pointer |= get_parameter_use(signature, parameter) != USE_UNCHANGED &&
                     contains_pointer(parameter->type);
    effects |= parameter->is_byval ? ARGUMENT_READS : 0;
    has_spilled_slot |=
        parameter->first >= signature->direct_count &&
        get_call_attribute(conversion->lowering->context, conversion->source, i + 1, ATTR_BYVAL);
  }
  uint64_t either = (effects | effects >> OTHER_MEMORY_SHIFT) & ARGUMENT_MEMORY;
  if (moves_pointer)
    effects |= either | either << OTHER_MEMORY_SHIFT;
  /* A slot whose address is loaded from the overflow struct is not argument memory. */
  return effects | (signature->slot_count ? ARGUMENT_MEMORY : 0) |
         (has_spilled_slot ? ARGUMENT_MEMORY << OTHER_MEMORY_SHIFT : 0);
}

/* `allocsize` packs two parameter indices, with UINT32_MAX for none. */
static LLVMAttributeRef adapt_allocsize(const Conversion *conversion, uint64_t packed) {
  const Signature *signature = conversion->signature;
  uint64_t adapted = 0;
  for (unsigned shift = 0; shift <= 32; shift += 32) {
    uint32_t index = (uint32_t)(packed >> shift);
    const Parameter *parameter =
        index < signature->parameter_count ? &signature->parameters[index] : nullptr;
    if (index != UINT32_MAX &&
        (!parameter || get_parameter_use(signature, parameter) != USE_UNCHANGED))
      return nullptr;
    adapted |= (uint64_t)(parameter ? parameter->first : index) << shift;
  }
  return create_attribute(conversion->lowering->context, ATTR_ALLOCSIZE, adapted);
}

/* The value of `attribute` names an import, an export or a function of the same type. */
static LLVMAttributeRef adapt_symbol_name(const Conversion *conversion,
                                          LLVMAttributeRef attribute) {
  CallLowering *lowering = conversion->lowering;
  ModuleContext *context = lowering->context;
  unsigned key_length, value_length;
  const char *key = LLVMGetStringAttributeKind(attribute, &key_length);
  const char *value = LLVMGetStringAttributeValue(attribute, &value_length);
  LLVMValueRef named = LLVMGetNamedFunctionWithLength(context->module, value, value_length);
  if (context->target->keep_external)
    return nullptr;
  if (context->target->keep_symbols || conversion->signature->is_kernel ||
      (named && named != conversion->source && has_local_linkage(named)))
    return attribute;
  const char *name = append_target_suffix(context, value, value_length);
  return LLVMCreateStringAttribute(context->llvm_context, key, key_length, name,
                                   (unsigned)strlen(name));
}

/* Returns the form of `attribute` that is true at `destination`, or nullptr if there is none. */
static LLVMAttributeRef adapt_attribute(const Conversion *conversion, LLVMAttributeRef attribute,
                                        const Destination *destination) {
  CallLowering *lowering = conversion->lowering;
  ModuleContext *context = lowering->context;
  const Signature *signature = conversion->signature;
  if (LLVMIsStringAttribute(attribute))
    return adapt_symbol_name(conversion, attribute);
  const Type *type = destination->type;
  bool is_same_result = signature->result == signature->returned;
  bool keeps_hints = signature->flat_count <= MAX_HINTED_PARAMETERS;
  bool is_true;
  switch (get_attribute_id(context, attribute)) {
  case ATTR_MEMORY:
    return create_attribute(context, ATTR_MEMORY,
                            adapt_memory_effects(conversion, LLVMGetEnumAttributeValue(attribute)));
  case ATTR_ALLOCSIZE: return adapt_allocsize(conversion, LLVMGetEnumAttributeValue(attribute));
  case ATTR_CAPTURES: {
    /* A pointer that was part of the result may now be stored through a result pointer. */
    uint64_t bits = LLVMGetEnumAttributeValue(attribute);
    uint64_t stored = signature->pointers ? bits & CAPTURED_BY_RESULT : 0;
    return create_attribute(context, ATTR_CAPTURES, bits | stored << CAPTURED_OTHERWISE_SHIFT);
  }
  case ATTR_SPECULATABLE: is_true = !signature->slot_count && !signature->is_kernel; break;
  case ATTR_ALLOCKIND: is_true = !signature->slot_count && is_same_result; break;
  case ATTR_NOCREATEUNDEFORPOISON: is_true = !signature->result->is_padded; break;
  case ATTR_RETURNED: is_true = is_same_result; break;
  case ATTR_SRET: is_true = destination->index <= 2; break; /* LLVM allows no later index */
  case ATTR_NOUNDEF: is_true = keeps_hints && !type->is_padded; break;
  case ATTR_ALIGNSTACK: is_true = destination->is_first_part; break;
  case ATTR_RANGE:
  case ATTR_NOFPCLASS: is_true = keeps_hints && destination->part->lane == type->lane; break;
  case ATTR_NOEXT:
  case ATTR_SIGNEXT:
  case ATTR_ZEROEXT: is_true = is_promoted_scalar(type); break;
  default: is_true = false;
  }
  return is_true ? attribute : nullptr;
}

static void add_entry(Conversion *conversion, unsigned index, LLVMAttributeRef attribute) {
  if (attribute)
    APPEND(conversion->entries, ((IndexedAttribute){index, attribute}));
}

static void convert_set(Conversion *conversion, AttributeSet set, Destination destination) {
  for (unsigned i = 0; i < set.count; i++) {
    Policy policy = get_policy(conversion->lowering->context, set.items[i], destination.use);
    if (policy == POLICY_KEEP || policy == POLICY_ADAPT)
      add_entry(conversion, destination.index,
                policy == POLICY_KEEP ? set.items[i]
                                      : adapt_attribute(conversion, set.items[i], &destination));
  }
}

/* Converts the attributes of a value of `type` at `source_index`. The value is now the
 * `part_count` parts from `index` on. */
static void convert_value(Conversion *conversion, unsigned source_index, const Type *type,
                          unsigned index, Type *const *parts, uint64_t part_count) {
  AttributeSet set =
      get_attribute_set(conversion->lowering->context, conversion->source, source_index);
  for (unsigned i = 0; set.count && i < part_count; i++)
    convert_set(conversion, set,
                (Destination){type->action ? USE_SPLIT : USE_UNCHANGED, index + i, type, parts[i],
                              .is_first_part = i == 0});
}

static void add_alignment(Conversion *conversion, unsigned index, const Type *type) {
  CallLowering *lowering = conversion->lowering;
  add_entry(conversion, index,
            create_attribute(lowering->context, ATTR_ALIGN,
                             LLVMABIAlignmentOfType(lowering->context->data_layout, type->ref)));
}

static void describe_stack_slot(Conversion *conversion, unsigned index, const Type *type) {
  CallLowering *lowering = conversion->lowering;
  ModuleContext *context = lowering->context;
  if (LLVMGetPointerAddressSpace(context->types.slot_pointer->ref) == 0)
    add_entry(conversion, index, create_attribute(context, ATTR_NONNULL, 0));
  add_entry(conversion, index, create_attribute(context, ATTR_CAPTURES, 0));
  add_alignment(conversion, index, type);
  if (get_alloc_size(context, type))
    add_entry(conversion, index,
              create_attribute(context, ATTR_DEREFERENCEABLE, get_alloc_size(context, type)));
}

static void describe_block(Conversion *conversion, const Parameter *parameter) {
  CallLowering *lowering = conversion->lowering;
  ModuleContext *context = lowering->context;
  bool is_on_stack = conversion->signature->flat[parameter->first] == context->types.slot_pointer;
  Type *storage = get_memory_type(context, parameter->type);
  if (!storage)
    return;
  unsigned kind = context->target->attribute_kinds[is_on_stack ? ATTR_BYVAL : ATTR_BYREF];
  add_entry(conversion, parameter->first + 1,
            LLVMCreateTypeAttribute(context->llvm_context, kind, storage->ref));
  add_alignment(conversion, parameter->first + 1, parameter->type);
}

static void convert_parameters(Conversion *conversion) {
  const Signature *signature = conversion->signature;
  for (unsigned i = 0; i < signature->parameter_count; i++) {
    const Parameter *parameter = &signature->parameters[i];
    if (parameter->first >= signature->direct_count)
      break;
    uint32_t direct_count = signature->direct_count - parameter->first;
    if (parameter->is_byval)
      describe_block(conversion, parameter);
    else
      convert_value(conversion, i + 1, parameter->type, parameter->first + 1,
                    signature->flat + parameter->first,
                    parameter->count < direct_count ? parameter->count : direct_count);
  }
}

static void convert_variadic_arguments(Conversion *conversion) {
  CallLowering *lowering = conversion->lowering;
  unsigned index = conversion->signature->direct_count + 1;
  for (unsigned i = conversion->signature->parameter_count;
       i < get_argument_count(conversion->source); i++) {
    Type *type = get_type(lowering->context, LLVMTypeOf(LLVMGetOperand(conversion->source, i)));
    Type **parts = NEW(&lowering->context->scratch, Type *, type->leaves);
    list_leaf_types(type, parts);
    convert_value(conversion, i + 1, type, index, parts, type->leaves);
    index += (unsigned)type->leaves;
  }
}

void convert_attributes(CallLowering *lowering, const Signature *signature, LLVMValueRef source,
                        LLVMValueRef destination) {
  Conversion conversion = {lowering, signature, source, {}};
  if (source && signature->result_count)
    convert_value(&conversion, RESULT, signature->result, RESULT, &signature->returned, 1);
  for (uint32_t i = 0; i < signature->pointers && i < signature->direct_count; i++)
    describe_stack_slot(&conversion, i + 1, signature->result_parts[i + 1]);
  if (source)
    convert_parameters(&conversion);
  if (signature->overflow_struct)
    describe_stack_slot(&conversion, signature->direct_count + 1, signature->overflow_struct);
  if (source) {
    convert_variadic_arguments(&conversion);
    convert_set(&conversion, get_attribute_set(lowering->context, source, FUNCTION),
                (Destination){.use = USE_FUNCTION, .index = FUNCTION});
  }
  llvm_set_attributes(destination, conversion.entries.items, conversion.entries.count);
  free(conversion.entries.items);
}
