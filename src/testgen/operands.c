/* Generates the operands that a pattern does not constrain: constants, and values with different
 * defining operations. */
#include "engine/ir/constant.h"
#include "engine/rewrite/evaluate.h"
#include "engine/runtime/bigint.h"
#include "engine/runtime/literal.h"
#include "src/testgen/search.h"

enum { MAX_SCENERY = 3 };

/* What is known of an operand when the rule sees it. */
enum {
  MOOD_PADDED, /* nothing: the bits above its width are arbitrary */
  MOOD_PLAIN,  /* an argument, which the engine zero-extends */
  MOOD_SIGNED, /* sign-extended, with any value */
  MOOD_ZEXT,   /* made from a narrower integer */
  MOOD_SEXT,
  MOOD_CONSTANT,
  MOOD_POISON
};

Node *generate_argument(Generator *generator, Type *type) {
  return type ? create_node(generator->runtime->graph, NODE_ARGUMENT, OP_NONE, type, 0) : nullptr;
}

Type *get_promoted_type(Runtime *runtime, Type *type) {
  if (type->action == KIND_PROMOTE)
    return type->part;
  return type->action && type->lane->action == KIND_PROMOTE
             ? get_type_with_lanes_of(runtime->context, type, type->lane->part)
             : nullptr;
}

static RuleValue add_to_number(Generator *generator, RuleValue number, int64_t step) {
  return apply_operator(generator->runtime->context, OPERATOR_ADD, number, make_number(step));
}

static RuleValue pick_number(Generator *generator, const Type *type, const Type *main) {
  int64_t nudge = random_chance(generator, 2) ? 0 : (int64_t)random_below(generator, 3) - 1;
  if (generator->literals && generator->literals->count && random_chance(generator, 5))
    return add_to_number(
        generator,
        eval(&generator->frame,
             generator->literals->items[random_below(generator, generator->literals->count)]),
        nudge);
  int64_t width = main->width ? main->width : 1;
  int64_t bit =
      random_chance(generator, 3) ? type->width - 1 : (int64_t)random_below(generator, type->width);
  switch (random_below(generator, 12)) {
  case 10:
  case 11: return make_number(1 + (int64_t)random_below(generator, 4));
  case 0: return make_number((int64_t)random_below(generator, 4) - 1);
  case 1: return make_number(width + nudge);
  case 2:
    return make_number((int64_t)(main->part->width * random_below(generator, main->parts + 1)) +
                       nudge);
  case 3:
  case 4:
    return make_number(
        (int64_t)random_below(generator, main->lanes > 1 ? main->lanes + 1 : (uint64_t)width));
  case 5: return make_number((int64_t)random_below(generator, (uint64_t)width));
  case 6:
  case 7:
    return add_to_number(
        generator,
        apply_operator(generator->runtime->context, OPERATOR_SHL, make_number(1), make_number(bit)),
        nudge);
  case 8: return make_number((int64_t)random_below(generator, 1024));
  default: return make_number((int64_t)random_below(generator, UINT64_MAX));
  }
}

static Node *create_test_constant(Generator *generator, RuleValue literal, Type *type) {
  bool usable = is_number(literal) || literal.tag == VALUE_FLOAT;
  return usable ? get_literal_constant(generator->runtime->context, literal, type) : nullptr;
}

Node *generate_constant(Generator *generator, const RuleExpr *number, Type *type,
                        const Type *main) {
  Frame *frame = &generator->frame;
  while (number && number->kind == PATTERN_OR)
    number = get_child(frame, number, (uint32_t)random_below(generator, 2));
  if (type->lane->kind != TYPE_INT)
    return number ? nullptr
                  : create_test_constant(generator, make_number(type->lane->kind == TYPE_FP), type);
  if (number && number->kind == PATTERN_EQUAL)
    return create_test_constant(generator, eval(frame, get_child(frame, number, 0)), type);
  if (number && number->kind == PATTERN_BIND && frame->variables[number->value].tag != VALUE_UNSET)
    return create_test_constant(generator, frame->variables[number->value], type);
  const RuleExpr *required =
      number && number->kind == PATTERN_BIND && frame->rule->guard
          ? find_guard_requirement(generator->runtime->context->tables,
                                   &frame->nodes[frame->rule->guard], number->value)
          : nullptr;
  Node *constant =
      required ? create_test_constant(generator, eval(frame, required), type) : nullptr;
  /* It may name a variable that is not generated yet. */
  clear_failure(generator->runtime->context);
  if (!is_number(generator->last_number) || !random_chance(generator, 3))
    generator->last_number = pick_number(generator, type, main);
  return constant ? constant : create_test_constant(generator, generator->last_number, type);
}

