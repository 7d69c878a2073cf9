/* Converts between the literals of rules and constant nodes. */
#ifndef LATHE_ENGINE_RUNTIME_LITERAL_H
#define LATHE_ENGINE_RUNTIME_LITERAL_H

#include "engine/runtime/value.h"

/* Returns its unsigned value. */
RuleValue get_constant_number(ModuleContext *context, const Node *constant);

Node *get_literal_constant(ModuleContext *context, RuleValue literal, Type *type);

#endif
