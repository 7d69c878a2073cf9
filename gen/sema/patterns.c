#include "gen/sema/patterns.h"

#include <ctype.h>

#include "gen/core/arena.h"
#include "gen/core/diagnostic.h"
#include "gen/core/keywords.h"
#include "gen/sema/declarations.h"
#include "gen/sema/expressions.h"
#include "gen/sema/nodes.h"
#include "gen/sema/signatures.h"

static RuleExpr create_wildcard(const Ast *at) { return create_leaf(PATTERN_ANY, 0, 0, at); }

static RuleExpr combine_patterns(Compiler *compiler, RuleExprKind kind, RuleExpr a, RuleExpr b,
                                 const Ast *at) {
  return attach_children(compiler, create_leaf(kind, 0, 0, at), (RuleExpr[]){a, b}, 2);
}

static bool is_binding(const Ast *ast) {
  return ast->kind == A_NAME && isupper((unsigned char)ast->token->text[0]);
}

static RuleExpr bind_variable(Compiler *compiler, const Token *name, RuleType sort, const Ast *at) {
  int slot = find_variable(compiler, name->text);
  if (slot < 0)
    slot = add_variable(compiler, name, sort);
  else
    expect_type(compiler, (Expr){.sort = compiler->scope->variables[slot].sort}, sort, at);
  return create_leaf(PATTERN_BIND, 0, slot, at);
}

static RuleExpr compile_alternatives(Compiler *compiler, const Ast *ast,
                                     RuleExpr (*compile)(Compiler *, const Ast *)) {
  int before = compiler->scope->count;
  RuleExpr left = compile(compiler, ast->first);
  RuleExpr either = combine_patterns(compiler, PATTERN_OR, left, compile(compiler, ast->last), ast);
  if (compiler->scope->count != before)
    report_error_at(compiler, ast->token, "an alternative cannot bind a name");
  return either;
}

static RuleExpr compile_number_pattern(Compiler *compiler, const Ast *ast) {
  if (is_word(ast, "_"))
    return create_wildcard(ast);
  if (is_alternative(ast))
    return compile_alternatives(compiler, ast, compile_number_pattern);
  if (is_binding(ast))
    return bind_variable(compiler, ast->token, RULE_TYPE_NUMBER, ast);
  return create_unary_node(compiler, PATTERN_EQUAL, 0,
                           compile_expression_as(compiler, ast, RULE_TYPE_NUMBER), ast);
}

RuleExpr compile_type_pattern(Compiler *compiler, const Ast *ast) {
  const char *text = ast->token->text;
  if (is_word(ast, "_"))
    return create_wildcard(ast);
  if (is_word(ast, "ptr") || is_word(ast, "aggregate"))
    return create_leaf(PATTERN_CLASS, is_same_text(text, "ptr") ? CLASS_PTR : CLASS_AGGREGATE, 0,
                       ast);
  if (is_alternative(ast))
    return compile_alternatives(compiler, ast, compile_type_pattern);
  if (is_binding(ast))
    return bind_variable(compiler, ast->token, RULE_TYPE_TYPE, ast);
  if (ast->kind == A_VECTOR) {
    RuleExpr lanes = compile_number_pattern(compiler, ast->first);
    return combine_patterns(compiler, PATTERN_VECTOR, lanes,
                            compile_type_pattern(compiler, ast->last), ast);
  }
  if (ast->kind == A_NAME && text[0] == 'i' && isupper((unsigned char)text[1])) {
    Token width = *ast->token;
    width.text++;
    return create_unary_node(compiler, PATTERN_INT, 0,
                             bind_variable(compiler, &width, RULE_TYPE_NUMBER, ast), ast);
  }
  return create_unary_node(compiler, PATTERN_EQUAL, 0,
                           compile_expression_as(compiler, ast, RULE_TYPE_TYPE), ast);
}

static RuleExpr create_predicate_range(Compiler *compiler, int first, int last, const Ast *at) {
  RuleExpr node =
      create_unary_node(compiler, PATTERN_EQUAL, 0, create_leaf(EXPR_PREDICATE, 0, last, at), at);
  return first == last
             ? node
             : combine_patterns(compiler, PATTERN_OR,
                                create_predicate_range(compiler, first, last - 1, at), node, at);
}

