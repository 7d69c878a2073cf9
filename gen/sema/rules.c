#include "gen/sema/rules.h"

#include <stdlib.h>

#include "gen/core/arena.h"
#include "gen/core/diagnostic.h"
#include "gen/sema/declarations.h"
#include "gen/sema/expressions.h"
#include "gen/sema/nodes.h"
#include "gen/sema/patterns.h"
#include "gen/sema/signatures.h"
#include "gen/sema/statements.h"

enum { LOWER_ORDER = 1 << 30 };

static const struct {
  const char *name;
  unsigned bit;
} kinds[] = {
#define X(id, name, bit) {name, bit},
    RULE_KINDS(X)
#undef X
};

Rule create_rule(const char *name, const Token *token) {
  return (Rule){
      .name = name, .file = token->source->index, .line = token->line, .column = get_column(token)};
}

/* An unnamed rule is named after its source location. */
const char *format_location(Compiler *compiler, const Token *token) {
  const char *slash = strrchr(token->source->path, '/');
  return format_text(compiler, "%s:%u", slash ? slash + 1 : token->source->path, token->line);
}

void compile_definition(Compiler *compiler, uint32_t index) {
  const Ast *ast = compiler->defs.items[index].ast;
  Scope *outer = compiler->scope;
  Variable variables[MAX_VARIABLES];
  Scope scope = {.variables = variables, .name = ast->first->token->text, .is_definition = true};
  compiler->scope = &scope;
  compiler->defs.items[index].state = DEF_COMPILING;
  compiler->def_depth++;
  declare_parameters(compiler, ast->first);
  Rule rule = create_rule(scope.name, ast->token);
  rule.parameters = (uint8_t)scope.count;
  rule.helper = is_same_text(ast->token->text, "helper");
  Expr body = compile_statement(compiler, ast->last);
  if (rule.helper)
    expect_type(compiler, body, RULE_TYPE_VALUE, ast->first);
  rule.body = store_node(compiler, body.node);
  rule.variables = (uint8_t)scope.count;
  compiler->definitions.items[index] = rule;
  compiler->defs.items[index] =
      (Definition){ast, DEF_DONE, rule.helper ? RULE_TYPE_VALUE : body.sort};
  compiler->def_depth--;
  compiler->scope = outer;
}

static unsigned parse_rule_kinds(Compiler *compiler, const Token *token) {
  unsigned bits = 0;
  for (const char *word = token->text;; word++) {
    size_t length = strcspn(word, "|");
    unsigned bit = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
      if (strlen(kinds[i].name) == length && !memcmp(kinds[i].name, word, length))
        bit = kinds[i].bit;
    if (bits && (!bit || (bits | bit) & ~KIND_TYPE_ACTIONS)) {
      report_error_at(compiler, token,
                      "only promote, expand, soften, split and unpack can share a rule");
      return bits;
    }
    bits |= bit;
    word += length;
    if (!*word)
      return bits;
  }
}

/* `view NAME OPERAND` matches a made-up operation with that one operand. */
static RuleExpr compile_view_pattern(Compiler *compiler, const Ast *head, Opcodes *opcodes) {
  const Ast *name = head->kind == A_ITEMS && head->count == 1 ? head->first->first : nullptr;
  if (!name || name->kind != A_NAME || !name->next) {
    report_error_at(compiler, head->token, "expected the view's name and one operand");
    return (RuleExpr){0};
  }
  RuleExpr operand = compile_operand_pattern(compiler, name->next);
  uint16_t view = (uint16_t)find_view(compiler, name->token, true);
  PUSH(compiler, *opcodes, view);
  RuleExpr op = create_leaf(PATTERN_OP, 0, (int32_t)compiler->sets.count, head);
  PUSH(compiler, compiler->sets, 1);
  PUSH(compiler, compiler->sets, view);
  return create_unary_node(compiler, PATTERN_AND, 0, attach_children(compiler, op, &operand, 1),
                           head);
}

