#include "engine/commit/names.h"

#include <stdio.h>

enum { MAX_NAME_LENGTH = 1024 };

static bool is_unnamed(LLVMValueRef value) {
  size_t length;
  return value && !LLVMIsConstant(value) && (LLVMGetValueName2(value, &length), !length);
}

/* A legal part that was only forwarded keeps the name that it has, if any. */
static bool was_created_for(const Node *node, LLVMValueRef source) {
  return node->source_instruction == source || !node->insert_point ||
         node->insert_point->debug_loc_source == source ||
         node->insert_point->kind == INSERT_AT_ENTRY;
}

static void name_leaves(const Node *node, LLVMValueRef source, const char *name, size_t *index) {
  if (node->type->action && node->parts && node->kind != NODE_CONSTANT) {
    for (uint64_t i = 0; i < node->type->parts; i++)
      name_leaves(node->parts[i], source, name, index);
    return;
  }
  if (node->kind >= NODE_OPERATION && was_created_for(node, source) && is_unnamed(node->ref)) {
    char text[MAX_NAME_LENGTH + 24];
    LLVMSetValueName2(
        node->ref, text,
        (size_t)snprintf(text, sizeof text, "%.*s.%zu", MAX_NAME_LENGTH, name, *index));
  }
  *index += node->type->leaves;
}

static bool name_parts(const Node *node, LLVMValueRef source) {
  size_t length;
  const char *name = LLVMGetValueName2(source, &length);
  if (length && node->type->action && node->parts)
    name_leaves(node, source, name, &(size_t){0});
  return length;
}

void assign_names(CallLowering *lowering) {
  Graph *graph = lowering->graph;
  /* The old arguments are the first to be replaced. */
  for (uint32_t i = 0; lowering->signature && i < lowering->signature->parameter_count; i++) {
    const Parameter *p = &lowering->signature->parameters[i];
    if (p->is_byval)
      move_name(graph->replaced.items[i]->ref, lowering->arguments[p->first]->ref);
  }
  for (size_t i = 0; i < graph->unmerged.count; i++)
    name_parts(graph->unmerged.items[i], graph->unmerged.items[i]->ref);
  for (size_t i = 0; i < graph->replaced.count; i++) {
    const Node *record = graph->replaced.items[i];
    if (!name_parts(record->result, record->ref))
      continue;
    LLVMValueRef whole = get_materialized_value(record->result);
    if (record->result->kind != NODE_EXTERNAL && is_unnamed(whole))
      move_name(record->ref, whole);
  }
}