/* A constant that no pattern binds: a scalar, a splat, or a vector with different lanes. */
static Node *generate_free_constant(Generator *generator, Type *type, const Type *main) {
  if (type->kind != TYPE_VECTOR || type->lane->kind != TYPE_INT || random_chance(generator, 2))
    return generate_constant(generator, nullptr, type, main);
  Node **lanes = NEW(&generator->runtime->graph->arena, Node *, type->lanes);
  for (uint32_t k = 0; k < type->lanes; k++)
    if (!(lanes[k] = generate_constant(generator, nullptr, type->lane, main)))
      return nullptr;
  return get_constant_vector(generator->runtime->context, type, lanes);
}

static Node *generate_extension(Generator *generator, unsigned op, Type *type) {
  Runtime *runtime = generator->runtime;
  Type *narrow = random_chance(generator, 2) && type->action == KIND_EXPAND
                     ? type->part
                     : pick_scalar_type(generator, CLASS_INT);
  if (!narrow || narrow->width >= type->width)
    return generate_argument(generator, type);
  return OP(runtime->graph, op, type,
            generate_argument(generator, get_type_with_lanes_of(runtime->context, type, narrow)));
}

/* One of its low bits is known, which rules out some lanes. */
static Node *generate_partly_known_value(Generator *generator, Type *type) {
  int64_t bit = INT64_C(1) << random_below(generator, type->width < 3 ? type->width : 3);
  bool is_one = random_chance(generator, 2);
  generator->constants++;
  return OP(generator->runtime->graph, is_one ? OP_OR : OP_AND, type,
            generate_argument(generator, type),
            get_constant(generator->runtime->context, type, is_one ? bit : ~bit));
}

/* A combine rule may look at more than its pattern names. */
static Node *generate_nested_operation(Generator *generator, Type *type) {
  unsigned op = type->kind != TYPE_VECTOR && random_chance(generator, 2) ? OP_EXTRACTELEMENT
                                                                         : generator->root_op;
  generator->depth++;
  Node *node = op == OP_SWITCH ? nullptr : generate_operation(generator, nullptr, op, type);
  generator->depth--;
  clear_failure(generator->runtime->context);
  return node;
}

static Node *generate_unconstrained_value(Generator *generator, Type *type, const Type *main) {
  static const uint8_t moods[] = {MOOD_PADDED, MOOD_PADDED, MOOD_PADDED, MOOD_PADDED,
                                  MOOD_PADDED, MOOD_PLAIN,  MOOD_PLAIN,  MOOD_SIGNED,
                                  MOOD_SIGNED, MOOD_ZEXT,   MOOD_ZEXT,   MOOD_SEXT};
  Runtime *runtime = generator->runtime;
  bool combines = generator->kinds & (KIND_COMBINE | KIND_SHRINK);
  bool plain = generator->owner->options.plain;
  Node *node = combines && !plain && generator->depth < MAX_SCENERY && random_chance(generator, 4)
                   ? generate_nested_operation(generator, type)
                   : nullptr;
  generator->constants += node != nullptr;
  if (node)
    return node;
  bool is_index = type != main && type->kind == TYPE_INT && main->kind == TYPE_VECTOR;
  unsigned operand_kind = generator->bare || type->lane->kind == TYPE_PTR ? MOOD_PLAIN
                          : plain                                         ? MOOD_PADDED
                          : random_chance(generator, is_index ? 3 : 16)   ? MOOD_CONSTANT
                          : random_chance(generator, combines ? 16 : 128) ? MOOD_POISON
                          : random_chance(generator, 3)
                              ? DRAW_FROM(generator, moods)
                              : moods[generator->operand_kind % COUNT_OF(moods)];
  generator->constants += operand_kind >= MOOD_CONSTANT;
  if (operand_kind >= MOOD_CONSTANT)
    return operand_kind == MOOD_POISON ? get_poison(runtime->context, type)
                                       : generate_free_constant(generator, type, main);
  if (is_index && !type->action && !generator->bare && !plain && random_chance(generator, 2))
    return generate_partly_known_value(generator, type);
  if (type->lane->kind != TYPE_INT || !type->action)
    return generate_argument(generator, type);
  if (operand_kind >= MOOD_ZEXT)
    return generate_extension(generator, operand_kind == MOOD_ZEXT ? OP_ZEXT : OP_SEXT, type);
  Type *container = operand_kind == MOOD_PLAIN ? nullptr : get_promoted_type(runtime, type);
  if (!container)
    return generate_argument(generator, type);
  node = OP(runtime->graph, OP_TRUNC, type, generate_argument(generator, container));
  /* A shift by a value, unlike one by zero, is not folded away. */
  return operand_kind == MOOD_SIGNED
             ? OP(runtime->graph, OP_ASHR, type, node, generate_argument(generator, type))
             : node;
}

