/* The abstract memory of the escape analysis: points-to sets, objects and a worklist. */
#ifndef LATHE_POINTS_TO_H
#define LATHE_POINTS_TO_H

#include <llvm-c/Core.h>

#include "engine/support/allocator.h"
#include "engine/support/arena.h"
#include "engine/support/hash_map.h"
#include "engine/support/vector.h"

typedef struct FlowNode FlowNode;

/* The byte offsets `offset + k * stride`, for any integer k. */
typedef struct {
  int64_t offset;
  uint64_t stride;
} Offsets;

typedef struct {
  FlowNode *object;
  Offsets offsets;
} Address;

typedef struct {
  VECTOR(Address) addresses; /* at most one for each object */
  bool is_external;          /* it may also be any address that outside code knows */
} PointsToSet;

/* `size` bytes at each of some offsets of an object, and the addresses that they may hold. */
typedef struct {
  Offsets offsets;
  uint64_t size;
  PointsToSet contents;
} Field;

/* An LLVM value. A global, an alloca or an allocating call is also the object that it creates. */
struct FlowNode {
  LLVMValueRef value;
  PointsToSet set;
  PointsToSet returned; /* by a function */
  VECTOR(Field) fields;
  VECTOR(FlowNode *) dependents; /* to evaluate again when any of this changes */
  FlowNode *next_queued;
  bool is_queued, is_function, has_escaped;
  bool has_external_name; /* a function that outside code can call through a symbol */
};

typedef struct {
  Arena arena;
  Map nodes;
  FlowNode *first_queued, *last_queued;
  FlowNode *current; /* the node being evaluated */
  int64_t fuel;      /* negative once the work limit is exceeded */
} FlowGraph;

constexpr Offsets ANY_OFFSET = {0, 1};
constexpr uint64_t UNKNOWN_SIZE = UINT32_MAX;

/* Returns the node of `value`. A new node is queued for evaluation. */
FlowNode *get_flow_node(FlowGraph *graph, LLVMValueRef value);
FlowNode *pop_flow_node(FlowGraph *graph); /* nullptr if the worklist is empty */
void free_flow_graph(FlowGraph *graph);

/* Makes the current node depend on `node`, and returns `node`. */
FlowNode *read_flow_node(FlowGraph *graph, FlowNode *node);
void notify_dependents(FlowGraph *graph, FlowNode *node);

/* Adds the addresses of `source`, moved by `shift`, to `set`, which belongs to `owner`. */
void join_set(FlowGraph *graph, FlowNode *owner, PointsToSet *set, const PointsToSet *source,
              Offsets shift);
void add_own_address(FlowGraph *graph, FlowNode *object);
void add_external(FlowGraph *graph, FlowNode *node);

/* Gives outside code the objects of `set`, and all that they lead to. */
void escape_set(FlowGraph *graph, const PointsToSet *set);
void escape_object(FlowGraph *graph, FlowNode *object);
void escape_contents(FlowGraph *graph, const FlowNode *object);

void load_set(FlowGraph *graph, FlowNode *result, const PointsToSet *pointer, uint64_t size);
void store_set(FlowGraph *graph, const PointsToSet *pointer, uint64_t size,
               const PointsToSet *value);
void store_field(FlowGraph *graph, FlowNode *object, Offsets offsets, uint64_t size,
                 const PointsToSet *value);
void copy_fields(FlowGraph *graph, const PointsToSet *destination, const PointsToSet *source,
                 uint64_t size);

uint64_t compute_gcd(uint64_t a, uint64_t b);

#endif
