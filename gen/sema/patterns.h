/* Compiles the left side of rules and type rules.
 *
 * An operation's pattern is a PATTERN_AND whose first child is its PATTERN_OP; the matcher relies
 * on that. In a pattern, a name that starts with a capital binds a constant, a type, an opcode or a
 * predicate, and the second use of any name must equal the first. */
#ifndef LATHE_GEN_SEMA_PATTERNS_H
#define LATHE_GEN_SEMA_PATTERNS_H

#include "gen/core/compiler.h"

RuleExpr compile_root_pattern(Compiler *compiler, const Ast *head, bool guarded, Opcodes *opcodes);
RuleExpr compile_operand_pattern(Compiler *compiler, const Ast *word);
RuleExpr compile_type_pattern(Compiler *compiler, const Ast *ast);

#endif
