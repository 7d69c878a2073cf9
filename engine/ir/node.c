#include "engine/ir/node.h"

Node *find_cached_view(const Node *node, unsigned view) {
  for (const CachedView *cached = node->views; cached; cached = cached->next)
    if (cached->id == view)
      return cached->value;
  return nullptr;
}

LLVMValueRef get_materialized_value(const Node *node) {
  node = node->kind == NODE_PARTS ? find_cached_view(node, 0) : node;
  return node ? node->ref : nullptr;
}

bool has_one_use(const Node *node) {
  LLVMUseRef use = node->kind == NODE_EXTERNAL && !(node->state & NODE_IS_RELOCATABLE)
                       ? LLVMGetFirstUse(node->ref)
                       : nullptr;
  return use && !LLVMGetNextUse(use);
}
