/* Types in memory. An illegal type is stored as legal ones with the same size and offsets: <3 x
 * float> as [4 x float], i128 as [2 x i64], and a struct with explicit padding if its members
 * would otherwise move. Whatever creates storage states its alignment. */
#ifndef LATHE_ENGINE_IR_MEMORY_TYPE_H
#define LATHE_ENGINE_IR_MEMORY_TYPE_H

#include "engine/ir/graph.h"

/* Returns a slot that is valid within the current source instruction, so that instructions can
 * share it. */
Node *allocate_stack_slot(Graph *graph, Type *type);

bool is_legal_memory_type(ModuleContext *context, Type *type);

/* Whether a vector's lanes lie in memory as the elements of an array do. */
bool is_stored_by_lane(ModuleContext *context, const Type *type);

/* Returns legal types with the same bytes, or nullptr if that is unsupported. */
Type *get_memory_type(ModuleContext *context, Type *type);

/* Makes `gep` index the memory type of its element type, and passes it to `finish` with `data`.
 * An index into a vector that is stored as plain bits becomes a second GEP. */
Node *retype_gep(Graph *graph, Node *gep, Node *(*finish)(void *data, Node *gep), void *data);

#endif
