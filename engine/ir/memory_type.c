#include "engine/ir/memory_type.h"

#include <stdio.h>

#include "engine/ir/constant.h"

Node *allocate_stack_slot(Graph *graph, Type *type) {
  ModuleContext *context = graph->context;
  Type *stored = get_memory_type(context, type);
  if (!stored)
    return nullptr;
  SlotPool *pool = map_get(&graph->slot_pools, type);
  if (!pool)
    map_put(&graph->slot_pools, type, pool = ZEROED(&graph->arena, SlotPool, 1));
  if (pool->step != graph->step || !pool->next)
    *pool = (SlotPool){pool->first, &pool->first, graph->step};
  if (!*pool->next) {
    Node *slot = create_node(graph, NODE_OPERATION, OP_ALLOCA, context->types.slot_pointer, 0);
    unsigned alignment = LLVMABIAlignmentOfType(context->data_layout, type->ref);
    slot->accessed = stored;
    slot->alignment = encode_alignment(alignment < 4 ? 4 : alignment);
    if (!append_node(graph, slot))
      return nullptr;
    slot->insert_point = graph->entry;
    *pool->next = NEW(&graph->arena, CachedView, 1);
    **pool->next = (CachedView){.value = slot};
  }
  CachedView *taken = *pool->next;
  pool->next = &taken->next;
  return taken->value;
}

bool is_legal_memory_type(ModuleContext *context, Type *type) {
  if (!type->storable) {
    bool storable = !type->action || type->kind == TYPE_PTR || is_aggregate(type) ||
                    (!context->is_module_target && !context->tables->settings.local_storage);
    for (uint64_t i = 0; is_aggregate(type) && i < (type->members ? type->parts : 1); i++)
      storable &= is_legal_memory_type(context, get_part_type(type, i));
    type->storable = storable ? STORABLE : NOT_STORABLE;
  }
  return type->storable == STORABLE;
}

static Type *get_array_type(ModuleContext *context, Type *element, uint64_t count) {
  return element ? get_type(context, LLVMArrayType2(element->ref, count)) : nullptr;
}

/* `size` bytes in the widest legal integers, of at most `widest` bytes, that tile them. */
static Type *get_padding_type(ModuleContext *context, uint64_t size, uint64_t widest) {
  for (uint64_t bytes = widest; bytes; bytes /= 2) {
    Type *unit = get_integer_type(context, 8 * (int64_t)bytes);
    if (size % bytes == 0 && !unit->action && get_alloc_size(context, unit) == bytes)
      return size == bytes ? unit : get_array_type(context, unit, size / bytes);
  }
  return report_unsupported(context, "no legal integer can fill %zu bytes of storage",
                            (size_t)size);
}

bool is_stored_by_lane(ModuleContext *context, const Type *type) {
  return type->kind == TYPE_VECTOR && 8 * get_alloc_size(context, type->lane) == type->width &&
         get_alloc_size(context, type) % get_alloc_size(context, type->lane) == 0;
}

static bool has_same_layout(ModuleContext *context, const Type *type, LLVMTypeRef candidate) {
  for (unsigned i = 0; i < type->parts; i++)
    if (LLVMOffsetOfElement(context->data_layout, candidate, i) !=
        get_member_offset(context, type, i))
      return false;
  return LLVMABISizeOfType(context->data_layout, candidate) == get_alloc_size(context, type);
}

/* Fills `fields` for a packed struct, and returns their count or 0. */
static unsigned list_padded_fields(ModuleContext *context, Type *type, LLVMTypeRef *fields) {
  type->memory_fields = NEW(&context->arena, uint32_t, type->parts);
  unsigned count = 0;
  uint64_t end = 0;
  for (uint64_t i = 0; i <= type->parts; i++) {
    uint64_t start =
        i < type->parts ? get_member_offset(context, type, i) : get_alloc_size(context, type);
    Type *padding = start > end
                        ? get_padding_type(context, start - end, context->types.i8->action ? 8 : 1)
                        : nullptr;
    if (start > end && !padding)
      return 0;
    if (padding)
      fields[count++] = padding->ref;
    if (i < type->parts) {
      type->memory_fields[i] = count;
      fields[count++] = get_memory_type(context, type->members[i])->ref;
      end = start + get_alloc_size(context, type->members[i]);
    }
  }
  return count;
}

