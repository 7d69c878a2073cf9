/* Compiles a `target` or `pass` table. The tables of several files add up: the first gives the
 * name, the first to state a setting gives its value, and type rules are tried in the order met. */
#ifndef LATHE_GEN_SEMA_TABLE_H
#define LATHE_GEN_SEMA_TABLE_H

#include "gen/core/compiler.h"

void compile_table(Compiler *compiler, const Ast *ast);
void check_table(Compiler *compiler);

#endif
