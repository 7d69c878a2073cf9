#include "gen/sema/signatures.h"

#include "gen/core/arena.h"
#include "gen/core/diagnostic.h"
#include "gen/core/keywords.h"
#include "gen/sema/nodes.h"

enum { MAX_SLOTS = 32 };

static const char *const classes[] = {[CLASS_ANY] = "any",
                                      [CLASS_INT] = "int",
                                      [CLASS_FP] = "fp",
                                      [CLASS_POINTERS] = "pointers",
                                      [CLASS_SCALARS] = "scalars",
                                      [CLASS_VECTOR] = "vector",
                                      [CLASS_INTS] = "ints",
                                      [CLASS_FPS] = "fps",
                                      [CLASS_INDEX] = "index",
                                      [CLASS_PTR] = "ptr",
                                      [CLASS_CONDITION] = "condition",
                                      [CLASS_METADATA] = "metadata"};
static const char *const roles[] = {[TYPE_VAR_NONE] = "",
                                    [TYPE_VAR_T] = "T",
                                    [TYPE_VAR_U] = "U",
                                    [TYPE_VAR_MASK] = "mask",
                                    [TYPE_VAR_LANE] = "lane"};

static void read_word(Compiler *compiler, const Ast *word, OperandConstraint *slot) {
  const char *text = word->kind == A_NAME ? word->token->text : "?";
  int type_class = find_word(text, classes, COUNT_OF(classes));
  int role = find_word(text, roles, COUNT_OF(roles));
  int width = parse_width(text);
  if (is_same_text(text, "const")) {
    slot->constant = true;
  } else if (type_class >= 0) {
    slot->type_class = (uint8_t)type_class;
  } else if (role >= 0) {
    slot->role = (uint8_t)role;
  } else if (width > 0 && width <= UINT8_MAX) {
    slot->role = TYPE_VAR_FIXED;
    slot->width = (uint8_t)width;
  } else {
    report_error_at(
        compiler, word->token,
        "expected T, U, mask, lane, an integer type, or a class such as int, fp or vector");
  }
}

/* Reads phrases up to a clause or the end. `traits` is nullptr where `...` cannot stand. */
static uint8_t read_constraints(Compiler *compiler, const Ast *phrase, uint8_t *traits) {
  uint8_t count = 0;
  for (; phrase && phrase->kind == A_PHRASE; phrase = phrase->next) {
    if (++count > MAX_SLOTS) {
      report_error_at(compiler, phrase->token, "a signature has at most %d operands", MAX_SLOTS);
      return MAX_SLOTS;
    }
    OperandConstraint slot = {0};
    for (const Ast *word = phrase->first; word; word = word->next) {
      bool repeats = traits && word->kind == A_SPREAD && !word->next && !phrase->next;
      if (repeats)
        *traits |= TRAIT_VARIADIC;
      read_word(compiler, repeats ? word->first : word, &slot);
    }
    PUSH(compiler, compiler->slots, slot);
  }
  return count;
}

void read_signature(Compiler *compiler, const Ast *operands, const Ast *result,
                    Operation *operation) {
  operation->slots = compiler->slots.count;
  operation->operands = read_constraints(compiler, operands->first, &operation->traits);
  if (result->next && result->next->kind == A_PHRASE)
    report_error_at(compiler, result->next->token, "write several results in brackets: [T, mask]");
  else if (result->first->kind == A_LIST)
    operation->results = read_constraints(compiler, result->first->first, nullptr);
  else if (!is_word(result->first, "void"))
    operation->results = read_constraints(compiler, result, nullptr);
  unsigned roles_used = 0;
  for (uint32_t i = operation->slots; i < compiler->slots.count; i++)
    roles_used |= 1U << compiler->slots.items[i].role;
  if (roles_used & (1U << TYPE_VAR_MASK | 1U << TYPE_VAR_LANE) && !(roles_used & 1U << TYPE_VAR_T))
    report_error_at(compiler, result->token, "'mask' and 'lane' need a T in the signature");
}

