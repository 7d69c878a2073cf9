/* Converts what a rule wrote to a node of a given type: a literal, a container, or a list of
 * parts, fragments, lanes or members. */
#ifndef LATHE_ENGINE_RUNTIME_COERCE_H
#define LATHE_ENGINE_RUNTIME_COERCE_H

#include "engine/builder/builder.h"
#include "engine/runtime/value.h"

Node *coerce_value(Builder *builder, RuleValue item, Type *type);

#endif
