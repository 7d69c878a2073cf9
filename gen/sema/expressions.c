#include "gen/sema/expressions.h"

#include <ctype.h>

#include "gen/core/arena.h"
#include "gen/core/diagnostic.h"
#include "gen/core/keywords.h"
#include "gen/sema/declarations.h"
#include "gen/sema/definitions.h"
#include "gen/sema/literals.h"
#include "gen/sema/nodes.h"
#include "gen/sema/signatures.h"

enum { MAX_RULE_WIDTH = 32768 };

static const struct {
  const char *name, *arguments;
  RuleType result;
} builtins[] = {
#define X(id, name, arguments, result) {name, arguments, (RuleType)(result)},
    BUILTINS(X)
#undef X
};

static const char *const operators[] = {
#define X(id, text) text,
    OPERATORS(X)
#undef X
};

static const char *get_type_name(RuleType sort) {
  switch (sort) {
  case RULE_TYPE_NUMBER: return "a number";
  case RULE_TYPE_TYPE: return "a type";
  case RULE_TYPE_VALUE: return "a run-time value";
  case RULE_TYPE_LIST: return "a list";
  case RULE_TYPE_OPCODE: return "an opcode";
  case RULE_TYPE_PREDICATE: return "a predicate";
  default: return "nothing";
  }
}

/* A number or a list can become a value, and a %name may hold a list of values. */
void expect_type(Compiler *compiler, Expr expr, RuleType sort, const Ast *at) {
  RuleType has = expr.sort;
  if (has == sort || has == RULE_TYPE_ANY || (sort == RULE_TYPE_ANY && has != RULE_TYPE_VOID) ||
      (sort == RULE_TYPE_VALUE && (has == RULE_TYPE_NUMBER || has == RULE_TYPE_LIST)) ||
      (sort == RULE_TYPE_LIST && has == RULE_TYPE_VALUE))
    return;
  const char *hint = "";
  if (sort == RULE_TYPE_NUMBER && has == RULE_TYPE_VALUE)
    hint = "; compute on it with an instruction, or match a constant with a capital name";
  else if (at->kind == A_IF)
    hint = "; each arm must give one, and so there must be an 'else'";
  else if (at->kind == A_ASSIGN)
    hint = "; a block's last line is its result";
  report_error_at(compiler, at->token, "expected %s, found %s%s",
                  sort == RULE_TYPE_ANY ? "a result" : get_type_name(sort), get_type_name(has),
                  hint);
}

RuleExpr compile_expression_as(Compiler *compiler, const Ast *ast, RuleType sort) {
  Expr expr = compile_expression(compiler, ast);
  expect_type(compiler, expr, sort, ast);
  return expr.node;
}

static Expr create_typed_leaf(RuleExprKind kind, int sub, int32_t value, RuleType sort,
                              const Ast *at) {
  return (Expr){create_leaf(kind, sub, value, at), sort};
}

static Expr create_error_expr(const Ast *at) {
  return create_typed_leaf(EXPR_NUMBER, 0, 0, RULE_TYPE_ANY, at);
}

static Expr create_binary_expr(Compiler *compiler, RuleExprKind kind, int sub, RuleExpr a,
                               RuleExpr b, RuleType sort, const Ast *at) {
  return (Expr){attach_children(compiler, create_leaf(kind, sub, 0, at), (RuleExpr[]){a, b}, 2),
                sort};
}

static Expr report_undefined_name(Compiler *compiler, const Ast *ast) {
  Suggestion suggestion = {.word = ast->token->text};
  for (int i = 0; i < compiler->scope->count; i++)
    if (!compiler->scope->variables[i].hidden)
      add_suggestion_candidate(&suggestion, compiler->scope->variables[i].name);
  if (ast->kind == A_NAME) {
    for (uint32_t i = 0; i < compiler->options.count; i++)
      add_suggestion_candidate(&suggestion, compiler->options.items[i].name);
    suggest_values(&suggestion);
    suggest_flags(&suggestion);
    suggest_opcodes(compiler, &suggestion);
  }
  const char *text = ast->token->text;
  bool is_function = false;
  for (size_t i = 0; i < COUNT_OF(builtins); i++)
    is_function |= is_same_text(text, builtins[i].name);
  if (is_function)
    report_error_at(compiler, ast->token, "'%s' is a function; write %s(...), with no space", text,
                    text);
  else if (is_same_text(text, compiler->scope->name) && !compiler->scope->is_definition)
    report_error_at(compiler, ast->token,
                    "'%s' is this rule's label; to bind it, put no space after ':'", text);
  else if (compiler->scope->in_pattern && ast->kind == A_NAME && !suggestion.best &&
           !get_error_hint(text))
    report_error_at(compiler, ast->token,
                    "unknown name '%s'; a pattern binds %%values, and constants or types "
                    "whose names start with a capital",
                    text);
  else
    report_unknown_name(compiler, ast->token, ast->kind == A_VALUE ? "value" : "name", &suggestion);
  /* Once is enough. */
  if (compiler->scope->count < MAX_VARIABLES)
    add_variable(compiler, ast->token, RULE_TYPE_ANY);
  return create_error_expr(ast);
}

