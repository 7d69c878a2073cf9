/* Generates a candidate operation from its signature and an optional pattern. The engine's own
 * type inference and matcher then validate it. */
#include "engine/ir/constant.h"
#include "engine/ir/intrinsic.h"
#include "engine/ir/operation.h"
#include "engine/probe.h"
#include "engine/rewrite/evaluate.h"
#include "engine/rewrite/match.h"
#include "engine/runtime/list.h"
#include "engine/runtime/typing.h"
#include "src/testgen/overloads.h"
#include "src/testgen/search.h"

enum { MAX_OPERANDS = 64 };

typedef struct {
  Generator *d;
  const RuleExpr *pattern;  /* the PATTERN_AND, or nullptr */
  const RuleExpr *operands; /* the patterns of the first `written` */
  uint32_t written, count;
  unsigned op;
  const Operation *operation;
  const OperandConstraint *slots, *results;
  Type *main, *other;   /* T and U */
  LLVMTypeRef overload; /* of an intrinsic without a signature, or nullptr */
} Shape;

void reset_generator(Generator *generator, TargetConfiguration *configuration, const Rule *rule,
                     unsigned op) {
  Runtime *runtime = generator->runtime = configuration->runtime;
  generator->configuration = configuration;
  reset_probe(runtime);
  generator->effects.count = 0;
  generator->root_op = op;
  generator->constants = 0;
  generator->last_number = make_void();
  generator->operand_kind = (unsigned)random_below(generator, UINT16_MAX);
  generator->match =
      (Match){.op = runtime->context->constants.void_node, .kinds = generator->kinds};
  generator->frame = (Frame){runtime, runtime->context->tables->nodes, rule, generator->variables,
                             &generator->match};
  memset(generator->variables, 0, rule ? rule->variables * sizeof(RuleValue) : 0);
}

/* What the test of `kind` in an operation's or an operand's pattern asks for, or nullptr. */
static const RuleExpr *find_subpattern(Generator *generator, const RuleExpr *pattern,
                                       RuleExprKind kind) {
  for (uint32_t i = 1; pattern && pattern->kind == PATTERN_AND && i < pattern->count; i++)
    if (get_child(&generator->frame, pattern, i)->kind == kind)
      return get_child(&generator->frame, get_child(&generator->frame, pattern, i), 0);
  return nullptr;
}

/* Returns the only value that `pattern` matches, or VALUE_UNSET. */
static RuleValue get_fixed_value(Generator *generator, const RuleExpr *pattern) {
  Frame *frame = &generator->frame;
  switch (pattern ? pattern->kind : PATTERN_ANY) {
  case PATTERN_OR:
    return get_fixed_value(generator,
                           get_child(frame, pattern, (uint32_t)random_below(generator, 2)));
  case PATTERN_AND: return get_fixed_value(generator, get_child(frame, pattern, 0));
  case PATTERN_EQUAL: return eval(frame, get_child(frame, pattern, 0));
  case PATTERN_BIND: return frame->variables[pattern->value];
  default: return (RuleValue){0};
  }
}

Type *generate_type(Generator *generator, const RuleExpr *pattern) {
  if (!pattern)
    return nullptr;
  const RuleExpr *first = get_child(&generator->frame, pattern, 0);
  if (pattern->kind == PATTERN_OR)
    return generate_type(generator, first + random_below(generator, 2));
  RuleValue item = get_fixed_value(
      generator, pattern->kind == PATTERN_INT || pattern->kind == PATTERN_VECTOR ? first : pattern);
  if (pattern->kind == PATTERN_INT)
    return item.tag == VALUE_NUMBER ? get_integer_type(generator->runtime->context, item.number)
                                    : nullptr;
  if (pattern->kind != PATTERN_VECTOR)
    return item.tag == VALUE_TYPE ? item.type : nullptr;
  Type *like = pick_type(generator, CLASS_VECTOR);
  Type *lane = generate_type(generator, first + 1);
  if (!like)
    return nullptr;
  return get_vector_type(generator->runtime->context,
                         item.tag == VALUE_NUMBER ? item.number : like->lanes,
                         lane ? lane : like->lane);
}

static Type *generate_operand_type(Generator *generator, const RuleExpr *pattern) {
  if (pattern->kind == PATTERN_BIND && generator->variables[pattern->value].tag == VALUE_NODE)
    return generator->variables[pattern->value].value->type;
  Type *type = generate_type(generator, find_subpattern(generator, pattern, PATTERN_TYPE));
  return type || pattern->kind != PATTERN_AND
             ? type
             : generate_operand_type(generator, get_child(&generator->frame, pattern, 0));
}

