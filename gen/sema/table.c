#include "gen/sema/table.h"

#include "gen/core/arena.h"
#include "gen/core/diagnostic.h"
#include "gen/core/keywords.h"
#include "gen/sema/expressions.h"
#include "gen/sema/literals.h"
#include "gen/sema/nodes.h"
#include "gen/sema/patterns.h"
#include "gen/sema/rules.h"
#include "gen/sema/signatures.h"

static const char *const actions[] = {
    [TYPE_ACTION_LEGAL] = "legal",   [TYPE_ACTION_PROMOTE] = "promote",
    [TYPE_ACTION_EXPAND] = "expand", [TYPE_ACTION_SOFTEN] = "soften",
    [TYPE_ACTION_SPLIT] = "split",   [TYPE_ACTION_WIDEN] = "widen",
    [TYPE_ACTION_UNPACK] = "unpack"};

static RuleExpr compile_action(Compiler *compiler, const Ast *phrase) {
  const Ast *word = phrase->first;
  const Ast *argument = word->next;
  if (is_word(word, "reject"))
    return compile_next_item(compiler, &phrase).node;
  int index = word->kind == A_NAME ? find_word(word->token->text, actions, COUNT_OF(actions)) : -1;
  RuleExpr node = create_leaf(EXPR_TYPE_ACTION, index, 0, word);
  bool needs = index == TYPE_ACTION_EXPAND || index == TYPE_ACTION_SPLIT;
  if (index < 0) {
    Suggestion suggestion = {.word = word->token->text};
    for (size_t i = 0; i < COUNT_OF(actions); i++)
      add_suggestion_candidate(&suggestion, actions[i]);
    report_unknown_name(compiler, word->token, "layout", &suggestion);
  } else if (needs && !argument) {
    report_error_at(compiler, word->token, "'%s' needs %s", actions[index],
                    index == TYPE_ACTION_SPLIT ? "the lane count of a part" : "the type of a part");
  } else if (argument && (argument->next || (!needs && index != TYPE_ACTION_PROMOTE))) {
    report_error_at(compiler, phrase->last->token, "expected the end of the row");
  } else if (argument) {
    RuleExpr child = compile_expression_as(
        compiler, argument, index == TYPE_ACTION_SPLIT ? RULE_TYPE_NUMBER : RULE_TYPE_TYPE);
    return attach_children(compiler, node, &child, 1);
  }
  return node;
}

/* What `action` is for, if the types that `pattern` matches are plainly something else. */
static const char *describe_action_mismatch(Compiler *compiler, RuleExpr pattern, int action) {
  ElementKind lanes = get_element_kind(compiler, pattern);
  bool vector = pattern.kind == PATTERN_VECTOR;
  bool aggregate = pattern.kind == PATTERN_CLASS && pattern.sub == CLASS_AGGREGATE;
  bool scalar = lanes && !vector && pattern.kind != PATTERN_OR;
  bool not_integers = aggregate || (lanes && lanes != ELEMENT_INT);
  switch (action) {
  case TYPE_ACTION_PROMOTE: return not_integers ? "integers and vectors of them" : nullptr;
  case TYPE_ACTION_EXPAND: return not_integers || vector ? "integers" : nullptr;
  case TYPE_ACTION_SOFTEN:
    return aggregate || vector || (lanes && lanes != ELEMENT_FP) ? "floats" : nullptr;
  case TYPE_ACTION_SPLIT:
  case TYPE_ACTION_WIDEN: return aggregate || scalar ? "vectors" : nullptr;
  case TYPE_ACTION_UNPACK: return vector || lanes ? "structs and arrays" : nullptr;
  default: return nullptr;
  }
}

static void check_action(Compiler *compiler, RuleExpr pattern, RuleExpr action, const Ast *phrase) {
  const char *meant_for = describe_action_mismatch(compiler, pattern, action.sub);
  if (meant_for)
    report_error_at(compiler, phrase->token, "'%s' is for %s", actions[action.sub], meant_for);
  if (!action.count)
    return;
  RuleExpr argument = get_node_child(compiler, action, 0);
  int32_t from = get_static_width(compiler, pattern);
  int32_t to = get_static_width(compiler, argument);
  const Token *at = phrase->last->token;
  if (action.sub == TYPE_ACTION_SPLIT && argument.kind == EXPR_NUMBER && argument.value < 1)
    report_error_at(compiler, at, "a part has at least one lane");
  else if (argument.kind == EXPR_FORMAT || argument.kind == EXPR_PTR ||
           argument.kind == EXPR_VECTOR)
    report_error_at(compiler, at, "expected an integer type");
  else if (from && to && (action.sub == TYPE_ACTION_PROMOTE ? to <= from : to == from))
    report_error_at(compiler, at, "expected a %s integer",
                    action.sub == TYPE_ACTION_PROMOTE ? "wider" : "narrower");
}

