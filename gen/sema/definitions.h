/* Declares and looks up the `def` and `helper` definitions. */
#ifndef LATHE_GEN_SEMA_DEFINITIONS_H
#define LATHE_GEN_SEMA_DEFINITIONS_H

#include "gen/core/compiler.h"
#include "gen/core/suggestion.h"

void declare_definitions(Compiler *compiler, Source *source);

/* Compiles the definition if necessary. Returns -1 if there is none. */
int find_definition(Compiler *compiler, const Token *name);

void suggest_definitions(Compiler *compiler, const Token *name, Suggestion *suggestion);

#endif
