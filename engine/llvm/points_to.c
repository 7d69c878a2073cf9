#include "engine/llvm/points_to.h"

enum { MAX_FIELDS = 256 }; /* an object's further stores go to one field that covers it all */

static const PointsToSet external_set = {.is_external = true};

/* APPEND for a vector in the graph's arena. */
#define PUSH(graph, vector, item)                                                                  \
  ((vector).items = reserve_item(graph, (vector).items, (vector).count, &(vector).capacity,        \
                                 sizeof *(vector).items),                                          \
   (vector).items[(vector).count++] = (item))

static void *reserve_item(FlowGraph *graph, void *items, size_t count, size_t *capacity,
                          size_t item_size) {
  if (count < *capacity)
    return items;
  *capacity = 2 * count + 1;
  void *grown = arena_alloc(&graph->arena, *capacity * item_size);
  return count ? memcpy(grown, items, count * item_size) : grown;
}

uint64_t compute_gcd(uint64_t a, uint64_t b) { return b ? compute_gcd(b, a % b) : a; }

static uint64_t get_distance(int64_t a, int64_t b) {
  return a < b ? (uint64_t)b - (uint64_t)a : (uint64_t)a - (uint64_t)b;
}

static Offsets add_offsets(Offsets a, Offsets b) {
  int64_t offset = a.offset + b.offset;
  return offset == (int32_t)offset ? (Offsets){offset, compute_gcd(a.stride, b.stride)}
                                   : ANY_OFFSET;
}

static bool may_overlap(const Field *field, Offsets offsets, uint64_t size) {
  int64_t period = (int64_t)compute_gcd(field->offsets.stride, offsets.stride);
  int64_t gap = field->offsets.offset - offsets.offset;
  if (!period)
    return gap < (int64_t)size && -gap < (int64_t)field->size;
  gap = (gap % period + period) % period;
  return gap < (int64_t)size || period - gap < (int64_t)field->size;
}

static void enqueue_node(FlowGraph *graph, FlowNode *node) {
  if (node->is_queued)
    return;
  node->is_queued = true;
  node->next_queued = nullptr;
  *(graph->first_queued ? &graph->last_queued->next_queued : &graph->first_queued) = node;
  graph->last_queued = node;
}

FlowNode *pop_flow_node(FlowGraph *graph) {
  FlowNode *node = graph->first_queued;
  if (node) {
    graph->first_queued = node->next_queued;
    node->is_queued = false;
  }
  return graph->current = node;
}

FlowNode *get_flow_node(FlowGraph *graph, LLVMValueRef value) {
  FlowNode *node = map_get(&graph->nodes, value);
  if (node)
    return node;
  node = NEW(&graph->arena, FlowNode, 1);
  *node = (FlowNode){.value = value, .is_function = LLVMIsAFunction(value)};
  map_put(&graph->nodes, value, node);
  enqueue_node(graph, node);
  return node;
}

void free_flow_graph(FlowGraph *graph) {
  map_free(&graph->nodes);
  arena_free(&graph->arena);
}

FlowNode *read_flow_node(FlowGraph *graph, FlowNode *node) {
  graph->fuel--;
  size_t count = node->dependents.count;
  if (!count || node->dependents.items[count - 1] != graph->current)
    PUSH(graph, node->dependents, graph->current);
  return node;
}

/* Each dependent subscribes again when it is evaluated. */
void notify_dependents(FlowGraph *graph, FlowNode *node) {
  for (size_t i = 0; i < node->dependents.count; i++)
    enqueue_node(graph, node->dependents.items[i]);
  node->dependents.count = 0;
}

/* Returns whether `set` changed. */
static bool add_address(FlowGraph *graph, PointsToSet *set, Address address) {
  graph->fuel -= 1 + (int64_t)set->addresses.count / 4;
  for (size_t i = 0; i < set->addresses.count; i++) {
    Offsets *known = &set->addresses.items[i].offsets;
    if (set->addresses.items[i].object != address.object)
      continue;
    uint64_t old_stride = known->stride;
    known->stride = compute_gcd(compute_gcd(old_stride, address.offsets.stride),
                                get_distance(known->offset, address.offsets.offset));
    return known->stride != old_stride;
  }
  PUSH(graph, set->addresses, address);
  return true;
}

void join_set(FlowGraph *graph, FlowNode *owner, PointsToSet *set, const PointsToSet *source,
              Offsets shift) {
  bool changed = false, is_external = source->is_external;
  for (size_t i = 0; i < source->addresses.count && graph->fuel >= 0; i++) {
    Address address = source->addresses.items[i];
    /* Escaped data objects are all alike, which keeps the sets small. */
    if (address.object->has_escaped && !address.object->is_function)
      is_external = true;
    else
      changed |=
          add_address(graph, set, (Address){address.object, add_offsets(address.offsets, shift)});
  }
  changed |= is_external && !set->is_external;
  set->is_external |= is_external;
  if (changed)
    notify_dependents(graph, owner);
}