/* Creates the struct NAME.TARGET. Other modules of the context may use `old`, so its name stays. */
static LLVMTypeRef create_named_struct(ModuleContext *context, LLVMTypeRef old) {
  const char *old_name = LLVMGetStructName(old);
  if (!old_name)
    return LLVMStructCreateNamed(context->llvm_context, "");
  size_t size = strlen(old_name) + strlen(context->tables->name) + sizeof ".";
  char *name = NEW(&context->arena, char, size);
  snprintf(name, size, "%s.%s", old_name, context->tables->name);
  return LLVMStructCreateNamed(context->llvm_context, name);
}

static Type *get_struct_memory_type(ModuleContext *context, Type *type) {
  LLVMTypeRef *fields = NEW(&context->arena, LLVMTypeRef, 2 * type->parts + 1);
  unsigned count = (unsigned)type->parts;
  for (unsigned i = 0; i < count; i++) {
    Type *member = get_memory_type(context, type->members[i]);
    if (!member)
      return nullptr;
    fields[i] = member->ref;
  }
  bool packed = LLVMIsPackedStruct(type->ref);
  if (LLVMTypeIsSized(type->ref) &&
      !has_same_layout(context, type,
                       LLVMStructTypeInContext(context->llvm_context, fields, count, packed))) {
    packed = true;
    if (!(count = list_padded_fields(context, type, fields)))
      return nullptr;
  }
  if (LLVMIsLiteralStruct(type->ref))
    return get_type(context, LLVMStructTypeInContext(context->llvm_context, fields, count, packed));
  LLVMTypeRef named = create_named_struct(context, type->ref);
  LLVMStructSetBody(named, fields, count, packed);
  return get_type(context, named);
}

Type *get_memory_type(ModuleContext *context, Type *type) {
  if (type->storage || is_legal_memory_type(context, type))
    return type->storage ? type->storage : type;
  if (type->kind == TYPE_STRUCT)
    return type->storage = get_struct_memory_type(context, type);
  if (type->kind == TYPE_ARRAY)
    return type->storage =
               get_array_type(context, get_memory_type(context, type->part), type->parts);
  if (type->kind == TYPE_OTHER ||
      (type->lane->kind == TYPE_FP && type->lane->action == TYPE_ACTION_UNSUPPORTED))
    return report_illegal_type(context, type);
  if (is_stored_by_lane(context, type))
    return type->storage =
               get_array_type(context, get_memory_type(context, type->lane),
                              get_alloc_size(context, type) / get_alloc_size(context, type->lane));
  return type->storage = get_padding_type(context, get_alloc_size(context, type), 8);
}

Node *retype_gep(Graph *graph, Node *gep, Node *(*finish)(void *data, Node *gep), void *data) {
  ModuleContext *context = graph->context;
  Type *type = gep->accessed;
  if (is_legal_memory_type(context, type))
    return finish(data, gep);
  Node *walk = create_operation(graph, OP_GETELEMENTPTR, gep->type, gep->count, gep->args);
  walk->flags = gep->flags;
  if (!(walk->accessed = get_memory_type(context, type)))
    return nullptr;
  for (uint32_t i = 2; i < gep->count; i++) {
    if (type->kind == TYPE_VECTOR && !is_legal_memory_type(context, type) &&
        !is_stored_by_lane(context, type)) {
      walk->count = i;
      Node *step = OP(graph, OP_GETELEMENTPTR, gep->type, finish(data, walk), gep->args[i]);
      if (!step || !(step->accessed = get_padding_type(context, (type->width + 7) / 8, 8)))
        return nullptr;
      step->flags = gep->flags;
      return finish(data, step);
    }
    uint64_t member = type->members ? (uint64_t)get_constant_index(gep->args[i]) : 0;
    if (type->memory_fields)
      walk->args[i] = get_constant(context, gep->args[i]->type, type->memory_fields[member]);
    type = get_part_type(type, member);
  }
  return finish(data, walk);
}