static RuleExpr compile_predicate_pattern(Compiler *compiler, int op, const Ast *ast) {
  static const struct {
    const char *name, *first, *last;
  } families[] = {{"equality", "eq", "ne"}, {"unsigned", "ugt", "ule"}, {"signed", "sgt", "sle"}};
  if (is_word(ast, "_"))
    return create_wildcard(ast);
  if (is_binding(ast))
    return bind_variable(compiler, ast->token, RULE_TYPE_PREDICATE, ast);
  if (is_alternative(ast)) {
    RuleExpr left = compile_predicate_pattern(compiler, op, ast->first);
    return combine_patterns(compiler, PATTERN_OR, left,
                            compile_predicate_pattern(compiler, op, ast->last), ast);
  }
  for (size_t i = 0; op == OP_ICMP && i < COUNT_OF(families); i++)
    if (is_word(ast, families[i].name))
      return create_predicate_range(compiler, parse_predicate(op, families[i].first),
                                    parse_predicate(op, families[i].last), ast);
  int predicate = parse_predicate(op, ast->token->text);
  if (predicate < 0) {
    Suggestion suggestion = {.word = ast->token->text};
    suggest_predicates(op, &suggestion);
    report_unknown_name(compiler, ast->token, "predicate", &suggestion);
  }
  return create_predicate_range(compiler, predicate, predicate, ast);
}

static bool starts_operation(Compiler *compiler, const Ast *word) {
  return word->kind == A_BINDER || is_opcode_name(compiler, word) ||
         (word->kind == A_CALL && word->token->text[0] == '@');
}

static RuleExpr compile_value_pattern(Compiler *compiler, const Ast *ast) {
  if (is_word(ast, "_"))
    return create_wildcard(ast);
  if (is_word(ast, "poison") || is_word(ast, "undef"))
    return create_leaf(PATTERN_POISON, is_word(ast, "undef"), 0, ast);
  if (ast->kind == A_VALUE)
    return bind_variable(compiler, ast->token, RULE_TYPE_VALUE, ast);
  if (ast->kind == A_FLOAT || (ast->kind == A_UNARY && ast->first->kind == A_FLOAT))
    return create_unary_node(compiler, PATTERN_FLOAT, 0, compile_expression(compiler, ast).node,
                             ast);
  if (is_alternative(ast))
    return compile_alternatives(compiler, ast, compile_value_pattern);
  if (ast->kind == A_FIELD) {
    report_error_at(compiler, ast->token,
                    "a pattern cannot look into a value, and a name cannot hold '.'");
    return create_wildcard(ast);
  }
  Opcodes opcodes = {0};
  if (ast->kind == A_CALL && starts_operation(compiler, ast)) {
    Ast phrase = {.kind = A_PHRASE, .token = ast->token, .first = (Ast *)ast, .count = 1};
    Ast items = {.kind = A_ITEMS, .token = ast->token, .first = &phrase, .count = 1};
    return compile_root_pattern(compiler, &items, true, &opcodes);
  }
  if (ast->kind == A_GROUP) {
    const Ast *head = ast->first;
    if (head->kind == A_ASSIGN || head->count > 1 || head->first->count > 1 ||
        starts_operation(compiler, head->first->first))
      return compile_root_pattern(compiler, head, true, &opcodes);
  }
  RuleExpr number = compile_number_pattern(compiler, ast);
  if (number.kind == PATTERN_BIND)
    compiler->scope->variables[number.value].constant = true;
  return create_unary_node(compiler, PATTERN_CONSTANT, 0, number, ast);
}

/* `word` is a value pattern, or a type pattern and then one. */
RuleExpr compile_operand_pattern(Compiler *compiler, const Ast *word) {
  if (!word->next)
    return compile_value_pattern(compiler, word);
  if (word->kind == A_VALUE || word->next->next || starts_operation(compiler, word)) {
    const char *hint = get_error_hint(word->next->token->text);
    if (starts_operation(compiler, word))
      report_error_at(compiler, word->token, "put a nested operation in parentheses");
    else
      report_error_at(compiler, word->next->token, "%s", hint ? hint : "expected ',' before this");
    return (RuleExpr){0};
  }
  RuleExpr type =
      create_unary_node(compiler, PATTERN_TYPE, 0, compile_type_pattern(compiler, word), word);
  RuleExpr value = compile_value_pattern(compiler, word->next);
  if (value.kind == PATTERN_BIND && !compiler->scope->variables[value.value].width) {
    compiler->scope->variables[value.value].width = get_static_width(compiler, type);
    compiler->scope->variables[value.value].lanes = get_element_kind(compiler, type);
  }
  return combine_patterns(compiler, PATTERN_AND, value, type, word);
}

/* An operation pattern under construction. The first of `tests` is reserved for the PATTERN_OP. */
typedef struct {
  Compiler *c;
  int op; /* the first of the set */
  Opcodes *opcodes;
  ExprVector tests, operands;
  uint32_t predicate; /* its index in `tests`, or 0 */
  uint32_t written;   /* operands, a shuffle's mask included */
  bool named, open_ended, plain;
} PatternBuilder;