static bool takes_any(RuleExpr pattern) {
  return pattern.kind == PATTERN_ANY || pattern.kind == PATTERN_BIND;
}

/* `legal i32` means nothing after a type rule of the same table that takes every integer. */
static void check_reached(Compiler *compiler, RuleExpr pattern, const Token *at) {
  for (uint32_t i = compiler->rows.count;
       i-- > 0 && compiler->rows.items[i].file == at->source->index;) {
    const Rule *row = &compiler->rows.items[i];
    RuleExpr earlier = compiler->nodes.items[row->pattern];
    RuleExpr action = compiler->nodes.items[row->body];
    bool covers = earlier.kind == PATTERN_INT
                      ? get_static_width(compiler, pattern) > 0
                      : earlier.kind == PATTERN_VECTOR && pattern.kind == PATTERN_VECTOR &&
                            takes_any(get_node_child(compiler, earlier, 0)) &&
                            takes_any(get_node_child(compiler, earlier, 1));
    if (covers && !row->guard && action.kind == EXPR_TYPE_ACTION &&
        (action.sub == TYPE_ACTION_EXPAND || action.sub == TYPE_ACTION_SPLIT))
      report_error_at(compiler, at,
                      "the row on line %u takes this type first; move this row above it",
                      row->line);
  }
}

/* Without a `phrase` the type rule says `legal`. */
static void add_type_rule(Compiler *compiler, const Ast *type, const Ast *guard,
                          const Ast *phrase) {
  Variable variables[MAX_VARIABLES];
  Scope scope = {
      .variables = variables, .name = format_location(compiler, type->token), .is_row = true};
  compiler->scope = &scope;
  Rule row = create_rule(scope.name, type->token);
  row.site = add_coverage_point(compiler, COVERAGE_TYPE_RULE, 0, type->token);
  unsigned errors = compiler->errors;
  if (type->kind == A_BINARY && !is_alternative(type))
    report_error_at(compiler, type->token,
                    "a row's condition follows 'if', as in: iW if W < 32 => promote");
  RuleExpr pattern = compile_type_pattern(compiler, type);
  row.pattern = store_node(compiler, pattern);
  if (guard->kind != A_NOTHING)
    row.guard = store_node(compiler, compile_expression_as(compiler, guard, RULE_TYPE_NUMBER));
  row.body =
      store_node(compiler, phrase ? compile_action(compiler, phrase)
                                  : create_leaf(EXPR_TYPE_ACTION, TYPE_ACTION_LEGAL, 0, type));
  if (errors == compiler->errors && !phrase)
    check_reached(compiler, pattern, type->token);
  else if (errors == compiler->errors && compiler->nodes.items[row.body].kind == EXPR_TYPE_ACTION)
    check_action(compiler, pattern, compiler->nodes.items[row.body], phrase);
  row.variables = (uint8_t)scope.count;
  PUSH(compiler, compiler->rows, row);
  compiler->scope = nullptr;
}

static void add_legal(Compiler *compiler, const Ast *ast) {
  for (const Ast *phrase = ast->first->first; phrase; phrase = phrase->next)
    if (phrase->kind != A_PHRASE || phrase->count > 1)
      report_error_at(compiler, phrase->last->token, "expected ',' before this");
    else
      add_type_rule(compiler, phrase->first, ast->last, nullptr);
}

/* `forbid a, b` lists operations, while `forbid a %x, %y` is one pattern. */
static void add_forbid(Compiler *compiler, const Ast *ast) {
  const Ast *items = ast->first->next;
  if (items->first->count > 1 || items->last->kind == A_CLAUSE) {
    compile_rule(compiler, ast, items);
    return;
  }
  for (const Ast *phrase = items->first; phrase; phrase = phrase->next) {
    Ast alone = *phrase;
    alone.next = nullptr;
    compile_rule(compiler, ast,
                 &(Ast){.kind = A_ITEMS, .token = phrase->token, .first = &alone, .count = 1});
  }
}

