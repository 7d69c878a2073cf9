/* Reads the signature of an `op` declaration, such as `(int T, T) -> [T, mask]`, and checks
 * operands against it as far as the text shows their types. */
#ifndef LATHE_GEN_SEMA_SIGNATURES_H
#define LATHE_GEN_SEMA_SIGNATURES_H

#include "gen/core/compiler.h"

void read_signature(Compiler *compiler, const Ast *operands, const Ast *result,
                    Operation *operation);

/* `operand` is -1 for the result. */
ElementKind get_expected_element_kind(Compiler *compiler, int op, int operand);

ElementKind get_element_kind(Compiler *compiler, RuleExpr node);

/* Returns the width of an integer, or 0. */
int32_t get_static_width(Compiler *compiler, RuleExpr node);

void check_widths(Compiler *compiler, int op, const ExprVector *operands, int32_t result,
                  const Token *at);
void check_element_kind(Compiler *compiler, int op, int operand, RuleExpr actual, const Ast *at);
void check_arity(Compiler *compiler, int op, uint32_t actual, bool open_ended, const Token *at);
void check_flags(Compiler *compiler, int op, const Token *flag);

#endif
