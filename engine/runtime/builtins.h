/* The built-in functions of the language. */
#ifndef LATHE_ENGINE_RUNTIME_BUILTINS_H
#define LATHE_ENGINE_RUNTIME_BUILTINS_H

#include "engine/runtime/runtime.h"

RuleValue call_builtin(Runtime *runtime, unsigned builtin, const RuleValue *arguments);

#endif