static const OperandConstraint *get_constraint(Compiler *compiler, const Operation *operation,
                                               int operand) {
  if (operand < 0)
    return operation->results == 1 ? &compiler->slots.items[operation->slots + operation->operands]
                                   : nullptr;
  return operand < operation->operands
             ? &compiler->slots.items[operation->slots + (uint32_t)operand]
             : nullptr;
}

static ElementKind get_constraint_element_kind(const OperandConstraint *slot) {
  static const ElementKind of_class[CLASS_AGGREGATE + 1] = {
      [CLASS_INT] = ELEMENT_INT,       [CLASS_INTS] = ELEMENT_INT, [CLASS_INDEX] = ELEMENT_INT,
      [CLASS_CONDITION] = ELEMENT_INT, [CLASS_FP] = ELEMENT_FP,    [CLASS_FPS] = ELEMENT_FP,
      [CLASS_POINTERS] = ELEMENT_PTR,  [CLASS_PTR] = ELEMENT_PTR};
  return slot->role == TYPE_VAR_MASK || slot->role == TYPE_VAR_FIXED ? ELEMENT_INT
                                                                     : of_class[slot->type_class];
}

ElementKind get_expected_element_kind(Compiler *compiler, int op, int operand) {
  const Operation *operation = &compiler->operations.items[op];
  const OperandConstraint *slot = get_constraint(compiler, operation, operand);
  ElementKind lanes = slot ? get_constraint_element_kind(slot) : ELEMENT_UNKNOWN;
  /* Only one of the slots that share T states its class. */
  for (int i = 0; slot && slot->role == TYPE_VAR_T && !lanes && i < operation->operands; i++)
    if (get_constraint(compiler, operation, i)->role == TYPE_VAR_T)
      lanes = get_constraint_element_kind(get_constraint(compiler, operation, i));
  return lanes;
}

/* Of a value, a type, or a pattern for either. */
ElementKind get_element_kind(Compiler *compiler, RuleExpr node) {
  switch (node.kind) {
  case EXPR_FLOAT:
  case EXPR_FORMAT:
  case PATTERN_FLOAT: return ELEMENT_FP;
  case PATTERN_INT:
  case PATTERN_CONSTANT: return ELEMENT_INT;
  case EXPR_PTR: return ELEMENT_PTR;
  case PATTERN_CLASS: return node.sub == CLASS_PTR ? ELEMENT_PTR : ELEMENT_UNKNOWN;
  case EXPR_BUILTIN: return node.sub == BUILTIN_INT ? ELEMENT_INT : ELEMENT_UNKNOWN;
  case EXPR_VARIABLE:
  case PATTERN_BIND: return compiler->scope->variables[node.value].lanes;
  case EXPR_EMIT: return get_expected_element_kind(compiler, node.value, -1);
  case PATTERN_OP:
    return compiler->sets.items[node.value] == 1
               ? get_expected_element_kind(compiler, compiler->sets.items[node.value + 1], -1)
               : ELEMENT_UNKNOWN;
  case EXPR_TYPED:
  case PATTERN_TYPE:
  case PATTERN_EQUAL: return get_element_kind(compiler, get_node_child(compiler, node, 0));
  case EXPR_VECTOR:
  case PATTERN_VECTOR: return get_element_kind(compiler, get_node_child(compiler, node, 1));
  case PATTERN_OR: {
    ElementKind left = get_element_kind(compiler, get_node_child(compiler, node, 0));
    return left == get_element_kind(compiler, get_node_child(compiler, node, 1)) ? left
                                                                                 : ELEMENT_UNKNOWN;
  }
  case PATTERN_AND: {
    ElementKind lanes = ELEMENT_UNKNOWN;
    for (uint32_t i = node.count; i-- > 0 && !lanes;)
      lanes = get_element_kind(compiler, get_node_child(compiler, node, i));
    return lanes;
  }
  default: return ELEMENT_UNKNOWN;
  }
}