static Expr compile_match_name(Compiler *compiler, int name, const Ast *ast) {
  bool of_type = name == CONTEXT_W || name == CONTEXT_N || name == CONTEXT_BIG_ENDIAN;
  if (compiler->scope->is_row && !of_type)
    report_error_at(compiler, ast->token, "'%s' has no meaning in a table row", ast->token->text);
  if (compiler->scope->is_definition && name <= CONTEXT_R)
    report_error_at(compiler, ast->token, "'%s' is not known inside a def; pass it as an argument",
                    ast->token->text);
  return create_typed_leaf(EXPR_CONTEXT, name, 0,
                           name == CONTEXT_R ? RULE_TYPE_TYPE : RULE_TYPE_NUMBER, ast);
}

static Expr compile_name(Compiler *compiler, const Ast *ast, const char *text) {
  int found = find_variable(compiler, text);
  if (found >= 0) {
    const Variable *variable = &compiler->scope->variables[found];
    return create_typed_leaf(EXPR_VARIABLE, 0, variable->element ? variable->element : found,
                             variable->sort, ast);
  }
  if (ast->kind == A_VALUE)
    return report_undefined_name(compiler, ast);
  if (is_same_text(text, "true") || is_same_text(text, "false"))
    return create_typed_leaf(EXPR_BOOL, 0, is_same_text(text, "true"), RULE_TYPE_NUMBER, ast);
  if (is_same_text(text, "poison") || is_same_text(text, "undef"))
    return create_typed_leaf(EXPR_POISON, is_same_text(text, "undef"), 0, RULE_TYPE_VALUE, ast);
  if (is_same_text(text, "keep"))
    return create_typed_leaf(EXPR_KEEP, 0, 0, RULE_TYPE_ANY, ast);
  if (is_same_text(text, "ptr"))
    return create_typed_leaf(EXPR_PTR, 0, 0, RULE_TYPE_TYPE, ast);
  if ((found = parse_format(text)) >= 0)
    return create_typed_leaf(EXPR_FORMAT, found, 0, RULE_TYPE_TYPE, ast);
  if ((found = parse_match_name(text)) >= 0)
    return compile_match_name(compiler, found, ast);
  if ((found = parse_width(text)) > 0 || (text[0] == 'i' && isupper((unsigned char)text[1]))) {
    Expr width = found > 0 ? create_typed_leaf(EXPR_NUMBER, 0, found, RULE_TYPE_NUMBER, ast)
                           : compile_name(compiler, ast, text + 1);
    expect_type(compiler, width, RULE_TYPE_NUMBER, ast);
    if (found > MAX_RULE_WIDTH)
      report_error_at(compiler, ast->token, "an integer in a rule has at most %d bits",
                      MAX_RULE_WIDTH);
    return (Expr){create_unary_node(compiler, EXPR_BUILTIN, BUILTIN_INT, width.node, ast),
                  RULE_TYPE_TYPE};
  }
  if ((found = find_option(compiler, text)) >= 0)
    return create_typed_leaf(EXPR_OPTION, 0, found, RULE_TYPE_NUMBER, ast);
  if ((found = find_operation(compiler, ast->token)))
    return create_typed_leaf(EXPR_OPCODE, 0, found, RULE_TYPE_OPCODE, ast);
  return report_undefined_name(compiler, ast);
}

static Expr compile_unary(Compiler *compiler, const Ast *ast) {
  char sign = ast->token->text[0];
  if (sign == '-' && ast->first->kind == A_FLOAT)
    return compile_float_literal(compiler, ast->first, true);
  RuleExpr operand = compile_expression_as(compiler, ast->first, RULE_TYPE_NUMBER);
  if (sign == '!')
    return (Expr){create_unary_node(compiler, EXPR_NOT, 0, operand, ast), RULE_TYPE_NUMBER};
  if (sign == '-' && operand.kind == EXPR_NUMBER)
    return create_typed_leaf(EXPR_NUMBER, 0, -operand.value, RULE_TYPE_NUMBER, ast);
  RuleExpr from = create_leaf(EXPR_NUMBER, 0, sign == '-' ? 0 : -1, ast);
  return create_binary_expr(compiler, EXPR_BINARY, OPERATOR_SUB, from, operand, RULE_TYPE_NUMBER,
                            ast);
}

