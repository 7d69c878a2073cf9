/* Parsing IR as `opt` does, which LLVM-C cannot. */
#ifndef LATHE_READER_H
#define LATHE_READER_H

#include <llvm-c/Types.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A module without a data layout gets its triple's. On failure returns nullptr and prints why. */
LLVMModuleRef reader_parse(LLVMContextRef context, LLVMMemoryBufferRef buffer);
/* Likewise. */
LLVMTypeRef reader_parse_type(LLVMModuleRef module, const char *text);
bool reader_set_layout(LLVMModuleRef module, const char *layout);

#ifdef __cplusplus
}
#endif

#endif