static const OperandConstraint *get_shape_constraint(const Shape *shape, uint32_t i) {
  static const OperandConstraint main = {.role = TYPE_VAR_T};
  return shape->operation->operands
             ? get_operand_constraint(shape->d->runtime->context, shape->op, i)
             : &main;
}

/* The class that the signature gives T or U, or -1 if it has no such type. */
static int get_type_variable_class(const Shape *shape, unsigned role) {
  int found = role == TYPE_VAR_T && shape->operation->traits & TRAIT_UNDECLARED ? CLASS_ANY : -1;
  for (int i = 0; i < shape->operation->operands + shape->operation->results; i++)
    if (shape->slots[i].role == role && found <= CLASS_ANY)
      found = shape->slots[i].type_class;
  return found;
}

/* The 3 of interleave3, or 0. */
static uint32_t get_interleave_factor(const Shape *shape) {
  char last = shape->operation->name[strlen(shape->operation->name) - 1];
  return last >= '2' && last <= '9' ? (uint32_t)(last - '0') : 0;
}

static Type *pick_type_of_same_size(Generator *generator, Type *type) {
  Runtime *runtime = generator->runtime;
  ModuleContext *context = runtime->context;
  int64_t bits = (int64_t)get_bit_count(type);
  if (type->lane->kind == TYPE_PTR || !bits)
    return type->kind == TYPE_PTR ? get_vector_type(context, 1, type) : type->lane;
  for (unsigned tries = random_chance(generator, 6) ? 0 : 24; tries; tries--) {
    Type *lane = pick_scalar_type(generator, CLASS_ANY);
    if (lane && lane->kind != TYPE_PTR && bits % lane->width == 0 && bits / lane->width <= 64)
      return (random_chance(generator, 8) ? get_vector_type
                                          : get_fragment_type)(context, bits / lane->width, lane);
  }
  return get_integer_type(context, bits);
}

/* T for a given U, or U for a given T. */
static Type *pick_other_type(const Shape *shape, Type *actual, unsigned type_class) {
  Generator *generator = shape->d;
  Runtime *runtime = generator->runtime;
  uint32_t factor = get_interleave_factor(shape);
  if (!actual)
    return pick_type(generator, type_class);
  if (shape->op == OP_BITCAST)
    return pick_type_of_same_size(generator, actual);
  if (shape->op == OP_PTRTOADDR && actual->lane->kind == TYPE_PTR)
    return get_type_with_lanes_of(runtime->context, actual,
                                  get_index_type(runtime->context, actual));
  if (type_class == CLASS_ANY && factor && actual->lanes % factor == 0) {
    Type *members[factor];
    for (uint32_t i = 0; i < factor; i++)
      members[i] = get_vector_type(runtime->context, actual->lanes / factor, actual->lane);
    return get_struct_type(runtime->context, members, factor);
  }
  bool lanewise = type_class == CLASS_INT || type_class == CLASS_FP || type_class == CLASS_POINTERS;
  Type *drawn = (lanewise ? pick_scalar_type : pick_type)(generator, type_class);
  if (!drawn || is_aggregate(actual))
    return drawn;
  if (lanewise)
    return random_chance(generator, 8) ? drawn
                                       : get_type_with_lanes_of(runtime->context, actual, drawn);
  if (type_class == CLASS_INTS && random_chance(generator, 2))
    return get_type_with_lanes_of(runtime->context, drawn, runtime->context->types.i1);
  if (type_class != CLASS_VECTOR)
    return drawn;
  return get_vector_type(runtime->context,
                         factor                        ? factor * actual->lanes
                         : random_chance(generator, 3) ? actual->lanes
                                                       : drawn->lanes,
                         actual->lane);
}

static void adapt_to_result(Shape *shape, Type *result) {
  Generator *generator = shape->d;
  unsigned role = shape->operation->results == 1 ? shape->results[0].role : TYPE_VAR_NONE;
  if (role == TYPE_VAR_T || shape->operation->traits & TRAIT_UNDECLARED)
    shape->main = shape->main ? shape->main : result;
  else if (role == TYPE_VAR_U)
    shape->other = result;
  if (shape->main || (role != TYPE_VAR_MASK && role != TYPE_VAR_LANE))
    return;
  Type *drawn =
      role == TYPE_VAR_MASK
          ? pick_scalar_type(generator, (unsigned)get_type_variable_class(shape, TYPE_VAR_T))
          : pick_type(generator, CLASS_VECTOR);
  if (drawn)
    shape->main = role == TYPE_VAR_MASK
                      ? get_type_with_lanes_of(generator->runtime->context, result, drawn)
                      : get_type_with_lanes_of(generator->runtime->context, drawn, result);
}