static Expr compile_binary(Compiler *compiler, const Ast *ast) {
  int operator = find_word(ast->token->text, operators, COUNT_OF(operators));
  Expr left = compile_expression(compiler, ast->first);
  Expr right = compile_expression(compiler, ast->last);
  bool any_sort = operator == OPERATOR_EQ || operator == OPERATOR_NE;
  if (!any_sort || left.sort == RULE_TYPE_NUMBER || right.sort == RULE_TYPE_NUMBER) {
    expect_type(compiler, left, RULE_TYPE_NUMBER, ast->first);
    expect_type(compiler, right, RULE_TYPE_NUMBER, ast->last);
  } else {
    expect_type(compiler, right, left.sort, ast->last);
  }
  if ((operator == OPERATOR_DIV || operator == OPERATOR_MOD) && right.node.kind == EXPR_NUMBER &&
      !right.node.value && right.sort == RULE_TYPE_NUMBER)
    report_error_at(compiler, ast->token, "this divides by zero");
  if (operator < 0)
    return create_binary_expr(compiler, is_same_text(ast->token->text, "&&") ? EXPR_AND : EXPR_OR,
                              0, left.node, right.node, RULE_TYPE_NUMBER, ast);
  if (operator >= OPERATOR_LT && left.node.kind == EXPR_VARIABLE &&
      compiler->scope->variables[left.node.value].constant && right.node.kind == EXPR_NUMBER &&
      right.node.value < (operator == OPERATOR_LT || operator == OPERATOR_GE))
    report_error_at(compiler, ast->first->token, "a constant is read as unsigned; write signed(%s)",
                    ast->first->token->text);
  return create_binary_expr(compiler, EXPR_BINARY, operator, left.node, right.node,
                            RULE_TYPE_NUMBER, ast);
}

Expr compile_conditional(Compiler *compiler, const Ast *ast, Expr (*arm)(Compiler *, const Ast *)) {
  Expr test = compile_expression(compiler, ast->first);
  if (test.sort == RULE_TYPE_VALUE)
    report_error_at(compiler, ast->first->token,
                    "this is known only at run time; use 'select' or 'when'");
  expect_type(compiler, test, RULE_TYPE_NUMBER, ast->first);
  RuleExpr condition = test.node;
  const Ast *then = ast->first->next;
  int32_t site = (int32_t)add_coverage_point(compiler, COVERAGE_THEN, 0, then->token);
  add_coverage_point(compiler, COVERAGE_ELSE, 0,
                     ast->last->kind == A_NOTHING ? ast->token : ast->last->token);
  Expr a = arm(compiler, then);
  Expr b = arm(compiler, ast->last);
  RuleExpr node = attach_children(compiler, create_leaf(EXPR_CONDITIONAL, 0, site, ast),
                                  (RuleExpr[]){condition, a.node, b.node}, 3);
  if (a.sort == RULE_TYPE_VOID || b.sort == RULE_TYPE_VOID)
    return (Expr){node, RULE_TYPE_VOID};
  return (Expr){node, a.sort == b.sort ? a.sort : RULE_TYPE_ANY};
}

static Expr compile_field(Compiler *compiler, const Ast *ast) {
  static const char *const fields[] = {
      [FIELD_ANY] = "any", [FIELD_BITS] = "bits", [FIELD_LANES] = "lanes", [FIELD_PARTS] = "parts"};
  RuleExpr value = compile_expression_as(compiler, ast->first, RULE_TYPE_VALUE);
  int index = find_word(ast->token->text, fields, COUNT_OF(fields));
  if (index >= 0)
    return (Expr){create_unary_node(compiler, EXPR_FIELD, index, value, ast),
                  index < FIELD_LANES ? RULE_TYPE_VALUE : RULE_TYPE_LIST};
  if (is_same_text(ast->token->text, "lane")) {
    report_error_at(compiler, ast->token, "write .lane[k] for one lane, or .lanes for all");
    return create_error_expr(ast);
  }
  RuleExpr view = create_leaf(EXPR_VIEW, 0, find_view(compiler, ast->token, true), ast);
  return (Expr){attach_children(compiler, view, &value, 1), RULE_TYPE_VALUE};
}

static Expr compile_index(Compiler *compiler, const Ast *ast) {
  bool lane = ast->first->kind == A_FIELD && is_same_text(ast->first->token->text, "lane");
  Expr base = compile_expression(compiler, lane ? ast->first->first : ast->first);
  expect_type(compiler, base, lane ? RULE_TYPE_VALUE : RULE_TYPE_LIST, ast->first);
  RuleExprKind kind = lane                                   ? EXPR_LANE
                      : compiler->scope->kinds == KIND_SPLIT ? EXPR_FRAGMENT
                                                             : EXPR_INDEX;
  return create_binary_expr(compiler, kind, 0, base.node,
                            compile_expression_as(compiler, ast->last, RULE_TYPE_NUMBER),
                            base.sort == RULE_TYPE_VALUE ? RULE_TYPE_VALUE : RULE_TYPE_ANY, ast);
}

/* Starts an EXPR_COMPREHENSION or EXPR_FOR: adds its source to `children` and brings its variable
 * into scope. */
