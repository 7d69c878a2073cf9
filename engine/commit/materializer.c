#include "engine/commit/materializer.h"

#include <stdlib.h>

void free_materializer(Materializer *materializer) {
  LLVMDisposeBuilder(materializer->ir_builder);
  free(materializer->worklist.items);
  free(materializer->dead.items);
  free(materializer->records.items);
  free(materializer->attachments.items);
  map_free(&materializer->erased_set);
  map_free(&materializer->hoisted_blocks);
}