static bool choose_types(Shape *shape, Type *result) {
  Generator *generator = shape->d;
  for (uint32_t i = 0; i < shape->written; i++) {
    unsigned role = get_shape_constraint(shape, i)->role;
    Type **type = role == TYPE_VAR_T ? &shape->main : role == TYPE_VAR_U ? &shape->other : nullptr;
    if (type && !*type)
      *type = generate_operand_type(generator, &shape->operands[i]);
  }
  const RuleExpr *stated = find_subpattern(generator, shape->pattern,
                                           shape->op == OP_LOAD ? PATTERN_ACCESSED : PATTERN_TYPE);
  if (result || (result = generate_type(generator, stated)))
    adapt_to_result(shape, result);
  bool selects = shape->op == OP_EXTRACTVALUE || shape->op == OP_INSERTVALUE;
  int main_class = selects ? CLASS_AGGREGATE : get_type_variable_class(shape, TYPE_VAR_T);
  int other_class = selects ? -1 : get_type_variable_class(shape, TYPE_VAR_U);
  if (main_class >= 0 && !shape->main &&
      !(shape->main = pick_other_type(shape, shape->other, (unsigned)main_class)))
    return false;
  if (other_class >= 0 && !shape->other &&
      !(shape->other = pick_other_type(shape, shape->main, (unsigned)other_class)))
    return false;
  if (main_class >= 0 && !has_type_class(shape->main, (unsigned)main_class))
    return false;
  /* An operand's pattern may repeat the result's type. */
  if (stated && shape->other && shape->operation->results == 1 &&
      shape->results[0].role == TYPE_VAR_U)
    return match_pattern(&generator->frame, stated, make_type(shape->other), 0);
  return true;
}

/* An intrinsic without a signature gets one of LLVM's own types for it, where that is safe. */
static LLVMTypeRef pick_overload(const Shape *shape) {
  Generator *generator = shape->d;
  unsigned id = generator->runtime->context->target->intrinsic_of_op[shape->op];
  char kinds[MAX_OVERLOADS];
  LLVMTypeRef overloads[MAX_OVERLOADS];
  int count =
      shape->operation->traits & TRAIT_UNDECLARED ? overload_kinds(id, kinds, MAX_OVERLOADS) : -1;
  for (int i = 0; i < count; i++) {
    Type *type = kinds[i] == 'p' ? generator->runtime->context->types.slot_pointer
                                 : pick_type(generator, kinds[i] == 'i'   ? CLASS_INT
                                                        : kinds[i] == 'f' ? CLASS_FP
                                                        : kinds[i] == 'v' ? CLASS_VECTOR
                                                                          : CLASS_ANY);
    if (!type)
      return nullptr;
    overloads[i] = type->ref;
  }
  return count < 0 ? nullptr
                   : LLVMIntrinsicGetType(generator->runtime->context->llvm_context, id, overloads,
                                          (size_t)count);
}