RuleExpr compile_range(Compiler *compiler, const Ast *range, RuleExprKind kind,
                       ExprVector *children) {
  bool counted = is_same_text(range->token->text, "<");
  if (!counted && range->last->kind == A_NUMBER)
    report_error_at(compiler, range->token, "'in' takes a list; to count, write '<'");
  RuleExpr source =
      compile_expression_as(compiler, range->last, counted ? RULE_TYPE_NUMBER : RULE_TYPE_LIST);
  PUSH(compiler, *children, source);
  bool is_value = range->first->kind == A_VALUE;
  if (counted && is_value)
    report_error_at(compiler, range->first->token, "a counter is a number; name it without '%%'");
  RuleType sort = counted ? RULE_TYPE_NUMBER : is_value ? RULE_TYPE_VALUE : RULE_TYPE_ANY;
  return create_leaf(kind, counted, add_variable(compiler, range->first->token, sort), range);
}

static Expr compile_comprehension(Compiler *compiler, const Ast *ast) {
  ExprVector children = {0};
  RuleExpr each = compile_range(compiler, ast->first->next, EXPR_COMPREHENSION, &children);
  const Ast *cursor = ast->first->first;
  Expr item = compile_next_item(compiler, &cursor);
  expect_type(compiler, item, RULE_TYPE_ANY, ast->first);
  if (cursor)
    report_error_at(compiler, cursor->token, "expected 'for': this list repeats one item");
  PUSH(compiler, children, item.node);
  if (ast->last->kind != A_NOTHING) {
    RuleExpr filter = compile_expression_as(compiler, ast->last, RULE_TYPE_NUMBER);
    PUSH(compiler, children, filter);
  }
  compiler->scope->variables[each.value].hidden = true;
  return (Expr){create_unary_node(compiler, EXPR_LIST, 0,
                                  attach_children(compiler, each, children.items, children.count),
                                  ast),
                RULE_TYPE_LIST};
}

static int find_pack(Compiler *compiler, const Ast *ast) {
  int found = ast->kind == A_VALUE ? find_variable(compiler, ast->token->text) : -1;
  if (found >= 0 && compiler->scope->variables[found].pack &&
      !compiler->scope->variables[found].element)
    return found;
  found = -1;
  for (const Ast *child = ast->first; child && found < 0; child = child->next)
    found = find_pack(compiler, child);
  return found;
}

/* `X...` repeats X for each operand of a pack that it names; otherwise X is a list to splice. */
RuleExpr compile_spread(Compiler *compiler, const Ast *ast) {
  int pack = find_pack(compiler, ast->first);
  if (pack < 0)
    return create_unary_node(compiler, EXPR_SPREAD, 0,
                             compile_expression_as(compiler, ast->first, RULE_TYPE_LIST), ast);
  int element = add_variable(compiler, ast->token, RULE_TYPE_VALUE);
  compiler->scope->variables[element].hidden = true;
  compiler->scope->variables[pack].element = element;
  RuleExpr children[] = {create_leaf(EXPR_VARIABLE, 0, pack, ast),
                         compile_expression_as(compiler, ast->first, RULE_TYPE_VALUE)};
  compiler->scope->variables[pack].element = 0;
  return attach_children(compiler, create_leaf(EXPR_COMPREHENSION, 0, element, ast), children, 2);
}

static Expr compile_list(Compiler *compiler, const Ast *ast) {
  ExprVector items = {0};
  for (const Ast *cursor = ast->first; cursor;) {
    const Ast *at = cursor;
    Expr item = compile_next_item(compiler, &cursor);
    expect_type(compiler, item, RULE_TYPE_ANY, at);
    PUSH(compiler, items, item.node);
  }
  return (Expr){
      attach_children(compiler, create_leaf(EXPR_LIST, 0, 0, ast), items.items, items.count),
      RULE_TYPE_LIST};
}

static RuleType get_parameter_type(const Ast *parameter) {
  if (parameter->kind == A_VALUE)
    return RULE_TYPE_VALUE;
  return strncmp(parameter->token->text, "OP", 2) == 0 ? RULE_TYPE_OPCODE : RULE_TYPE_ANY;
}

void declare_parameters(Compiler *compiler, const Ast *call) {
  for (const Ast *phrase = call->first; phrase; phrase = phrase->next) {
    const Ast *word = phrase->first;
    if (phrase->kind != A_PHRASE || word->next || (word->kind != A_NAME && word->kind != A_VALUE))
      report_error_at(compiler, phrase->token, "expected the name of a parameter");
    else if (find_variable(compiler, word->token->text) >= 0)
      report_error_at(compiler, word->token, "'%s' names two parameters", word->token->text);
    add_variable(compiler, word->token, get_parameter_type(word));
  }
}