static void apply_setting(Compiler *compiler, const Ast *name, const Ast *value) {
  Settings *settings = &compiler->tables.settings;
  const struct {
    const char *name, *off, *on;
    bool *field;
    const char *table;
  } choices[] = {{"results", "struct", "pointers", &settings->result_pointers, "target"},
                 {"functions", "all", "kernels", &settings->kernels_only, "pass"},
                 {"edges", "shared", "fresh", &settings->rematerialize_at_uses, "pass"},
                 {"storage", "kept", "local", &settings->local_storage, "pass"},
                 {"arguments", nullptr, nullptr, nullptr, "target"}};
  Suggestion suggestion = {.word = name->token->text};
  for (size_t i = 0; i < COUNT_OF(choices); i++) {
    add_suggestion_candidate(&suggestion, choices[i].name);
    if (!is_word(name, choices[i].name))
      continue;
    if (!is_same_text(compiler->table->token->text, choices[i].table))
      report_error_at(compiler, name->token, "only a %s has the setting '%s'", choices[i].table,
                      choices[i].name);
    bool first = !(compiler->settings_stated & 1U << i);
    compiler->settings_stated |= 1U << i;
    if (!choices[i].field) {
      RuleExpr count =
          value->kind == A_NUMBER ? compile_number_literal(compiler, value).node : (RuleExpr){0};
      if (count.kind != EXPR_NUMBER || count.value < 2)
        report_error_at(compiler, value->token, "expected a number, at least 2");
      else if (first)
        settings->arguments = (uint32_t)count.value;
    } else if (!is_word(value, choices[i].off) && !is_word(value, choices[i].on)) {
      report_error_at(compiler, value->token, "expected '%s' or '%s'", choices[i].off,
                      choices[i].on);
    } else if (first) {
      *choices[i].field = is_word(value, choices[i].on);
    }
    return;
  }
  report_unknown_name(compiler, name->token, "setting", &suggestion);
}

void compile_table(Compiler *compiler, const Ast *ast) {
  if (compiler->table && compiler->table->token->source == ast->token->source)
    report_error_at(compiler, ast->token, "this file already has a table, on line %u",
                    compiler->table->token->line);
  if (!compiler->table) {
    compiler->first_table = ast;
    compiler->tables.name = ast->first->token->text;
    compiler->tables.settings.is_module_target = is_same_text(ast->token->text, "target");
  }
  compiler->table = ast;
  for (const Ast *row = ast->last->first; row; row = row->next)
    if (row->kind == A_LEGAL)
      add_legal(compiler, row);
    else if (row->kind == A_RULE)
      add_forbid(compiler, row);
    else if (row->kind == A_ASSIGN)
      apply_setting(compiler, row->first, row->last);
    else if (row->kind == A_TYPE_RULE)
      add_type_rule(compiler, row->first, row->first->next, row->last);
}

static bool may_match_i1(Compiler *compiler, RuleExpr pattern) {
  if (pattern.kind == PATTERN_OR)
    return may_match_i1(compiler, get_node_child(compiler, pattern, 0)) ||
           may_match_i1(compiler, get_node_child(compiler, pattern, 1));
  return pattern.kind != PATTERN_VECTOR && pattern.kind != PATTERN_CLASS &&
         get_static_width(compiler, pattern) <= 1 &&
         (pattern.kind != PATTERN_EQUAL ||
          get_node_child(compiler, pattern, 0).kind != EXPR_FORMAT);
}

void check_table(Compiler *compiler) {
  for (uint32_t i = 0; i < compiler->rows.count; i++) {
    RuleExpr action = compiler->nodes.items[compiler->rows.items[i].body];
    if (action.kind == EXPR_TYPE_ACTION && action.sub == TYPE_ACTION_LEGAL &&
        may_match_i1(compiler, compiler->nodes.items[compiler->rows.items[i].pattern]))
      return;
  }
  if (compiler->tables.settings.is_module_target)
    report_error_at(compiler, compiler->first_table->first->token,
                    "a target must keep i1 legal: compares and branches need it");
}