static Type *pick_operand_type(const Shape *shape, uint32_t i) {
  Generator *generator = shape->d;
  Runtime *runtime = generator->runtime;
  const OperandConstraint *slot = get_shape_constraint(shape, i);
  Type *stated =
      i < shape->written ? generate_operand_type(generator, &shape->operands[i]) : nullptr;
  LLVMTypeRef fixed = shape->overload;
  if (fixed && i < LLVMCountParamTypes(fixed)) {
    LLVMTypeRef parameters[LLVMCountParamTypes(fixed)];
    LLVMGetParamTypes(fixed, parameters);
    return get_type(runtime->context, parameters[i]);
  }
  if (shape->operation->traits & TRAIT_UNDECLARED)
    return stated ? stated
           : random_chance(generator, 4)
               ? DRAW_FROM(generator,
                           ((Type *[]){runtime->context->types.i1, runtime->context->types.i32,
                                       runtime->context->types.slot_pointer}))
               : shape->main;
  switch (slot->role) {
  case TYPE_VAR_T: return shape->main;
  case TYPE_VAR_U: return shape->other;
  case TYPE_VAR_MASK: return shape->main ? get_mask_type(runtime->context, shape->main) : nullptr;
  case TYPE_VAR_LANE: return shape->main ? shape->main->lane : nullptr;
  case TYPE_VAR_FIXED: return get_integer_type(runtime->context, slot->width);
  default: break;
  }
  if (stated)
    return stated;
  switch (slot->type_class) {
  case CLASS_CONDITION:
    return random_chance(generator, 3) || !shape->main
               ? runtime->context->types.i1
               : get_mask_type(runtime->context, shape->main);
  case CLASS_METADATA:
    return get_type(runtime->context, LLVMMetadataTypeInContext(runtime->context->llvm_context));
  case CLASS_PTR:
    return get_type(runtime->context, LLVMPointerTypeInContext(runtime->context->llvm_context, 0));
  case CLASS_INDEX:
    return random_chance(generator, 2) ? runtime->context->types.i32
                                       : pick_scalar_type(generator, CLASS_INDEX);
  case CLASS_INTS:
  case CLASS_VECTOR: {
    Type *like = shape->main ? shape->main : shape->other;
    if (!like || random_chance(generator, 3))
      return pick_type(generator, slot->type_class);
    return slot->type_class == CLASS_INTS ? get_mask_type(runtime->context, like) : like;
  }
  case CLASS_INT:
    return pick_other_type(shape, random_chance(generator, 4) ? nullptr : shape->main, CLASS_INT);
  default:
    return slot->constant ? get_float_type(runtime->context, FORMAT_DOUBLE)
                          : pick_type(generator, slot->type_class);
  }
}

static RuleValue generate_mask(const Shape *shape) {
  Generator *generator = shape->d;
  RuleValue mask =
      get_fixed_value(generator, find_subpattern(generator, shape->pattern, PATTERN_MASK));
  if (mask.tag != VALUE_UNSET)
    return mask;
  int64_t n = shape->main->lanes;
  mask = create_list(generator->runtime->context, shape->other->lanes);
  int64_t first = (int64_t)random_below(generator, 2) * n;
  unsigned style = (unsigned)random_below(generator, 8);
  bool has_gaps = random_chance(generator, 3);
  for (int64_t k = 0; k < mask.size; k++) {
    int64_t any = (int64_t)random_below(generator, 2 * (uint64_t)n);
    int64_t styles[] = {first + k % n, first + n - 1 - k % n, first, first + any % n,
                        k / 2 % n + k % 2 * n};
    mask.items[k] = make_number(has_gaps && random_chance(generator, 4) ? -1
                                : style < COUNT_OF(styles)              ? styles[style]
                                                                        : any);
  }
  return mask;
}

static bool push_operands(Shape *shape) {
  Generator *generator = shape->d;
  Runtime *runtime = generator->runtime;
  Node *member = nullptr;
  if (shape->op == OP_EXTRACTVALUE || shape->op == OP_INSERTVALUE) {
    member =
        get_constant(runtime->context, runtime->context->types.i32,
                     (int64_t)random_below(generator, shape->main->parts ? shape->main->parts : 1));
    shape->other =
        shape->main->parts ? get_part_type(shape->main, (uint64_t)member->number) : nullptr;
  }
  for (uint32_t i = 0; i < shape->count; i++) {
    const RuleExpr *pattern = i < shape->written ? &shape->operands[i] : nullptr;
    Type *type = pick_operand_type(shape, i);
    if (!type || has_failed(runtime->context) || !is_allowed_type(generator->owner, type))
      return false;
    const Type *main = shape->main ? shape->main : type;
    bool open = !pattern || pattern->kind == PATTERN_ANY || pattern->kind == PATTERN_BIND;
    bool immediate = get_shape_constraint(shape, i)->constant ||
                     (shape->overload && type->kind == TYPE_INT && !random_chance(generator, 3));
    Node *node = type->kind == TYPE_OTHER ? generate_argument(generator, type)
                 : !open || !immediate    ? generate_value(generator, pattern, type, main)
                 : member                 ? member
                                          : generate_constant(generator, nullptr, type, main);
    if (!node || (pattern && !match_pattern(&generator->frame, pattern, make_node_value(node), 0)))
      return false;
    APPEND(runtime->stack, make_node_value(node));
  }
  RuleValue mask = shape->op == OP_SHUFFLEVECTOR ? generate_mask(shape) : make_void();
  if (shape->op == OP_SHUFFLEVECTOR)
    APPEND(runtime->stack, mask);
  return !has_failed(runtime->context);
}

