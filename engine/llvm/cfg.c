#include "engine/llvm/cfg.h"

#include <stdlib.h>

#include "engine/support/hash_map.h"

typedef struct {
  LLVMBasicBlockRef block;
  LLVMValueRef terminator;
  unsigned left; /* successors still to visit */
} TraversalEntry;

size_t order_blocks(LLVMValueRef function, BlockVector *blocks) {
  LLVMBasicBlockRef next = LLVMGetEntryBasicBlock(function);
  blocks->count = 0;
  if (!LLVMGetNextBasicBlock(next)) {
    APPEND(*blocks, next);
    return 1;
  }
  Map seen = {0};
  VECTOR(TraversalEntry) path = {0};
  do {
    if (!path.count || (next && !map_get(&seen, next))) {
      map_put(&seen, next, next);
      LLVMValueRef terminator = LLVMGetBasicBlockTerminator(next);
      APPEND(path, ((TraversalEntry){next, terminator, LLVMGetNumSuccessors(terminator)}));
    }
    TraversalEntry *visit = &path.items[path.count - 1];
    next = visit->left ? LLVMGetSuccessor(visit->terminator, --visit->left) : nullptr;
    if (!next)
      APPEND(*blocks, path.items[--path.count].block);
  } while (path.count);
  size_t reachable = blocks->count;
  for (size_t i = 0; i < reachable / 2; i++) {
    LLVMBasicBlockRef first = blocks->items[i];
    blocks->items[i] = blocks->items[reachable - 1 - i];
    blocks->items[reachable - 1 - i] = first;
  }
  for (next = LLVMGetFirstBasicBlock(function); next; next = LLVMGetNextBasicBlock(next))
    if (!map_get(&seen, next))
      APPEND(*blocks, next);
  map_free(&seen);
  free(path.items);
  return reachable;
}

void sort_predecessors(LLVMValueRef function) {
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block)) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0, count = LLVMGetNumSuccessors(terminator); i < count; i++)
      LLVMSetSuccessor(terminator, i, LLVMGetSuccessor(terminator, i));
  }
}

bool uses_funclets(LLVMValueRef function) {
  for (LLVMBasicBlockRef block = LLVMHasPersonalityFn(function) ? LLVMGetFirstBasicBlock(function)
                                                                : nullptr;
       block; block = LLVMGetNextBasicBlock(block)) {
    LLVMValueRef at = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(at))
      at = LLVMGetNextInstruction(at);
    if (LLVMIsAFuncletPadInst(at))
      return true;
  }
  return false;
}
