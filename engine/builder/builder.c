#include "engine/builder/builder.h"

#include "engine/ir/constant.h"
#include "engine/ir/cse.h"
#include "engine/ir/intrinsic.h"

Node *append_operation(Graph *graph, Node *op) {
  op->kind = NODE_OPERATION;
  bool moves_lanes = op->op >= OP_EXTRACTELEMENT && op->op <= OP_SHUFFLEVECTOR;
  graph->has_other_opcode |=
      op->op != graph->source_opcode && !moves_lanes && !(op->state & NODE_IS_FRAGMENT);
  unsigned traits = get_operation(graph->context, op->op)->traits & (TRAIT_READS | TRAIT_EFFECT);
  if (!traits)
    return op->state & NODE_IS_UNFOLDED ? append_node(graph, op) : find_or_append_node(graph, op);
  graph->touches_memory = true;
  if (!append_node(graph, op))
    return nullptr;
  if (traits & TRAIT_EFFECT || op->state & (NODE_IS_VOLATILE | NODE_IS_ATOMIC))
    APPEND(graph->roots, op);
  return op;
}

Node *emit_unchanged(Graph *graph, Node *op) {
  if (!op)
    return nullptr;
  for (uint32_t i = 0; i < op->count; i++)
    if (op->args[i]->kind == NODE_PARTS && !(op->args[i] = get_merged_value(graph, op->args[i])))
      return nullptr;
  if (op->op >= OP_FIRST_NAMED && !(op->intrinsic = find_overload(graph, op)))
    return nullptr;
  return append_operation(graph, op);
}

Node *emit_pointer_offset(Builder *builder, Node *pointer, int64_t offset, unsigned flags) {
  ModuleContext *context = builder->context;
  if (!pointer || !offset)
    return pointer;
  if (pointer->kind == NODE_OPERATION && pointer->op == OP_GETELEMENTPTR &&
      pointer->state & NODE_IS_FRAGMENT) {
    offset += pointer->args[1]->number;
    flags &= pointer->flags;
    pointer = pointer->args[0];
  }
  Node *gep = OP(builder->graph, OP_GETELEMENTPTR, pointer->type, pointer,
                 get_constant(context, context->types.i32, offset));
  if (!gep)
    return nullptr;
  gep->accessed = context->types.i8;
  gep->flags = (uint16_t)flags;
  gep->state |= NODE_IS_FRAGMENT;
  return emit_node(builder, gep);
}

Node *replace_part(Graph *graph, Node *node, uint64_t i, Node *part) {
  Node **old = part ? get_parts(graph, node) : nullptr;
  if (!old || !consume_fuel(graph->context, node->type->parts / 16))
    return nullptr;
  Node **parts = NEW(&graph->arena, Node *, node->type->parts);
  memcpy(parts, old, node->type->parts * sizeof(Node *));
  parts[i] = part;
  return create_from_parts(graph, node->type, parts);
}

/* Selects `count` lanes from `first` on, of a vector that has `available`. */
static int *create_slice_mask(Graph *graph, uint32_t count, int64_t first, int64_t available) {
  int *mask = NEW(&graph->arena, int, count);
  for (int64_t k = 0; k < count; k++)
    mask[k] = first + k >= 0 && first + k < available ? (int)(first + k) : -1;
  return mask;
}

static Node *extract_part(Graph *graph, Node *node, uint64_t i) {
  ModuleContext *context = graph->context;
  Type *type = node->type;
  Type *part = get_part_type(type, i);
  switch (type->action) {
  case KIND_PROMOTE: return emit_unchanged(graph, OP(graph, OP_ZEXT, part, node));
  case KIND_SOFTEN: return emit_unchanged(graph, OP(graph, OP_BITCAST, part, node));
  case KIND_EXPAND:
    if (i)
      node = emit_unchanged(graph, OP(graph, OP_LSHR, type, node,
                                      get_constant(context, type, (int64_t)i * part->width)));
    return emit_unchanged(graph, OP(graph, OP_TRUNC, part, node));
  case KIND_SPLIT:
    if (part->kind != TYPE_VECTOR)
      return emit_unchanged(graph, OP(graph, OP_EXTRACTELEMENT, part, node,
                                      get_constant(context, context->types.i32, (int64_t)i)));
    return emit_unchanged(
        graph,
        create_shuffle(graph, node, get_poison(context, type),
                       create_slice_mask(graph, part->lanes, (int64_t)i * part->lanes, type->lanes),
                       part->lanes));
  default:
    return emit_unchanged(graph, OP(graph, OP_EXTRACTVALUE, part, node,
                                    get_constant(context, context->types.i32, (int64_t)i)));
  }
}

