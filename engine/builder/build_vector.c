#include "engine/builder/build_vector.h"

#include "engine/builder/lane.h"
#include "engine/ir/constant.h"

typedef struct {
  Node *vector;
  uint32_t index;
  Node *scalar;
} LaneSource; /* a lane of a vector, a scalar, or with neither poison */

typedef struct {
  Builder *builder;
  Type *type;
  LaneSource *lanes;
} VectorBuilder;

/* The first source other than `skip` and, if there is a `skip`, of its type. */
static Node *find_next_source(const VectorBuilder *vector_builder, const Node *skip) {
  for (uint32_t k = 0; k < vector_builder->type->lanes; k++) {
    Node *vector = vector_builder->lanes[k].vector;
    if (vector && vector != skip && (!skip || vector->type == skip->type))
      return vector;
  }
  return nullptr;
}

/* Shuffles the lanes from `a` and `b` to their final indices, and makes the result their source. */
static Node *shuffle_sources(VectorBuilder *vector_builder, Node *a, Node *b) {
  Builder *builder = vector_builder->builder;
  uint32_t count = vector_builder->type->lanes;
  int *mask = NEW(&builder->graph->arena, int, count);
  bool identity = !b && a->type == vector_builder->type;
  for (uint32_t k = 0; k < count; k++) {
    const LaneSource *lane = &vector_builder->lanes[k];
    mask[k] = lane->vector == a        ? (int)lane->index
              : b && lane->vector == b ? (int)(a->type->lanes + lane->index)
                                       : -1;
    identity &= mask[k] < 0 || mask[k] == (int)k;
  }
  Node *result =
      identity ? a
               : emit_node(builder, create_shuffle(builder->graph, a,
                                                   b ? b : get_poison(builder->context, a->type),
                                                   mask, count));
  for (uint32_t k = 0; result && k < count; k++)
    if (mask[k] >= 0)
      vector_builder->lanes[k] = (LaneSource){result, k, nullptr};
  return result;
}

/* Returns the one vector that all sources end in, poison if there are none, or nullptr on failure.
 */
static Node *merge_sources(VectorBuilder *vector_builder) {
  for (;;) {
    Node *a = find_next_source(vector_builder, nullptr);
    if (!a)
      return get_poison(vector_builder->builder->context, vector_builder->type);
    /* Sources of another length go first: a shuffle gives them this one. */
    for (uint32_t k = 0; k < vector_builder->type->lanes && a->type == vector_builder->type; k++)
      if (vector_builder->lanes[k].vector &&
          vector_builder->lanes[k].vector->type != vector_builder->type)
        a = vector_builder->lanes[k].vector;
    Node *b = find_next_source(vector_builder, a);
    bool last = !b && a->type == vector_builder->type;
    if (b && a->kind == NODE_CONSTANT) {
      Node *constant = a;
      a = b;
      b = constant;
    }
    Node *merged = consume_fuel(vector_builder->builder->context, vector_builder->type->lanes)
                       ? shuffle_sources(vector_builder, a, b)
                       : nullptr;
    if (last || !merged)
      return merged;
  }
}

/* Makes the constant lanes a source, of the type that saves a shuffle if they are all the same. */
static void combine_constant_lanes(VectorBuilder *vector_builder) {
  Builder *builder = vector_builder->builder;
  ModuleContext *context = builder->context;
  Node *common = nullptr;
  bool uniform = true;
  Node **values = NEW(&context->scratch, Node *, vector_builder->type->lanes);
  for (uint32_t k = 0; k < vector_builder->type->lanes; k++) {
    Node *scalar = vector_builder->lanes[k].scalar;
    bool constant = scalar && scalar->kind == NODE_CONSTANT;
    values[k] = constant ? scalar : get_poison(context, vector_builder->type->lane);
    uniform &= !constant || !common || common == scalar;
    common = constant ? scalar : common;
  }
  if (!common)
    return;
  Node *partner = find_next_source(vector_builder, nullptr);
  Type *type = uniform && partner && !find_next_source(vector_builder, partner)
                   ? partner->type
                   : vector_builder->type;
  if (uniform) {
    values = NEW(&context->scratch, Node *, type->lanes);
    for (uint32_t k = 0; k < type->lanes; k++)
      values[k] = common;
  }
  Node *vector = get_constant_vector(context, type, values);
  for (uint32_t k = 0; k < vector_builder->type->lanes; k++)
    if (vector_builder->lanes[k].scalar && vector_builder->lanes[k].scalar->kind == NODE_CONSTANT)
      vector_builder->lanes[k] =
          (LaneSource){vector, type == vector_builder->type ? k : 0, nullptr};
}

static Node *insert_lane(Builder *builder, Node *vector, Node *scalar, uint32_t k) {
  return vector ? emit_node(builder,
                            OP(builder->graph, OP_INSERTELEMENT, vector->type, vector, scalar,
                               get_constant(builder->context, builder->context->types.i32, k)))
                : nullptr;
}

static uint32_t find_first_lane(const VectorBuilder *vector_builder, const Node *scalar) {
  uint32_t k = 0;
  while (vector_builder->lanes[k].scalar != scalar)
    k++;
  return k;
}

/* Scalars that repeat, as in a splat, are inserted once and then shuffled. */
static bool shuffle_repeated_scalars(VectorBuilder *vector_builder) {
  Builder *builder = vector_builder->builder;
  ModuleContext *context = builder->context;
  uint32_t count = vector_builder->type->lanes;
  uint32_t repeats = 0;
  if (!consume_fuel(context, (uint64_t)count * count / 64))
    return false;
  for (uint32_t k = 0; k < count; k++)
    repeats += vector_builder->lanes[k].scalar &&
               find_first_lane(vector_builder, vector_builder->lanes[k].scalar) < k;
  if (repeats < 2 || get_operation(context, OP_SHUFFLEVECTOR)->matchers[PHASE_FORBID])
    return true;
  Node *vector = get_poison(context, vector_builder->type);
  for (uint32_t k = 0; k < count; k++)
    if (vector_builder->lanes[k].scalar &&
        (vector_builder->lanes[k].index =
             find_first_lane(vector_builder, vector_builder->lanes[k].scalar)) == k)
      vector = insert_lane(builder, vector, vector_builder->lanes[k].scalar, k);
  for (uint32_t k = 0; k < count; k++)
    if (vector_builder->lanes[k].scalar)
      vector_builder->lanes[k] = (LaneSource){vector, vector_builder->lanes[k].index, nullptr};
  return vector;
}

Node *build_vector(Builder *builder, Type *type, Node **lanes) {
  VectorBuilder vector_builder = {.builder = builder,
                                  .type = type,
                                  .lanes =
                                      NEW(&builder->context->scratch, LaneSource, type->lanes)};
  for (uint32_t k = 0; k < type->lanes; k++) {
    LaneSource *lane = &vector_builder.lanes[k];
    lane->scalar = lanes[k];
    if (find_lane_source(builder->graph, &lane->scalar, &lane->vector, &lane->index))
      lane->scalar = nullptr;
    else
      *lane = (LaneSource){.scalar = lane->scalar->state & NODE_IS_POISON ? nullptr : lane->scalar};
  }
  combine_constant_lanes(&vector_builder);
  Node *result =
      shuffle_repeated_scalars(&vector_builder) ? merge_sources(&vector_builder) : nullptr;
  for (uint32_t k = 0; k < type->lanes; k++)
    if (vector_builder.lanes[k].scalar)
      result = insert_lane(builder, result, vector_builder.lanes[k].scalar, k);
  return result;
}
