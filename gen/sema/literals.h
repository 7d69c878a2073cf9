/* Number literals of any size. */
#ifndef LATHE_GEN_SEMA_LITERALS_H
#define LATHE_GEN_SEMA_LITERALS_H

#include "gen/core/compiler.h"

Expr compile_number_literal(Compiler *compiler, const Ast *ast);
Expr compile_float_literal(Compiler *compiler, const Ast *ast, bool negative);

#endif