Node **unmerge_value(Graph *graph, Node *node) {
  ModuleContext *context = graph->context;
  Type *type = node->type;
  if (type->action == TYPE_ACTION_UNSUPPORTED)
    return report_illegal_type(context, type);
  if (!consume_fuel(context, type->parts))
    return nullptr;
  if (node->kind == NODE_CONSTANT)
    return split_constant(context, node);
  Node **parts = NEW(&graph->arena, Node *, type->parts);
  InsertPoint *def_point = get_insert_point_after_def(graph, node);
  InsertPoint *insert_point = push_insert_point(graph, def_point);
  for (uint64_t i = 0; i < type->parts && !has_failed(context); i++)
    parts[i] = extract_part(graph, node, i);
  pop_insert_point(graph, insert_point);
  if (has_failed(context) || !def_point)
    return has_failed(context) ? nullptr : parts;
  if (type->action == KIND_PROMOTE && context->target->zext_view)
    cache_view(graph, node, context->target->zext_view, parts[0]);
  if (node->kind == NODE_EXTERNAL)
    APPEND(graph->unmerged, node);
  return node->parts = parts;
}

static Node *insert_subvector(Graph *graph, Node *whole, Node *fragment, uint64_t i) {
  uint32_t lanes = whole->type->lanes;
  int64_t first = (int64_t)i * fragment->type->lanes;
  int *spread = create_slice_mask(graph, lanes, -first, fragment->type->lanes);
  fragment = emit_unchanged(
      graph,
      create_shuffle(graph, fragment, get_poison(graph->context, fragment->type), spread, lanes));
  if (!fragment || whole->state & NODE_IS_POISON)
    return fragment;
  int *merge = NEW(&graph->arena, int, lanes);
  for (uint32_t k = 0; k < lanes; k++)
    merge[k] = (int)(spread[k] < 0 ? k : lanes + k);
  return emit_unchanged(graph, create_shuffle(graph, whole, fragment, merge, lanes));
}

static Node *insert_part(Graph *graph, Node *whole, Node *part, uint64_t i, bool fresh) {
  ModuleContext *context = graph->context;
  Type *type = whole->type;
  switch (type->action) {
  case KIND_PROMOTE: return emit_unchanged(graph, OP(graph, OP_TRUNC, type, part));
  case KIND_SOFTEN: return emit_unchanged(graph, OP(graph, OP_BITCAST, type, part));
  case KIND_EXPAND: {
    Node *wide = emit_unchanged(graph, OP(graph, OP_ZEXT, type, part));
    if (!i)
      return wide;
    Node *shift = get_constant(context, type, (int64_t)i * part->type->width);
    return emit_unchanged(graph, OP(graph, OP_OR, type, whole,
                                    emit_unchanged(graph, OP(graph, OP_SHL, type, wide, shift))));
  }
  default:
    if (part->state & NODE_IS_POISON && !fresh)
      return whole;
    if (type->action == KIND_SPLIT && part->type->kind == TYPE_VECTOR)
      return insert_subvector(graph, whole, part, i);
    Node *op = OP(graph, type->action == KIND_SPLIT ? OP_INSERTELEMENT : OP_INSERTVALUE, type,
                  whole, part, get_constant(context, context->types.i32, (int64_t)i));
    if (op && fresh && op->op == OP_INSERTELEMENT)
      op->state |= NODE_IS_UNFOLDED;
    return emit_unchanged(graph, op);
  }
}

static Node *merge_parts(Graph *graph, Node *node, bool fresh) {
  Node **parts = get_parts(graph, node);
  Node *whole = parts ? get_poison(graph->context, node->type) : nullptr;
  for (uint64_t i = 0; whole && i < node->type->parts; i++)
    whole = insert_part(graph, whole, parts[i], i, fresh);
  return whole;
}

Node *rematerialize_value(Graph *graph, Node *node) { return merge_parts(graph, node, true); }

Node *get_merged_value(Graph *graph, Node *node) {
  Node *whole = node->kind == NODE_PARTS ? find_cached_view(node, 0) : node;
  if (whole)
    return whole;
  InsertPoint *insert_point = push_insert_point(graph, node->insert_point);
  whole = merge_parts(graph, node, false);
  pop_insert_point(graph, insert_point);
  if (whole && node->insert_point)
    cache_view(graph, node, 0, whole);
  return whole;
}

Node **flatten_value(Graph *graph, Node *node, Node **out) {
  if (!node->type->leaves)
    return out;
  if (!node->type->action)
    return (*out = get_merged_value(graph, node)) ? out + 1 : nullptr;
  Node **parts = get_parts(graph, node);
  for (uint64_t i = 0; parts && out && i < node->type->parts; i++)
    out = flatten_value(graph, parts[i], out);
  return parts ? out : nullptr;
}

Node *unflatten_value(Graph *graph, Type *type, Node ***leaves) {
  if (!type->leaves)
    return type->kind == TYPE_VOID ? graph->context->constants.void_node
                                   : get_constant(graph->context, type, 0);
  if (!type->action)
    return *(*leaves)++;
  Node **parts = NEW(&graph->arena, Node *, type->parts);
  for (uint64_t i = 0; i < type->parts; i++)
    parts[i] = unflatten_value(graph, get_part_type(type, i), leaves);
  return create_from_parts(graph, type, parts);
}