static uint32_t pick_operand_count(const Shape *shape, bool open_ended) {
  uint32_t declared = shape->operation->operands;
  if (shape->overload)
    return LLVMCountParamTypes(shape->overload) + LLVMIsFunctionVarArg(shape->overload);
  if (!(shape->operation->traits & (TRAIT_VARIADIC | TRAIT_UNDECLARED)))
    return declared - (shape->op == OP_SHUFFLEVECTOR);
  if (!open_ended)
    return shape->written;
  uint32_t count = shape->op == OP_SWITCH || shape->op == OP_PHI || !declared
                       ? 1 + (uint32_t)random_below(shape->d, 3)
                   : get_interleave_factor(shape) ? get_interleave_factor(shape)
                                                  : declared;
  return count > shape->written ? count : shape->written;
}

static void add_random_attributes(const Shape *shape, Node *node) {
  static const char *const rmw_words[] = {RMW_PREDICATES};
  Generator *generator = shape->d;
  unsigned flags = flags_of_operation(shape->op);
  if (flags == FLAG_FAST && (generator->owner->options.plain ||
                             (node->type->lane->kind != TYPE_FP && shape->op != OP_FCMP)))
    flags = 0;
  if (!generator->bare && random_chance(generator, 2))
    node->flags = (uint16_t)(flags & random_below(generator, UINT16_MAX));
  for (uint32_t i = 1; shape->pattern && i < shape->pattern->count; i++)
    if (get_child(&generator->frame, shape->pattern, i)->kind == PATTERN_FLAGS)
      node->flags |= (uint16_t)get_child(&generator->frame, shape->pattern, i)->value;
  if (node->flags & FLAG_INBOUNDS & ~FLAG_NUSW)
    node->flags |= FLAG_NUSW;
  RuleValue predicate =
      get_fixed_value(generator, find_subpattern(generator, shape->pattern, PATTERN_PREDICATE));
  node->predicate = (uint8_t)(predicate.tag == VALUE_PREDICATE ? (uint64_t)predicate.number
                              : shape->op == OP_ICMP
                                  ? ICMP_BASE + random_below(generator, LLVMIntSLE - LLVMIntEQ + 1)
                              : shape->op == OP_FCMP
                                  ? FCMP_BASE + random_below(generator, LLVMRealPredicateTrue + 1)
                              : shape->op == OP_ATOMICRMW
                                  ? RMW_BASE + random_below(generator, COUNT_OF(rmw_words))
                                  : 0);
  if (shape->op >= OP_LOAD && shape->op <= OP_CMPXCHG) {
    bool atomic = shape->op >= OP_ATOMICRMW || random_chance(generator, 5);
    node->state |=
        (atomic ? NODE_IS_ATOMIC : 0) | (random_chance(generator, 6) ? NODE_IS_VOLATILE : 0);
    node->alignment = (uint8_t)(atomic ? 1 + 7 : 1 + random_below(generator, 5));
  }
  if (shape->op >= OP_FIRST_NAMED && shape->operation->traits & (TRAIT_READS | TRAIT_EFFECT) &&
      random_chance(generator, 2))
    node->alignment = (uint8_t)(1 + random_below(generator, 5));
  if (shape->op >= OP_FIRST_NAMED || shape->op == OP_CMPXCHG)
    node->state |= NODE_HAS_FIXED_TYPE;
}

static Type *get_result_type(const Shape *shape, Type *result) {
  Runtime *runtime = shape->d->runtime;
  ModuleContext *context = runtime->context;
  if (shape->overload)
    return get_type(context, LLVMGetReturnType(shape->overload));
  if (shape->operation->traits & TRAIT_UNDECLARED)
    return result ? result : random_chance(shape->d, 4) ? context->types.void_type : shape->main;
  if (shape->operation->results == 2 && shape->other)
    return get_struct_type(context, (Type *[]){shape->other, shape->other},
                           2); /* only U's member is read */
  bool gives_pointer = shape->operation->results == 1 && shape->results[0].type_class == CLASS_PTR;
  return gives_pointer ? context->types.slot_pointer : shape->other ? shape->other : shape->main;
}

