/* A `helper` definition becomes one internal function for each set of argument types and static
 * arguments. Its graph is built, with its own runtime, at the first call. A pass cannot add
 * functions, so there it is expanded inline. */
#ifndef LATHE_ENGINE_REWRITE_HELPER_H
#define LATHE_ENGINE_REWRITE_HELPER_H

#include "engine/runtime/runtime.h"

/* `arguments` is as the `variables` of eval_definition. */
RuleValue call_helper(Frame *frame, const Rule *definition, RuleValue *arguments);

/* Starts with the newest, which may hold the only call of an older one. */
void erase_unused_helpers(Runtime *runtime);

#endif
