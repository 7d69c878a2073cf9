/* The state that the steps of a commit share. */
#ifndef LATHE_ENGINE_COMMIT_MATERIALIZER_H
#define LATHE_ENGINE_COMMIT_MATERIALIZER_H

#include "engine/abi/lowering.h"
#include "engine/commit/heap.h"

typedef struct {
  unsigned kind, policy;
  LLVMMetadataRef node;
} Attachment;

typedef VECTOR(Attachment) Attachments;

/* The state for turning one graph into LLVM instructions. */
typedef struct {
  ModuleContext *context;
  Graph *graph;
  Builder *builder;
  Abi *abi;
  CallLowering *lowering;
  LLVMBuilderRef ir_builder;
  Heap heap;
  NodeVector worklist;
  ValueVector dead;   /* instructions that may have lost their last use */
  Map erased_set;     /* the instructions that were erased */
  Map hoisted_blocks; /* those whose pinned instructions were moved before a new branch */
  VECTOR(LLVMDbgRecordRef) records;
  Attachments attachments; /* of `attachments_of`, read once for all that replaces it */
  LLVMValueRef attachments_of;
  unsigned *metadata_kinds; /* LLVM's number for each row of policies.def; filled on first use */
} Materializer;

void free_materializer(Materializer *materializer);

#endif
