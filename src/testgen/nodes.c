/* Questions about a compiled rule's nodes. */
#include "src/testgen/search.h"

typedef struct {
  const Tables *tables;
  NodeVisit visit;
  void *data;
  Map entered;
} Traversal;

static bool visit_expr(Traversal *traversal, const RuleExpr *expr) {
  if (traversal->visit(traversal->data, expr))
    return true;
  for (uint32_t i = 0; i < expr->count; i++)
    if (visit_expr(traversal, &traversal->tables->nodes[expr->first + i]))
      return true;
  const Rule *definition =
      expr->kind == EXPR_CALL ? &traversal->tables->definitions[expr->value] : nullptr;
  if (!definition || map_get(&traversal->entered, definition))
    return false;
  map_put(&traversal->entered, definition, traversal);
  return visit_expr(traversal, &traversal->tables->nodes[definition->body]);
}

bool traverse_expr(const Tables *tables, const RuleExpr *expr, NodeVisit visit, void *data) {
  Traversal traversal = {tables, visit, data, {0}};
  bool stopped = visit_expr(&traversal, expr);
  map_free(&traversal.entered);
  return stopped;
}

static bool traverse_rule(const Tables *tables, const Rule *rule, NodeVisit visit, void *data) {
  const uint32_t roots[] = {rule->pattern, rule->guard, rule->body};
  for (size_t i = 0; i < COUNT_OF(roots); i++)
    if (roots[i] && traverse_expr(tables, &tables->nodes[roots[i]], visit, data))
      return true;
  return false;
}

static bool is_like(void *data, const RuleExpr *expr) {
  const RuleExpr *expected = data;
  return expr->kind == expected->kind &&
         (expr->kind == EXPR_BUILTIN ? expr->sub : expr->value) == expected->value;
}

bool contains_expr(const Tables *tables, const Rule *rule, RuleExprKind kind, int32_t which) {
  return traverse_rule(tables, rule, is_like, &(RuleExpr){.kind = (uint8_t)kind, .value = which});
}

static bool binds_constant(void *data, const RuleExpr *expr) {
  const Tables *tables = data;
  return expr->kind == PATTERN_CONSTANT && tables->nodes[expr->first].kind == PATTERN_BIND;
}

bool has_constant_binding(const Tables *tables, const Rule *rule) {
  return traverse_rule(tables, rule, binds_constant, (void *)tables);
}

typedef struct {
  unsigned operations;
  uint8_t uses[UINT8_MAX + 1];
} Names;

static bool is_refutable(void *data, const RuleExpr *expr) {
  Names *names = data;
  switch (expr->kind) {
  case PATTERN_OP: return names->operations++;
  case PATTERN_BIND: return names->uses[expr->value]++;
  case PATTERN_ANY:
  case PATTERN_AND:
  case PATTERN_REST:
  case PATTERN_OPCODE:
  case PATTERN_PREDICATE:
  case PATTERN_ACCESSED:
  case PATTERN_MASK:
  case PATTERN_TYPE: return false;
  default: return true;
  }
}

bool is_irrefutable_rule(const Tables *tables, const Rule *rule) {
  return !rule->guard &&
         !traverse_expr(tables, &tables->nodes[rule->pattern], is_refutable, &(Names){0});
}

static bool add_literal(void *data, const RuleExpr *expr) {
  Nodes *literals = data;
  if (expr->kind == EXPR_NUMBER || expr->kind == EXPR_BIGINT)
    APPEND(*literals, expr);
  return false;
}

void collect_literals(const Tables *tables, const Rule *rule, Nodes *literals) {
  traverse_rule(tables, rule, add_literal, literals);
}

static bool is_dynamic(void *data, const RuleExpr *expr) {
  (void)data;
  switch (expr->kind) {
  case EXPR_BUILTIN:
    return expr->sub == BUILTIN_STACK || expr->sub == BUILTIN_DENORMAL_MODE ||
           expr->sub >= BUILTIN_WITH;
  case EXPR_INDEX:
  case EXPR_FRAGMENT:
  case EXPR_LANE:
  case EXPR_FIELD:
  case EXPR_VIEW:
  case EXPR_KNOWN:
  case EXPR_TEXT:
  case EXPR_TYPED:
  case EXPR_EMIT:
  case EXPR_WHEN:
  case EXPR_LOOP: return true;
  default: return false;
  }
}

bool is_static_expr(const Tables *tables, const RuleExpr *expr) {
  return !traverse_expr(tables, expr, is_dynamic, nullptr);
}

const RuleExpr *find_guard_requirement(const Tables *tables, const RuleExpr *guard, int32_t slot) {
  const RuleExpr *sides = &tables->nodes[guard->first];
  if (guard->kind == EXPR_AND) {
    const RuleExpr *left = find_guard_requirement(tables, sides, slot);
    return left ? left : find_guard_requirement(tables, sides + 1, slot);
  }
  for (int i = 0; guard->kind == EXPR_BINARY && guard->sub == OPERATOR_EQ && i < 2; i++)
    if (sides[i].kind == EXPR_VARIABLE && sides[i].value == slot &&
        is_static_expr(tables, &sides[1 - i]))
      return &sides[1 - i];
  return nullptr;
}
