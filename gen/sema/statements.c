#include "gen/sema/statements.h"

#include "gen/core/arena.h"
#include "gen/core/diagnostic.h"
#include "gen/sema/expressions.h"
#include "gen/sema/nodes.h"

static Expr create_compound_expr(Compiler *compiler, RuleExpr node, const ExprVector *children,
                                 RuleType sort) {
  return (Expr){attach_children(compiler, node, children->items, children->count), sort};
}

static RuleExpr compile_assignment_target(Compiler *compiler, const Ast *phrase, RuleType sort) {
  const Ast *word = phrase->first;
  const Ast *name = word->kind == A_INDEX ? word->first : word;
  if (phrase->kind != A_PHRASE || word->next || (name->kind != A_NAME && name->kind != A_VALUE)) {
    const char *hint = get_error_hint(word->token->text);
    report_error_at(compiler, phrase->token, "%s",
                    hint ? hint : "expected a name or name[index] before '='");
    compiler->scope->suppresses_undefined_errors = true;
    return (RuleExpr){0};
  }
  RuleExpr index =
      word == name ? (RuleExpr){0} : compile_expression_as(compiler, word->last, RULE_TYPE_NUMBER);
  if (name->kind == A_VALUE)
    expect_type(compiler, (Expr){.sort = sort}, RULE_TYPE_VALUE, name);
  else if (sort == RULE_TYPE_VALUE)
    report_error_at(compiler, name->token, "a run-time value needs a name with '%%': %%%s",
                    name->token->text);
  sort = name->kind == A_VALUE ? RULE_TYPE_VALUE : word == name ? sort : RULE_TYPE_LIST;

  int slot = find_variable(compiler, name->token->text);
  if (slot < 0)
    slot = add_variable(compiler, name->token, sort);
  Variable *variable = &compiler->scope->variables[slot];
  variable->sort = variable->sort == sort ? sort : RULE_TYPE_ANY;
  variable->constant = variable->pack = false;
  variable->lanes = ELEMENT_UNKNOWN;
  variable->width = 0;
  variable->carried = slot < compiler->scope->region_start;
  if (variable->carried && (name->kind != A_VALUE || word != name))
    report_error_at(compiler, name->token, "only a plain %%value can change at run time");
  else if (variable->carried && variable->untyped)
    report_error_at(compiler, name->token,
                    "a value that changes at run time must start with a type: %s = i32 0",
                    name->token->text);
  RuleExpr node = create_leaf(EXPR_VARIABLE, 0, slot, name);
  return word == name ? node
                      : attach_children(compiler, create_leaf(EXPR_INDEX, 0, 0, word),
                                        (RuleExpr[]){node, index}, 2);
}

static bool is_plain_list(Compiler *compiler, RuleExpr node) {
  for (uint32_t i = 0; i < node.count; i++)
    if (get_node_child(compiler, node, i).kind == EXPR_SPREAD ||
        get_node_child(compiler, node, i).kind == EXPR_COMPREHENSION)
      return false;
  return node.kind == EXPR_LIST;
}

static Expr compile_assignment(Compiler *compiler, const Ast *ast) {
  Expr value = compile_only_item(compiler, ast->last);
  bool several = ast->first->count > 1;
  expect_type(compiler, value, several ? RULE_TYPE_LIST : RULE_TYPE_ANY, ast->last);
  if (several && is_plain_list(compiler, value.node) && value.node.count != ast->first->count)
    report_error_at(compiler, ast->token, "%u names are given a list of %u", ast->first->count,
                    value.node.count);
  ExprVector children = {0};
  PUSH(compiler, children, value.node);
  for (const Ast *phrase = ast->first->first; phrase; phrase = phrase->next) {
    RuleExpr node = compile_assignment_target(
        compiler, phrase, several || value.sort == RULE_TYPE_VOID ? RULE_TYPE_ANY : value.sort);
    if (node.kind == EXPR_VARIABLE && !compiler->scope->variables[node.value].carried)
      compiler->scope->variables[node.value].untyped =
          value.node.kind == EXPR_NUMBER && value.sort == RULE_TYPE_NUMBER;
    PUSH(compiler, children, node);
  }
  return create_compound_expr(compiler, create_leaf(EXPR_ASSIGN, 0, 0, ast), &children,
                              RULE_TYPE_VOID);
}