void add_own_address(FlowGraph *graph, FlowNode *object) {
  if (add_address(graph, &object->set, (Address){.object = object}))
    notify_dependents(graph, object);
}

void add_external(FlowGraph *graph, FlowNode *node) {
  join_set(graph, node, &node->set, &external_set, (Offsets){});
}

/* The object's own evaluation then calls escape_contents, so a long list needs no deep stack. */
void escape_object(FlowGraph *graph, FlowNode *object) {
  if (object->has_escaped)
    return;
  object->has_escaped = true;
  enqueue_node(graph, object);
  notify_dependents(graph, object);
}

void escape_set(FlowGraph *graph, const PointsToSet *set) {
  graph->fuel -= (int64_t)set->addresses.count;
  for (size_t i = 0; i < set->addresses.count; i++)
    escape_object(graph, set->addresses.items[i].object);
}

void escape_contents(FlowGraph *graph, const FlowNode *object) {
  for (size_t i = 0; i < object->fields.count; i++)
    escape_set(graph, &object->fields.items[i].contents);
}

void load_set(FlowGraph *graph, FlowNode *result, const PointsToSet *pointer, uint64_t size) {
  if (pointer->is_external)
    add_external(graph, result);
  for (size_t i = 0; i < pointer->addresses.count; i++) {
    Address address = pointer->addresses.items[i];
    const FlowNode *object = read_flow_node(graph, address.object);
    if (object->has_escaped)
      add_external(graph, result);
    graph->fuel -= (int64_t)object->fields.count;
    for (size_t k = 0; !object->has_escaped && k < object->fields.count; k++)
      if (may_overlap(&object->fields.items[k], address.offsets, size))
        join_set(graph, result, &result->set, &object->fields.items[k].contents, (Offsets){});
  }
}

static Field *get_field(FlowGraph *graph, FlowNode *object, Offsets offsets, uint64_t size) {
  graph->fuel -= (int64_t)object->fields.count;
  for (size_t i = 0; i < object->fields.count; i++) {
    Field *field = &object->fields.items[i];
    if (i == MAX_FIELDS || (field->size == size && field->offsets.offset == offsets.offset &&
                            field->offsets.stride == offsets.stride))
      return field;
  }
  bool is_last = object->fields.count == MAX_FIELDS;
  PUSH(graph, object->fields, ((Field){is_last ? ANY_OFFSET : offsets, is_last ? 1 : size, {}}));
  return &object->fields.items[object->fields.count - 1];
}

void store_field(FlowGraph *graph, FlowNode *object, Offsets offsets, uint64_t size,
                 const PointsToSet *value) {
  if (object->has_escaped)
    escape_set(graph, value);
  else if (value->addresses.count || value->is_external)
    join_set(graph, object, &get_field(graph, object, offsets, size)->contents, value, (Offsets){});
}

/* Stores `value` at `shift` from each address of `pointer`. */
static void store_shifted(FlowGraph *graph, const PointsToSet *pointer, Offsets shift,
                          uint64_t size, const PointsToSet *value) {
  if (pointer->is_external)
    escape_set(graph, value);
  for (size_t i = 0; i < pointer->addresses.count && graph->fuel-- >= 0; i++) {
    Address address = pointer->addresses.items[i];
    store_field(graph, address.object, add_offsets(address.offsets, shift), size, value);
  }
}

void store_set(FlowGraph *graph, const PointsToSet *pointer, uint64_t size,
               const PointsToSet *value) {
  store_shifted(graph, pointer, (Offsets){}, size, value);
}

void copy_fields(FlowGraph *graph, const PointsToSet *destination, const PointsToSet *source,
                 uint64_t size) {
  if (source->is_external)
    store_set(graph, destination, size, &external_set);
  for (size_t i = 0; i < source->addresses.count; i++) {
    Address address = source->addresses.items[i];
    const FlowNode *object = read_flow_node(graph, address.object);
    if (object->has_escaped)
      store_set(graph, destination, size, &external_set);
    Offsets to_start = {-address.offsets.offset, address.offsets.stride};
    for (size_t k = 0; !object->has_escaped && k < object->fields.count && graph->fuel-- >= 0;
         k++) {
      Field field = object->fields.items[k]; /* a store may move the vector */
      if (may_overlap(&field, address.offsets, size))
        store_shifted(graph, destination, add_offsets(field.offsets, to_start), field.size,
                      &field.contents);
    }
  }
}