static void add_test(PatternBuilder *builder, RuleExprKind kind, RuleExpr child, const Ast *at) {
  RuleExpr test = create_unary_node(builder->c, kind, 0, child, at);
  PUSH(builder->c, builder->tests, test);
}

/* Reads flags and a predicate, and returns the word after them. */
static const Ast *read_modifiers(PatternBuilder *builder, const Ast *word) {
  Compiler *compiler = builder->c;
  for (; word && word->kind == A_NAME && parse_flag(word->token->text); word = word->next) {
    for (uint32_t i = 0; i < builder->opcodes->count; i++)
      check_flags(compiler, builder->opcodes->items[i], word->token);
    PUSH(compiler, builder->tests,
         create_leaf(PATTERN_FLAGS, 0, (int32_t)parse_flag(word->token->text), word));
  }
  if (!word || builder->opcodes->count > 1 || !takes_predicate(builder->op) ||
      word->kind == A_VALUE)
    return word;
  const Ast *binder = word->kind == A_BINDER && word->next ? word : nullptr;
  word = binder ? word->next : word;
  RuleExpr predicate = compile_predicate_pattern(compiler, builder->op, word);
  if (binder)
    predicate = combine_patterns(
        compiler, PATTERN_AND, predicate,
        bind_variable(compiler, binder->token, RULE_TYPE_PREDICATE, binder), binder);
  builder->predicate = builder->tests.count;
  add_test(builder, PATTERN_PREDICATE, predicate, word);
  return word->next;
}

/* Checks an operand against what the whole set of opcodes takes there, and tells its name. */
static void check_operand_type(PatternBuilder *builder, RuleExpr operand, const Ast *at) {
  Compiler *compiler = builder->c;
  int index = (int)builder->operands.count;
  ElementKind expected = get_expected_element_kind(compiler, builder->op, index);
  for (uint32_t i = 1; i < builder->opcodes->count; i++)
    if (get_expected_element_kind(compiler, builder->opcodes->items[i], index) != expected)
      return;
  check_element_kind(compiler, builder->op, index, operand, at);
  if (operand.kind == PATTERN_BIND && expected)
    compiler->scope->variables[operand.value].lanes = expected;
}

static void read_operand(PatternBuilder *builder, const Ast *word) {
  Compiler *compiler = builder->c;
  int before = compiler->scope->count;
  RuleExpr node;
  if (builder->open_ended)
    report_error_at(compiler, word->token, "nothing can follow '...'");
  if (builder->written++ == 2 && builder->opcodes->count == 1 && builder->op == OP_SHUFFLEVECTOR) {
    if (word->kind == A_VALUE && find_variable(compiler, word->token->text) < 0)
      report_error_at(compiler, word->token,
                      "a mask is a list, not a value; name it with a capital, such as M");
    else if (is_binding(word))
      add_test(builder, PATTERN_MASK, bind_variable(compiler, word->token, RULE_TYPE_LIST, word),
               word);
    else if (!is_word(word, "_"))
      add_test(builder, PATTERN_MASK,
               create_unary_node(compiler, PATTERN_EQUAL, 0,
                                 compile_expression_as(compiler, word, RULE_TYPE_LIST), word),
               word);
    return;
  }
  if (word->kind == A_SPREAD && word->first->kind == A_VALUE) {
    node = create_leaf(PATTERN_REST, 0, add_variable(compiler, word->token, RULE_TYPE_VALUE), word);
    compiler->scope->variables[node.value].pack = builder->open_ended = true;
    builder->written--;
  } else {
    if (builder->op == OP_CALL && builder->written == 1 && word->next &&
        word->next->token->text[0] == '@')
      report_error_at(compiler, word->next->token,
                      "match an intrinsic by its name alone, without 'call'");
    node = compile_operand_pattern(compiler, word);
    check_operand_type(builder, node, word);
  }
  if (builder->operands.count < 2)
    builder->plain &=
        node.kind == PATTERN_ANY || (node.kind == PATTERN_BIND && node.value >= before);
  PUSH(compiler, builder->operands, node);
}

/* Reads the operands, of which the first starts at `word`, and a `to` clause. */
static void read_operands(PatternBuilder *builder, const Ast *word, const Ast *rest) {
  Compiler *compiler = builder->c;
  if (word && builder->opcodes->count == 1 && takes_accessed_type(builder->op)) {
    if (word->kind == A_VALUE || word->next)
      report_error_at(compiler, word->token, "expected a type and ',' here; '_' matches any type");
    else
      add_test(builder, PATTERN_ACCESSED, compile_type_pattern(compiler, word), word);
  } else if (word) {
    read_operand(builder, word);
  }
  for (; rest; rest = rest->next)
    if (rest->kind == A_PHRASE)
      read_operand(builder, rest->first);
    else if (is_same_text(rest->token->text, "to"))
      add_test(builder, PATTERN_TYPE, compile_type_pattern(compiler, rest->first), rest);
    else
      report_error_at(compiler, rest->token, "'%s' belongs on the right side of a rule",
                      rest->token->text);
}