/* Compiles the arguments of a call against `sorts`, one letter each. */
static RuleExpr compile_arguments(Compiler *compiler, const Ast *ast, RuleExpr node,
                                  const char *sorts) {
  ExprVector actual = {0};
  size_t expected = strlen(sorts);
  for (const Ast *cursor = ast->first; cursor;) {
    const Ast *at = cursor;
    Expr argument = compile_single_item(compiler, &cursor);
    RuleType sort = actual.count < expected ? (RuleType)sorts[actual.count] : RULE_TYPE_ANY;
    bool stands_for_type =
        node.kind == EXPR_BUILTIN && sort == RULE_TYPE_TYPE && argument.sort == RULE_TYPE_VALUE;
    expect_type(compiler, argument, stands_for_type ? RULE_TYPE_VALUE : sort, at);
    PUSH(compiler, actual, argument.node);
  }
  if (actual.count != expected)
    report_error_at(compiler, ast->token, "'%s' takes %zu argument%s, not %u", ast->token->text,
                    expected, expected == 1 ? "" : "s", actual.count);
  return attach_children(compiler, node, actual.items, actual.count);
}

static Expr compile_definition_call(Compiler *compiler, const Ast *ast, int index) {
  const Ast *parameters = compiler->defs.items[index].ast->first;
  char *sorts = allocate_bytes(compiler, parameters->count + 1);
  size_t count = 0;
  for (const Ast *phrase = parameters->first; phrase; phrase = phrase->next)
    sorts[count++] = (char)get_parameter_type(phrase->first);
  return (Expr){compile_arguments(compiler, ast, create_leaf(EXPR_CALL, 0, index, ast), sorts),
                compiler->defs.items[index].sort};
}

static Expr compile_known(Compiler *compiler, const Ast *ast) {
  RuleExpr call = compile_arguments(compiler, ast, create_leaf(EXPR_KNOWN, 0, 0, ast), "v");
  RuleExpr view = call.count ? compiler->nodes.items[call.first] : call;
  if (view.kind != EXPR_VIEW)
    report_error_at(compiler, ast->token, "'known' takes a view, such as known(%%a.zext)");
  view.kind = EXPR_KNOWN;
  return (Expr){view, RULE_TYPE_NUMBER};
}

static Expr compile_call(Compiler *compiler, const Ast *ast) {
  const char *callee = ast->token->text;
  if (names_opcode(compiler, ast))
    return compile_instruction_call(compiler, ast, &(const Ast *){nullptr});
  int index = find_definition(compiler, ast->token);
  if (index >= 0)
    return compile_definition_call(compiler, ast, index);
  if (is_same_text(callee, "erase") && !compiler->scope->is_definition &&
      !(compiler->scope->kinds & (KIND_COMBINE | KIND_SHRINK)))
    report_error_at(compiler, ast->token, "only a combine rule can erase stores");
  if (is_same_text(callee, "known"))
    return compile_known(compiler, ast);
  for (size_t i = 0; i < COUNT_OF(builtins); i++)
    if (is_same_text(callee, builtins[i].name))
      return (Expr){compile_arguments(compiler, ast, create_leaf(EXPR_BUILTIN, (int)i, 0, ast),
                                      builtins[i].arguments),
                    builtins[i].result};
  Suggestion suggestion = {.word = callee};
  suggest_definitions(compiler, ast->token, &suggestion);
  for (size_t i = 0; i < COUNT_OF(builtins); i++)
    add_suggestion_candidate(&suggestion, builtins[i].name);
  suggest_opcodes(compiler, &suggestion);
  report_unknown_name(compiler, ast->token, "function", &suggestion);
  return create_error_expr(ast);
}

Expr compile_expression(Compiler *compiler, const Ast *ast) {
  switch (ast->kind) {
  case A_NAME:
  case A_VALUE:
  case A_INTRINSIC: return compile_name(compiler, ast, ast->token->text);
  case A_NUMBER: return compile_number_literal(compiler, ast);
  case A_FLOAT: return compile_float_literal(compiler, ast, false);
  case A_UNARY: return compile_unary(compiler, ast);
  case A_BINARY: return compile_binary(compiler, ast);
  case A_CHOICE: return compile_conditional(compiler, ast, compile_expression);
  case A_FIELD: return compile_field(compiler, ast);
  case A_INDEX: return compile_index(compiler, ast);
  case A_CALL: return compile_call(compiler, ast);
  case A_LIST: return compile_list(compiler, ast);
  case A_EACH: return compile_comprehension(compiler, ast);
  case A_VECTOR: {
    RuleExpr lanes = compile_expression_as(compiler, ast->first, RULE_TYPE_NUMBER);
    if (ast->first->kind == A_NUMBER && lanes.kind == EXPR_NUMBER && !lanes.value)
      report_error_at(compiler, ast->first->token, "a vector has at least one lane");
    return create_binary_expr(compiler, EXPR_VECTOR, 0, lanes,
                              compile_expression_as(compiler, ast->last, RULE_TYPE_TYPE),
                              RULE_TYPE_TYPE, ast);
  }
  case A_GROUP:
    if (ast->first->kind != A_ASSIGN)
      return compile_only_item(compiler, ast->first);
    report_error_at(compiler, ast->first->token, "an assignment must stand on a line of its own");
    return create_error_expr(ast);
  case A_SPREAD:
    report_error_at(compiler, ast->token, "'...' can stand only among operands or in a list");
    return create_error_expr(ast);
  case A_BINDER:
    report_error_at(compiler, ast->token,
                    "'%s:' belongs in a pattern; in 'c ? a : b', put spaces around ':'",
                    ast->token->text);
    return create_error_expr(ast);
  default:
    PUSH(compiler, compiler->strings, ast->token->text);
    return create_typed_leaf(EXPR_TEXT, 0, (int32_t)compiler->strings.count - 1, RULE_TYPE_VALUE,
                             ast);
  }
}

