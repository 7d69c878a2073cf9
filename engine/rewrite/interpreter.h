/* The evaluator of each kind of expression. The compiler checks what it can see statically;
 * every value's kind is checked again here, so that no rules file can crash the engine. */
#ifndef LATHE_ENGINE_REWRITE_INTERPRETER_H
#define LATHE_ENGINE_REWRITE_INTERPRETER_H

#include "engine/runtime/runtime.h"

Evaluator *const *get_evaluators(void);

#endif
