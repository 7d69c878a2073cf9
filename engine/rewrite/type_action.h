/* Evaluates the type rules of the target's table. */
#ifndef LATHE_ENGINE_REWRITE_TYPE_ACTION_H
#define LATHE_ENGINE_REWRITE_TYPE_ACTION_H

#include "engine/ir/type.h"

/* `data` is the Runtime. */
void apply_type_rules(void *data, Type *type);

#endif