bool names_opcode(Compiler *compiler, const Ast *ast) {
  if (ast->kind != A_NAME && ast->kind != A_INTRINSIC && ast->kind != A_CALL)
    return false;
  int variable = find_variable(compiler, ast->token->text);
  return variable >= 0 ? compiler->scope->variables[variable].sort == RULE_TYPE_OPCODE
                       : find_operation(compiler, ast->token) != 0;
}

typedef struct {
  Compiler *c;
  int op; /* 0 where a variable gives it */
  ExprVector modifiers, operands;
  bool open_ended;
} InstructionBuilder;

static void add_modifier(InstructionBuilder *builder, RuleExprKind kind, RuleExpr child,
                         const Ast *at) {
  RuleExpr modifier = create_unary_node(builder->c, kind, 0, child, at);
  PUSH(builder->c, builder->modifiers, modifier);
}

/* Whether the rule matches an operation with one of `traits`, or `op`. A def may serve any rule. */
static bool may_match(Compiler *compiler, unsigned traits, int op) {
  const Opcodes *matched = compiler->scope->matched;
  for (uint32_t i = 0; matched && i < matched->count; i++)
    if (matched->items[i] == op || compiler->operations.items[matched->items[i]].traits & traits)
      return true;
  return !matched || !matched->count;
}

static InstructionBuilder begin_instruction(Compiler *compiler, const Ast *head) {
  InstructionBuilder builder = {.c = compiler};
  int variable = find_variable(compiler, head->token->text);
  if (variable >= 0)
    add_modifier(&builder, MODIFIER_OPCODE, create_leaf(EXPR_VARIABLE, 0, variable, head), head);
  else
    builder.op = find_operation(compiler, head->token);
  if (compiler->scope->is_row)
    report_error_at(compiler, head->token, "a table cannot emit an instruction");
  if ((builder.op == OP_SWITCH || builder.op == OP_ALLOCA) && !may_match(compiler, 0, builder.op))
    report_error_at(compiler, head->token, "only a rule that matches '%s' can emit one%s",
                    head->token->text, builder.op == OP_ALLOCA ? "; stack(T) gives a slot" : "");
  if (builder.op == OP_PHI || builder.op == OP_CALL)
    report_error_at(
        compiler, head->token, "'%s' can be matched, but not emitted%s", head->token->text,
        builder.op == OP_CALL ? "; call an intrinsic by its name alone, as in @ctpop(%x)" : "");
  return builder;
}

static RuleExpr compile_predicate(Compiler *compiler, int op, const Ast *word) {
  const char *text = word->token->text;
  if (word->kind != A_NAME || find_variable(compiler, text) >= 0)
    return compile_expression_as(compiler, word, RULE_TYPE_PREDICATE);
  if (parse_predicate(op, text) < 0) {
    Suggestion suggestion = {.word = text};
    suggest_predicates(op, &suggestion);
    report_unknown_name(compiler, word->token, "predicate", &suggestion);
  }
  return create_leaf(EXPR_PREDICATE, 0, parse_predicate(op, text), word);
}

/* Reads flags and a predicate, and returns the word after them. */
static const Ast *read_modifiers(InstructionBuilder *builder, const Ast *word) {
  Compiler *compiler = builder->c;
  RuleExpr flags = create_leaf(MODIFIER_FLAGS, 0, 0, word);
  for (; word->next && word->kind == A_NAME; word = word->next) {
    unsigned flag = parse_flag(word->token->text);
    if (!flag && !is_word(word, "flags"))
      break;
    if (builder->op)
      check_flags(compiler, builder->op, word->token);
    flags.value |= (int32_t)flag;
    flags.sub |= !flag;
  }
  if (flags.value || flags.sub)
    PUSH(compiler, builder->modifiers, flags);
  if (!takes_predicate(builder->op))
    return word;
  if (!word->next) {
    report_error_at(compiler, word->token, "expected a predicate before this");
    return word;
  }
  add_modifier(builder, MODIFIER_PREDICATE, compile_predicate(compiler, builder->op, word), word);
  return word->next;
}

