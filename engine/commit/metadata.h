/* Copies the metadata that is still true of a rewritten instruction, as policies.def specifies. */
#ifndef LATHE_ENGINE_COMMIT_METADATA_H
#define LATHE_ENGINE_COMMIT_METADATA_H

#include "engine/commit/materializer.h"

void copy_metadata(Materializer *materializer, const Node *node);
void copy_call_metadata(Materializer *materializer, const Signature *signature, LLVMValueRef source,
                        LLVMValueRef call);
void filter_function_metadata(Materializer *materializer, const Signature *signature,
                              LLVMValueRef function);

#endif
