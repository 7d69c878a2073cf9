/* Compiles expressions and instructions, which are mutually recursive, and checks that each has
 * the type that its context requires. A phrase that starts with an opcode is an instruction, and
 * takes every operand up to the next clause or closing bracket. A `cursor` walks the phrases of an
 * A_ITEMS or A_CALL. */
#ifndef LATHE_GEN_SEMA_EXPRESSIONS_H
#define LATHE_GEN_SEMA_EXPRESSIONS_H

#include "gen/core/compiler.h"

Expr compile_expression(Compiler *compiler, const Ast *ast);
RuleExpr compile_expression_as(Compiler *compiler, const Ast *ast, RuleType sort);
void expect_type(Compiler *compiler, Expr expr, RuleType sort, const Ast *at);
RuleExpr compile_range(Compiler *compiler, const Ast *range, RuleExprKind kind,
                       ExprVector *children);
Expr compile_conditional(Compiler *compiler, const Ast *ast, Expr (*arm)(Compiler *, const Ast *));
RuleExpr compile_spread(Compiler *compiler, const Ast *ast);
void declare_parameters(Compiler *compiler, const Ast *call);

/* The result may be a spread. */
Expr compile_next_item(Compiler *compiler, const Ast **cursor);

Expr compile_single_item(Compiler *compiler, const Ast **cursor);
Expr compile_only_item(Compiler *compiler, const Ast *items);
Expr compile_instruction_call(Compiler *compiler, const Ast *call, const Ast **clauses);
bool names_opcode(Compiler *compiler, const Ast *ast);

#endif
