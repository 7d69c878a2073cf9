#include "gen/sema/nodes.h"

#include "gen/core/arena.h"
#include "gen/core/diagnostic.h"

RuleExpr attach_children(Compiler *compiler, RuleExpr node, const RuleExpr *children,
                         uint32_t count) {
  if (count > UINT16_MAX) {
    report_error_at(compiler, nullptr, "line %u has a list of more than %d items", node.line,
                    UINT16_MAX);
    return node;
  }
  node.first = count ? compiler->nodes.count : 0;
  node.count = (uint16_t)count;
  for (uint32_t i = 0; i < count; i++)
    PUSH(compiler, compiler->nodes, children[i]);
  return node;
}

RuleExpr create_unary_node(Compiler *compiler, RuleExprKind kind, int sub, RuleExpr child,
                           const Ast *at) {
  return attach_children(compiler, create_leaf(kind, sub, 0, at), &child, 1);
}

uint32_t store_node(Compiler *compiler, RuleExpr node) {
  PUSH(compiler, compiler->nodes, node);
  return compiler->nodes.count - 1;
}

uint32_t add_coverage_point(Compiler *compiler, int kind, uint16_t op, const Token *at) {
  CoveragePoint site = {(uint8_t)kind,     op,       compiler->scope->name,
                        at->source->index, at->line, get_column(at)};
  PUSH(compiler, compiler->sites, site);
  return compiler->sites.count - 1;
}

int find_variable(Compiler *compiler, const char *name) {
  for (int i = compiler->scope->count - 1; i >= 0; i--)
    if (!compiler->scope->variables[i].hidden &&
        is_same_text(compiler->scope->variables[i].name, name))
      return i;
  return -1;
}

int add_variable(Compiler *compiler, const Token *name, RuleType sort) {
  Scope *scope = compiler->scope;
  if (scope->count == MAX_VARIABLES) {
    report_error_at(compiler, name, "more than %d variables; move some of this into a def",
                    MAX_VARIABLES);
    return 0;
  }
  scope->variables[scope->count] = (Variable){.name = name->text, .sort = sort};
  return scope->count++;
}
