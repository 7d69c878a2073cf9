/* Which function pointers cross the module's boundary.
 *
 * An inclusion-based (Andersen) points-to analysis that distinguishes fields by their offsets. It
 * ignores control flow, and any value can carry an address, so its answers are conservative. */
#ifndef LATHE_ESCAPE_H
#define LATHE_ESCAPE_H

#include <llvm-c/Core.h>

typedef struct EscapeAnalysis EscapeAnalysis;

EscapeAnalysis *analyze_escapes(LLVMModuleRef module);
void free_escape_analysis(EscapeAnalysis *analysis);

/* Whether code outside the module may obtain the address of `function` other than by its name. */
bool may_escape(const EscapeAnalysis *analysis, LLVMValueRef function);

/* Whether `call` may reach code outside the module through a pointer that does not come from a
 * symbol whose type is the call's. */
bool may_call_external_code(const EscapeAnalysis *analysis, LLVMValueRef call);

#endif