void check_element_kind(Compiler *compiler, int op, int operand, RuleExpr actual, const Ast *at) {
  static const char *const names[] = {
      [ELEMENT_INT] = "an integer", [ELEMENT_FP] = "a float", [ELEMENT_PTR] = "a pointer"};
  ElementKind expected = get_expected_element_kind(compiler, op, operand);
  ElementKind found = get_element_kind(compiler, actual);
  if (expected && found && expected != found)
    report_error_at(compiler, at->token, "'%s' %s %s here, not %s%s",
                    compiler->operations.items[op].name, operand < 0 ? "gives" : "takes",
                    names[expected], names[found],
                    actual.kind == PATTERN_CONSTANT && expected == ELEMENT_FP
                        ? "; write a float with a point, as in 1.0, or match any value with a %name"
                        : "");
}

/* Of a value, a type, or a pattern for either. */
int32_t get_static_width(Compiler *compiler, RuleExpr node) {
  switch (node.kind) {
  case EXPR_BUILTIN:
    return node.sub == BUILTIN_INT && node.count &&
                   get_node_child(compiler, node, 0).kind == EXPR_NUMBER
               ? get_node_child(compiler, node, 0).value
               : 0;
  case EXPR_VARIABLE:
  case PATTERN_BIND: return compiler->scope ? compiler->scope->variables[node.value].width : 0;
  case EXPR_TYPED:
  case PATTERN_TYPE:
  case PATTERN_EQUAL: return get_static_width(compiler, get_node_child(compiler, node, 0));
  case PATTERN_AND:
    return get_static_width(compiler, get_node_child(compiler, node, node.count - 1U));
  case EXPR_EMIT:
    for (uint32_t i = 0; node.value >= OP_TRUNC && node.value <= OP_BITCAST && i < node.sub; i++)
      if (get_node_child(compiler, node, i).kind == MODIFIER_TO)
        return get_static_width(compiler,
                                get_node_child(compiler, get_node_child(compiler, node, i), 0));
    return 0;
  default: return 0;
  }
}

void check_widths(Compiler *compiler, int op, const ExprVector *operands, int32_t result,
                  const Token *at) {
  const Operation *operation = &compiler->operations.items[op];
  int32_t shared = 0;
  for (uint32_t i = 0; i < operands->count && i < operation->operands; i++) {
    RuleExpr operand = operands->items[i];
    if (operand.kind == EXPR_SPREAD || operand.kind == EXPR_COMPREHENSION)
      break;
    int32_t width = get_constraint(compiler, operation, (int)i)->role == TYPE_VAR_T
                        ? get_static_width(compiler, operand)
                        : 0;
    if (shared && width && width != shared)
      report_error_at(compiler, at, "'%s' takes operands of one type, not i%d and i%d",
                      operation->name, shared, width);
    shared = width ? width : shared;
  }
  bool extends = op == OP_ZEXT || op == OP_SEXT;
  if (shared && result && (extends ? result < shared : op == OP_TRUNC && result > shared))
    report_error_at(compiler, at, "'%s' cannot turn i%d into i%d", operation->name, shared, result);
}

void check_arity(Compiler *compiler, int op, uint32_t actual, bool open_ended, const Token *at) {
  const Operation *operation = &compiler->operations.items[op];
  bool variadic = operation->traits & TRAIT_VARIADIC;
  uint32_t expected = operation->operands - variadic;
  if (operation->traits & TRAIT_UNDECLARED ||
      (actual < expected ? open_ended : actual == expected || variadic))
    return;
  report_error_at(compiler, at, "'%s' takes %s%u operand%s, not %u", operation->name,
                  variadic ? "at least " : "", expected, expected == 1 ? "" : "s", actual);
}

void check_flags(Compiler *compiler, int op, const Token *flag) {
  unsigned allowed = op == OP_LOAD || op == OP_STORE ? FLAG_NONATOMIC : flags_of_operation(op);
  if (parse_flag(flag->text) & ~allowed)
    report_error_at(compiler, flag, "'%s' cannot have the flag '%s'",
                    compiler->operations.items[op].name, flag->text);
}