static void push_statement(Compiler *compiler, ExprVector *children, const Ast *ast) {
  RuleExpr node = compile_statement(compiler, ast).node;
  PUSH(compiler, *children, node);
}

static void push_condition(Compiler *compiler, ExprVector *children, const Ast *items) {
  Expr condition = compile_only_item(compiler, items);
  expect_type(compiler, condition, RULE_TYPE_VALUE, items);
  PUSH(compiler, *children, condition.node);
}

static void hide_variables(Scope *scope, int first) {
  for (int i = first; i < scope->count; i++)
    scope->variables[i].hidden = true;
}

/* What a branch of `when` defines ends with it. The body of a loop always runs, so its values stay.
 */
static Expr compile_region(Compiler *compiler, const Ast *ast) {
  Scope *scope = compiler->scope;
  ExprVector children = {0};
  if (ast->kind == A_WHEN)
    push_condition(compiler, &children, ast->first);
  int outer_start = scope->region_start;
  int start = scope->region_start = scope->count;
  bool carried_outside[MAX_VARIABLES];
  for (int i = 0; i < start; i++) {
    carried_outside[i] = scope->variables[i].carried;
    scope->variables[i].carried = false;
  }
  if (ast->kind == A_WHEN) {
    for (const Ast *arm = ast->first->next; arm; arm = arm->next) {
      push_statement(compiler, &children, arm);
      hide_variables(scope, start);
    }
  } else {
    push_statement(compiler, &children, ast->first);
    push_condition(compiler, &children, ast->last);
  }
  for (int i = 0; i < start; i++) {
    if (scope->variables[i].carried)
      PUSH(compiler, children, create_leaf(EXPR_VARIABLE, 0, i, ast));
    scope->variables[i].carried |= carried_outside[i];
  }
  scope->region_start = outer_start;
  return create_compound_expr(compiler,
                              create_leaf(ast->kind == A_WHEN ? EXPR_WHEN : EXPR_LOOP, 0, 0, ast),
                              &children, RULE_TYPE_VOID);
}

static Expr compile_block(Compiler *compiler, const Ast *ast) {
  ExprVector children = {0};
  Expr last = {.sort = RULE_TYPE_VOID};
  for (const Ast *child = ast->first; child; child = child->next) {
    last = compile_statement(compiler, child);
    PUSH(compiler, children, last.node);
  }
  return create_compound_expr(compiler, create_leaf(EXPR_BLOCK, 0, 0, ast), &children, last.sort);
}

static Expr compile_for(Compiler *compiler, const Ast *ast) {
  /* A later iteration may read what the body assigns further down. */
  for (int i = 0; i < compiler->scope->count; i++) {
    compiler->scope->variables[i].lanes = ELEMENT_UNKNOWN;
    compiler->scope->variables[i].width = 0;
  }
  ExprVector children = {0};
  RuleExpr node = compile_range(compiler, ast->first, EXPR_FOR, &children);
  push_statement(compiler, &children, ast->last);
  compiler->scope->variables[node.value].hidden = true;
  return create_compound_expr(compiler, node, &children, RULE_TYPE_VOID);
}

Expr compile_statement(Compiler *compiler, const Ast *ast) {
  switch (ast->kind) {
  case A_BLOCK:
  case A_NOTHING: return compile_block(compiler, ast);
  case A_ASSIGN: return compile_assignment(compiler, ast);
  case A_IF: return compile_conditional(compiler, ast, compile_statement);
  case A_FOR: return compile_for(compiler, ast);
  case A_WHEN:
  case A_LOOP: return compile_region(compiler, ast);
  default: return compile_only_item(compiler, ast);
  }
}
