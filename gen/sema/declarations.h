/* The names that every file shares: operations, opcode sets, views and options. They are collected
 * before any rule is compiled, so the order of declarations does not matter. */
#ifndef LATHE_GEN_SEMA_DECLARATIONS_H
#define LATHE_GEN_SEMA_DECLARATIONS_H

#include "gen/core/compiler.h"
#include "gen/core/suggestion.h"

void declare_all(Compiler *compiler);

/* Returns 0 if there is none. */
int find_operation(Compiler *compiler, const Token *token);

int find_view(Compiler *compiler, const Token *token, bool required);

/* Whether `ast` starts like a set of opcodes. */
bool is_opcode_name(Compiler *compiler, const Ast *ast);

bool collect_opcodes(Compiler *compiler, const Ast *ast, Opcodes *out);
void suggest_opcodes(Compiler *compiler, Suggestion *suggestion);
void check_unused_sets(Compiler *compiler);

/* Returns -1 if there is none. */
int find_option(Compiler *compiler, const char *name);

#endif