static void add_candidates(Compiler *compiler, const Opcodes *opcodes, const Token *at) {
  unsigned bits = compiler->scope->kinds;
  Phase phase = bits & KIND_FOLD                      ? PHASE_FOLD
                : bits & KIND_FORBID                  ? PHASE_FORBID
                : bits & (KIND_COMBINE | KIND_SHRINK) ? PHASE_COMBINE
                                                      : PHASE_LEGALIZE;
  for (uint32_t i = 0; i < opcodes->count; i++) {
    uint16_t op = opcodes->items[i];
    if ((op == OP_PHI || op == OP_CALL) && phase != PHASE_COMBINE)
      report_error_at(compiler, at,
                      "the engine legalizes '%s' itself; only combine rules can match it",
                      compiler->operations.items[op].name);
    uint32_t site = add_coverage_point(compiler, COVERAGE_RULE, op, at);
    for (unsigned swaps = 0; swaps < 1U << compiler->scope->swaps; swaps++) {
      uint32_t order = compiler->candidates.count + (bits == KIND_LOWER ? LOWER_ORDER : 0);
      RuleCandidate entry = {order, compiler->rules.count, site, (uint16_t)bits, (uint8_t)swaps};
      PUSH(compiler, compiler->candidates, ((Candidate){op, phase, entry}));
    }
  }
}

/* Whether a body that gives `sort` suits `op`. A call or an undeclared intrinsic may be void. */
static bool is_valid_result_type(Compiler *compiler, int op, RuleType sort) {
  const Operation *operation = &compiler->operations.items[op];
  if (op == OP_CALL || operation->traits & TRAIT_UNDECLARED)
    return true;
  return operation->results || operation->traits & TRAIT_VIEW ? sort != RULE_TYPE_VOID
                                                              : sort != RULE_TYPE_VALUE;
}

static RuleExpr compile_rule_body(Compiler *compiler, const Ast *ast, const Opcodes *opcodes) {
  Expr body = compile_statement(compiler, ast);
  const Ast *last = ast->kind == A_BLOCK && ast->last ? ast->last : ast;
  if (body.sort != RULE_TYPE_VOID)
    expect_type(compiler, body, RULE_TYPE_VALUE, last);
  for (uint32_t i = 0; i < opcodes->count; i++) {
    int op = opcodes->items[i];
    if (body.sort == RULE_TYPE_VALUE && !is_valid_result_type(compiler, op, body.sort))
      report_error_at(compiler, last->token, "'%s' has no result, but this gives one",
                      compiler->operations.items[op].name);
    else if (!is_valid_result_type(compiler, op, body.sort))
      expect_type(compiler, body, RULE_TYPE_VALUE, last);
    else if (compiler->scope->kinds & (KIND_COMBINE | KIND_SHRINK | KIND_FOLD))
      check_element_kind(compiler, op, -1, body.node, last);
  }
  return body.node;
}

void compile_rule(Compiler *compiler, const Ast *ast, const Ast *head) {
  const Ast *label = ast->first;
  const Ast *guard = label->next->next;
  Variable variables[MAX_VARIABLES];
  Scope scope = {.variables = variables, .kinds = parse_rule_kinds(compiler, ast->token)};
  scope.name = label->kind == A_NAME ? label->token->text : format_location(compiler, ast->token);
  compiler->scope = &scope;
  Rule rule = create_rule(scope.name, ast->token);
  rule.kinds = (uint16_t)scope.kinds;
  bool guarded = guard->kind != A_NOTHING;
  Opcodes opcodes = {0};
  unsigned errors = compiler->errors;
  scope.in_pattern = true;
  rule.pattern = store_node(
      compiler, scope.kinds == KIND_VIEW ? compile_view_pattern(compiler, head, &opcodes)
                                         : compile_root_pattern(compiler, head, guarded, &opcodes));
  scope.in_pattern = false;
  rule.names_set = scope.names_set;
  scope.matched = &opcodes;
  scope.suppresses_undefined_errors = errors != compiler->errors;
  add_candidates(compiler, &opcodes, ast->token);
  if (guarded)
    rule.guard = store_node(compiler, compile_expression_as(compiler, guard, RULE_TYPE_NUMBER));
  if (guard->next)
    rule.body = store_node(compiler, compile_rule_body(compiler, guard->next, &opcodes));
  rule.variables = (uint8_t)scope.count;
  PUSH(compiler, compiler->rules, rule);
  compiler->scope = nullptr;
}