/* One expression, a type and then an expression, or `reject "reason"`. */
static Expr compile_item(Compiler *compiler, const Ast *word) {
  if (!word->next)
    return word->kind == A_SPREAD ? (Expr){compile_spread(compiler, word), RULE_TYPE_ANY}
                                  : compile_expression(compiler, word);
  if (is_word(word, "reject") && word->next->kind == A_STRING && !word->next->next) {
    PUSH(compiler, compiler->strings, word->next->token->text);
    return (Expr){create_leaf(EXPR_REJECT, 0, (int32_t)compiler->strings.count - 1, word),
                  RULE_TYPE_ANY};
  }
  unsigned errors = compiler->errors;
  Expr type = compile_expression(compiler, word);
  if (type.sort == RULE_TYPE_OPCODE)
    report_error_at(compiler, word->token, "put a nested instruction in parentheses");
  else if (errors == compiler->errors &&
           ((type.sort != RULE_TYPE_TYPE && type.sort != RULE_TYPE_ANY) || word->next->next))
    report_error_at(compiler, word->next->token, "expected ',' before this");
  if (errors != compiler->errors)
    return (Expr){type.node, RULE_TYPE_ANY};
  RuleExpr children[] = {type.node, compile_expression_as(compiler, word->next, RULE_TYPE_VALUE)};
  return (Expr){attach_children(compiler, create_leaf(EXPR_TYPED, 0, 0, word), children, 2),
                RULE_TYPE_VALUE};
}

static bool is_many(RuleExpr node) {
  return node.kind == EXPR_SPREAD || node.kind == EXPR_COMPREHENSION;
}

static void add_operand(InstructionBuilder *builder, Expr operand, const Ast *at) {
  expect_type(builder->c, operand, RULE_TYPE_VALUE, at);
  if (!builder->open_ended)
    check_element_kind(builder->c, builder->op, (int)builder->operands.count, operand.node, at);
  builder->open_ended |= is_many(operand.node);
  PUSH(builder->c, builder->operands, operand.node);
}

static bool has_modifier(const InstructionBuilder *builder, RuleExprKind kind) {
  for (uint32_t i = 0; i < builder->modifiers.count; i++)
    if (builder->modifiers.items[i].kind == kind)
      return true;
  return false;
}

static void read_clauses(InstructionBuilder *builder, const Ast **cursor) {
  for (; *cursor && (*cursor)->kind == A_CLAUSE; *cursor = (*cursor)->next) {
    const Ast *clause = *cursor;
    const char *word = clause->token->text;
    if (is_same_text(word, "is"))
      return;
    RuleExprKind kind = is_same_text(word, "to")   ? MODIFIER_TO
                        : is_same_text(word, "at") ? MODIFIER_AT
                                                   : MODIFIER_ALIGN;
    RuleExpr argument = compile_expression_as(
        builder->c, clause->first, kind == MODIFIER_TO ? RULE_TYPE_TYPE : RULE_TYPE_NUMBER);
    if (kind == MODIFIER_TO)
      check_element_kind(builder->c, builder->op, -1, argument, clause->first);
    if (has_modifier(builder, kind))
      report_error_at(builder->c, clause->token, "this instruction already has '%s'", word);
    else if (kind != MODIFIER_TO && builder->op &&
             !(builder->c->operations.items[builder->op].traits & (TRAIT_READS | TRAIT_EFFECT)))
      report_error_at(builder->c, clause->token, "'%s' belongs to a memory access", word);
    else if (kind == MODIFIER_AT && !may_match(builder->c, TRAIT_READS | TRAIT_EFFECT, OP_NONE))
      report_error_at(builder->c, clause->token,
                      "'at' makes a piece of the matched access, and there is none");
    else if (kind == MODIFIER_ALIGN && clause->first->kind == A_NUMBER &&
             argument.kind == EXPR_NUMBER && __builtin_popcount((unsigned)argument.value) != 1)
      report_error_at(builder->c, clause->first->token, "an alignment must be a power of two");
    else
      add_modifier(builder, kind, argument, clause);
  }
}