/* Returns the bit of RuleCandidate.swaps that exchanges this operation's operands, or 0 if
 * exchanging them matches nothing new. */
static int allocate_swap_bit(PatternBuilder *builder, bool guarded) {
  Compiler *compiler = builder->c;
  bool commutes = false;
  for (uint32_t i = 0; i < builder->opcodes->count; i++) {
    int op = builder->opcodes->items[i];
    /* A compare commutes only where the rule is told the swapped predicate. */
    if (takes_predicate(op) && (!builder->predicate || builder->named))
      return 0;
    commutes |= compiler->operations.items[op].traits & TRAIT_COMMUTATIVE;
  }
  if (!commutes || builder->operands.count < 2 || builder->operands.items[1].kind == PATTERN_REST ||
      (builder->plain && !guarded && !builder->predicate))
    return 0;
  return compiler->scope->swaps < MAX_SWAPS ? 1 << compiler->scope->swaps++ : 0;
}

static RuleExpr finish_pattern(PatternBuilder *builder, const Ast *at, bool guarded) {
  Compiler *compiler = builder->c;
  unsigned errors = compiler->errors;
  bool has_operands = builder->written || builder->open_ended;
  for (uint32_t i = 0; has_operands && i < builder->opcodes->count && errors == compiler->errors;
       i++)
    check_arity(compiler, builder->opcodes->items[i], builder->written, builder->open_ended,
                at->token);
  RuleExpr last = builder->tests.items[builder->tests.count - 1];
  if (builder->opcodes->count == 1)
    check_widths(compiler, builder->op, &builder->operands,
                 last.kind == PATTERN_TYPE ? get_static_width(compiler, last) : 0, at->token);
  RuleExpr op = create_leaf(PATTERN_OP, allocate_swap_bit(builder, guarded),
                            (int32_t)compiler->sets.count, at);
  if (builder->predicate)
    builder->tests.items[builder->predicate].sub = op.sub;
  PUSH(compiler, compiler->sets, (uint16_t)builder->opcodes->count);
  for (uint32_t i = 0; i < builder->opcodes->count; i++)
    PUSH(compiler, compiler->sets, builder->opcodes->items[i]);
  builder->tests.items[0] =
      attach_children(compiler, op, builder->operands.items, builder->operands.count);
  return attach_children(compiler, create_leaf(PATTERN_AND, 0, 0, at), builder->tests.items,
                         builder->tests.count);
}

RuleExpr compile_root_pattern(Compiler *compiler, const Ast *head, bool guarded, Opcodes *opcodes) {
  PatternBuilder builder = {.c = compiler, .opcodes = opcodes, .plain = true};
  PUSH(compiler, builder.tests, create_wildcard(head));
  if (head->kind == A_ASSIGN) {
    const Ast *name = head->first->first->first;
    if (head->first->count > 1 || name->next || name->kind != A_VALUE)
      report_error_at(compiler, name->token, "expected one %%name before '='");
    RuleExpr bound = bind_variable(compiler, name->token, RULE_TYPE_VALUE, name);
    PUSH(compiler, builder.tests, bound);
    head = head->last;
  }
  const Ast *phrase = head->first;
  const Ast *word = phrase->first;
  if (word->kind == A_GROUP)
    report_error_at(compiler, word->token, "only a nested operation stands in parentheses");
  if (word->kind == A_BINDER && phrase->count > 1) {
    add_test(&builder, PATTERN_OPCODE, bind_variable(compiler, word->token, RULE_TYPE_OPCODE, word),
             word);
    builder.named = true;
    word = word->next;
  }
  /* After an unknown opcode the operands are still read, so that their names are known. */
  bool known = collect_opcodes(compiler, word, opcodes);
  if (!known)
    *opcodes = (Opcodes){0};
  builder.op = known ? opcodes->items[0] : OP_NONE;
  if (word->kind == A_CALL) {
    read_operands(&builder, nullptr, word->first);
    if (phrase->count > 1U + builder.named || (phrase->next && phrase->next->kind == A_PHRASE))
      report_error_at(compiler, word->token, "nothing can follow the operands in parentheses");
    else
      read_operands(&builder, nullptr, phrase->next);
  } else {
    read_operands(&builder, read_modifiers(&builder, word->next), phrase->next);
  }
  return finish_pattern(&builder, word, guarded);
}
