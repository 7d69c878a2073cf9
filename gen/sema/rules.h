/* Compiles rules and definitions, and lists the matcher's candidates. */
#ifndef LATHE_GEN_SEMA_RULES_H
#define LATHE_GEN_SEMA_RULES_H

#include "gen/core/compiler.h"

void compile_definition(Compiler *compiler, uint32_t index);
void compile_rule(Compiler *compiler, const Ast *ast, const Ast *head);
Rule create_rule(const char *name, const Token *token);
const char *format_location(Compiler *compiler, const Token *token);

#endif
