/* Building blocks of a compiled rule: nodes, coverage points and variables. */
#ifndef LATHE_GEN_SEMA_NODES_H
#define LATHE_GEN_SEMA_NODES_H

#include "gen/core/compiler.h"

static inline RuleExpr create_leaf(RuleExprKind kind, int sub, int32_t value, const Ast *at) {
  return (RuleExpr){
      .kind = (uint8_t)kind, .sub = (uint8_t)sub, .value = value, .line = at->token->line};
}

RuleExpr attach_children(Compiler *compiler, RuleExpr node, const RuleExpr *children,
                         uint32_t count);
RuleExpr create_unary_node(Compiler *compiler, RuleExprKind kind, int sub, RuleExpr child,
                           const Ast *at);

static inline RuleExpr get_node_child(const Compiler *compiler, RuleExpr node, uint32_t i) {
  return compiler->nodes.items[node.first + i];
}

uint32_t store_node(Compiler *compiler, RuleExpr node);
uint32_t add_coverage_point(Compiler *compiler, int kind, uint16_t op, const Token *at);

/* Returns -1 if there is none. */
int find_variable(Compiler *compiler, const char *name);

int add_variable(Compiler *compiler, const Token *name, RuleType sort);

#endif
