/* Compiles statements. `if` and `for` run while the rule fires; `when` and `loop` become branches
 * in the output, and the variables that they assign become phis. */
#ifndef LATHE_GEN_SEMA_STATEMENTS_H
#define LATHE_GEN_SEMA_STATEMENTS_H

#include "gen/core/compiler.h"

Expr compile_statement(Compiler *compiler, const Ast *ast);

#endif