static Expr finish_instruction(InstructionBuilder *builder, const Ast *head, const Ast **cursor,
                               unsigned errors) {
  Compiler *compiler = builder->c;
  read_clauses(builder, cursor);
  uint32_t fixed = 0;
  for (uint32_t i = 0; i < builder->operands.count; i++)
    fixed += !is_many(builder->operands.items[i]);
  if (builder->op && errors == compiler->errors)
    check_arity(compiler, builder->op, fixed, builder->open_ended, head->token);
  if (builder->op >= OP_TRUNC && builder->op <= OP_BITCAST && errors == compiler->errors &&
      !has_modifier(builder, MODIFIER_TO))
    report_error_at(compiler, head->token, "'%s' needs 'to' and a type", head->token->text);
  RuleExpr node = create_leaf(EXPR_EMIT, (int)builder->modifiers.count, builder->op, head);
  for (uint32_t i = 0; i < builder->operands.count; i++)
    PUSH(compiler, builder->modifiers, builder->operands.items[i]);
  const Operation *operation = &compiler->operations.items[builder->op];
  RuleType sort = operation->traits & TRAIT_UNDECLARED ? RULE_TYPE_ANY
                  : operation->results                 ? RULE_TYPE_VALUE
                                                       : RULE_TYPE_VOID;
  node = attach_children(compiler, node, builder->modifiers.items, builder->modifiers.count);
  check_widths(compiler, builder->op, &builder->operands, get_static_width(compiler, node),
               head->token);
  return (Expr){node, sort};
}

Expr compile_instruction_call(Compiler *compiler, const Ast *call, const Ast **clauses) {
  unsigned errors = compiler->errors;
  InstructionBuilder builder = begin_instruction(compiler, call);
  if (takes_predicate(builder.op) || takes_accessed_type(builder.op))
    report_error_at(compiler, call->token, "write '%s' without parentheses, as LLVM does",
                    call->token->text);
  for (const Ast *cursor = call->first; cursor;) {
    const Ast *at = cursor;
    add_operand(&builder, compile_next_item(compiler, &cursor), at);
  }
  return finish_instruction(&builder, call, clauses, errors);
}

static Expr compile_instruction(Compiler *compiler, const Ast *head, const Ast **cursor) {
  unsigned errors = compiler->errors;
  InstructionBuilder builder = begin_instruction(compiler, head);
  const Ast *word = read_modifiers(&builder, head->next);
  if (!takes_accessed_type(builder.op))
    add_operand(&builder, compile_item(compiler, word), word);
  else if (word->next)
    report_error_at(compiler, word->next->token, "expected ',' after the type");
  else
    add_modifier(&builder, MODIFIER_ACCESSED, compile_expression_as(compiler, word, RULE_TYPE_TYPE),
                 word);
  for (; *cursor && (*cursor)->kind == A_PHRASE; *cursor = (*cursor)->next)
    add_operand(&builder, compile_item(compiler, (*cursor)->first), *cursor);
  return finish_instruction(&builder, head, cursor, errors);
}

static Expr compile_view_assertion(Compiler *compiler, Expr value, const Ast *clause) {
  if (!is_same_text(clause->token->text, "is")) {
    report_error_at(compiler, clause->token, "'%s' must follow an instruction",
                    clause->token->text);
    return value;
  }
  if (!(compiler->scope->kinds & (KIND_PROMOTE | KIND_SOFTEN | KIND_LOWER)))
    report_error_at(compiler, clause->token,
                    "'is' describes the result of a promote, soften or lower rule");
  expect_type(compiler, value, RULE_TYPE_VALUE, clause);
  RuleExpr node =
      create_leaf(EXPR_ASSERT_VIEW, 0, find_view(compiler, clause->first->token, true), clause);
  return (Expr){attach_children(compiler, node, &value.node, 1), RULE_TYPE_VALUE};
}

Expr compile_next_item(Compiler *compiler, const Ast **cursor) {
  const Ast *word = (*cursor)->first;
  *cursor = (*cursor)->next;
  unsigned errors = compiler->errors;
  Expr item;
  if (names_opcode(compiler, word) && word->kind == A_CALL && !word->next)
    item = compile_instruction_call(compiler, word, cursor);
  else if (names_opcode(compiler, word) && word->kind != A_CALL && word->next)
    item = compile_instruction(compiler, word, cursor);
  else
    item = compile_item(compiler, word);
  /* A misspelt opcode is one error, not one for each of its operands. */
  while (errors != compiler->errors && word->next && *cursor)
    *cursor = (*cursor)->next;
  for (; *cursor && (*cursor)->kind == A_CLAUSE; *cursor = (*cursor)->next) {
    if (is_many(item.node))
      report_error_at(compiler, (*cursor)->token, "'%s' cannot follow '...'",
                      (*cursor)->token->text);
    item = compile_view_assertion(compiler, item, *cursor);
  }
  return item;
}

Expr compile_single_item(Compiler *compiler, const Ast **cursor) {
  const Ast *at = *cursor;
  Expr item = compile_next_item(compiler, cursor);
  if (is_many(item.node))
    report_error_at(compiler, at->token, "'...' can stand only among operands or in a list");
  return item;
}

Expr compile_only_item(Compiler *compiler, const Ast *items) {
  const Ast *cursor = items->first;
  Expr item = compile_single_item(compiler, &cursor);
  if (cursor)
    report_error_at(
        compiler, cursor->token,
        "expected one value here; a list needs brackets, and a call no space before '('");
  return item;
}
