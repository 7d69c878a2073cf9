/* The engine's interface: applies compiled tables to LLVM IR. It knows no target and no rule. */
#ifndef LATHE_ENGINE_H
#define LATHE_ENGINE_H

#include "engine/ir/run.h"
#include "engine/ir/target.h"

/* After an error the module is valid IR, but only partly rewritten. */
RunResult engine_apply(const Target *target, LLVMModuleRef module, const RunOptions *run);

/* For a pass only. */
RunResult engine_apply_function(const Target *target, LLVMValueRef function, const RunOptions *run);

/* Reports everything that is illegal, and changes nothing. */
RunResult engine_verify(const Target *target, LLVMModuleRef module, const RunOptions *run);

#endif