Node *generate_value(Generator *generator, const RuleExpr *pattern, Type *type, const Type *main) {
  Frame *frame = &generator->frame;
  const RuleExpr *first = pattern ? get_child(frame, pattern, 0) : nullptr;
  switch (pattern ? pattern->kind : PATTERN_ANY) {
  case PATTERN_POISON:
    return import_constant(generator->runtime->context,
                           (pattern->sub ? LLVMGetUndef : LLVMGetPoison)(type->ref));
  case PATTERN_FLOAT:
    return type->lane->kind == TYPE_FP ? create_test_constant(generator, eval(frame, first), type)
                                       : nullptr;
  case PATTERN_CONSTANT: return generate_constant(generator, first, type, main);
  case PATTERN_OR: return generate_value(generator, first + random_below(generator, 2), type, main);
  case PATTERN_AND:
    if (first->kind == PATTERN_OP) {
      const uint16_t *set = &generator->runtime->context->tables->sets[first->value];
      return generate_operation(generator, pattern, set[1 + random_below(generator, set[0])], type);
    }
    return generate_value(generator, first, type, main);
  case PATTERN_BIND:
    if (frame->variables[pattern->value].tag == VALUE_NODE)
      return frame->variables[pattern->value].value;
    return generate_unconstrained_value(generator, type, main);
  default: return generate_unconstrained_value(generator, type, main);
  }
}

/* A vector that is loaded, or stored, one lane at a time. Returns the last insert or store. */
Node *generate_adjacent_accesses(Generator *generator, unsigned op) {
  Runtime *runtime = generator->runtime;
  ModuleContext *context = runtime->context;
  Graph *graph = runtime->graph;
  Type *type = pick_type(generator, CLASS_VECTOR);
  if (!type)
    return nullptr;
  Node *base = generate_argument(generator, context->types.slot_pointer);
  Node *vector = op == OP_STORE ? generate_argument(generator, type) : get_poison(context, type);
  Node *access = nullptr;
  bool descending = random_chance(generator, 2);
  uint64_t skew = random_below(generator, 4); /* how many lanes past an aligned address it starts */
  for (uint32_t i = 0; i < type->lanes; i++) {
    uint32_t k = descending ? type->lanes - 1 - i : i;
    Node *index = get_constant(context, context->types.i32, k);
    Node *address = OP(graph, OP_GETELEMENTPTR, base->type, base, index);
    address->accessed = type->lane;
    if (access)
      APPEND(generator->effects, access);
    if (op == OP_STORE) {
      access = OP(graph, op, context->types.void_type,
                  OP(graph, OP_EXTRACTELEMENT, type->lane, vector, index), address);
    } else {
      access = OP(graph, OP_LOAD, type->lane, address);
      vector = OP(graph, OP_INSERTELEMENT, type, vector, access, index);
    }
    access->alignment = encode_alignment((skew + k) * get_alloc_size(context, type->lane) | 64);
  }
  return op == OP_STORE ? access : vector;
}