static bool is_well_formed(Generator *generator, Node *node) {
  bool is_cast = node->op >= OP_TRUNC && node->op <= OP_BITCAST;
  return !(is_cast && node->type == node->args[0]->type) &&
         is_allowed_type(generator->owner, node->type) &&
         (node->op < OP_FIRST_NAMED || node->accessed ||
          find_overload(generator->runtime->graph, node));
}

Node *generate_operation(Generator *generator, const RuleExpr *pattern, unsigned op, Type *result) {
  Runtime *runtime = generator->runtime;
  ModuleContext *context = runtime->context;
  const Operation *operation = get_operation(context, op);
  const RuleExpr *head = pattern ? get_child(&generator->frame, pattern, 0) : nullptr;
  Shape shape = {generator, pattern, .op = op, .operation = operation,
                 .main = result ? nullptr : generator->main};
  shape.slots = &context->tables->slots[operation->slots];
  shape.results = shape.slots + operation->operands;
  shape.operands = head ? get_child(&generator->frame, head, 0) : nullptr;
  shape.written = head ? head->count : 0;
  bool has_rest = shape.written && shape.operands[shape.written - 1].kind == PATTERN_REST;
  bool open_ended = !shape.written || has_rest;
  shape.written -= has_rest;
  shape.overload = pick_overload(&shape);
  shape.count = pick_operand_count(&shape, open_ended);
  if (shape.count > MAX_OPERANDS || !choose_types(&shape, result) || has_failed(context))
    return nullptr;
  /* A pattern's expressions may use W and R. */
  if (!result && shape.main) {
    generator->match.op = generate_argument(generator, shape.other ? shape.other : shape.main);
    generator->match.scrutinee = shape.main;
  }
  InstructionSpec emission = {
      .op = op, .to = get_result_type(&shape, result), .accessed = shape.main};
  if (op == OP_GETELEMENTPTR || op == OP_ALLOCA) {
    emission.accessed =
        generate_type(generator, find_subpattern(generator, pattern, PATTERN_ACCESSED));
    if (!emission.accessed) /* LLVM's own passes count in bytes */
      emission.accessed =
          random_chance(generator, 3) ? context->types.i8 : pick_type(generator, CLASS_ANY);
  }
  size_t base = runtime->stack.count;
  RuleValue operands = push_operands(&shape) ? pop_list(runtime, base) : make_failure();
  runtime->stack.count = base;
  Node *node = operands.tag == VALUE_LIST ? infer_instruction_types(&generator->frame, &emission,
                                                                    operands.items, operands.size)
                                          : nullptr;
  /* A call of a variadic function spells out its type. */
  if (node && shape.overload && LLVMIsFunctionVarArg(shape.overload))
    node->accessed = get_type(context, shape.overload);
  if (!node || (result && node->type != result) || !is_well_formed(generator, node))
    return nullptr;
  add_random_attributes(&shape, node);
  return node;
}

static bool may_guard_hold(Frame *frame, const RuleExpr *guard) {
  if (guard->kind == EXPR_AND)
    return may_guard_hold(frame, get_child(frame, guard, 0)) &&
           may_guard_hold(frame, get_child(frame, guard, 1));
  bool holds = true;
  /* A guard that fails to evaluate needs a test run, which reports the error. */
  return !is_static_expr(frame->runtime->context->tables, guard) ||
         !eval_condition(frame, guard, &holds) || holds;
}

bool may_trigger_rule(Generator *generator, const RuleCandidate *candidate, Node *root) {
  Runtime *runtime = generator->runtime;
  ModuleContext *context = runtime->context;
  const Rule *rule = &context->tables->rules[candidate->rule];
  unsigned layouts = get_rule_kinds(context, root, &(Type *){nullptr});
  bool forbidden = get_operation(context, root->op)->matchers[PHASE_FORBID];
  bool reached = rule->kinds & KIND_TYPE_ACTIONS ? layouts & rule->kinds
                 : rule->kinds & (KIND_LOWER | KIND_FOLD)
                     ? layouts || forbidden || root->op == context->target->assume_op
                     : !layouts || !context->is_module_target;
  if (!reached || has_failed(context))
    return false;
  memset(generator->variables, 0, rule->variables * sizeof(RuleValue));
  generator->match = (Match){.op = root, .kinds = rule->kinds};
  generator->frame.rule = rule;
  return match_pattern(&generator->frame, &generator->frame.nodes[rule->pattern],
                       make_node_value(root), 0) &&
         (!rule->guard || may_guard_hold(&generator->frame, &generator->frame.nodes[rule->guard]));
}
