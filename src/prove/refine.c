/* States refinement. Wherever the input is defined, the output must be defined, give the same for
 * each lane and each bit of memory that is not poison, and touch no other bytes. */
#include "src/prove/refine.h"

#include <stdlib.h>

#include "src/prove/query.h"

enum { SHORT_LOOP = 3, LONG_LOOP = 4, WIDEST_UNROLLED = 12, GUESS_DEPTH = 8 };

unsigned get_max_value_width(LLVMValueRef function) {
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function));
  unsigned widest = 0;
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
      for (int i = 0; i < LLVMGetNumOperands(at); i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(at, (unsigned)i));
        LLVMTypeKind kind = LLVMGetTypeKind(type);
        bool counts = (kind == LLVMIntegerTypeKind && !LLVMIsConstant(LLVMGetOperand(at, i))) ||
                      kind == LLVMVectorTypeKind || get_mantissa_width(type);
        if (counts && LLVMSizeOfTypeInBits(layout, type) > widest)
          widest = (unsigned)LLVMSizeOfTypeInBits(layout, type);
      }
  return widest;
}

static void add_failure_condition(Query *query, Term when, const char *what, Term address) {
  if (!is_false(query->smt.z, when))
    APPEND(query->failures, ((Failure){when, what, address}));
}

static void compare_lanes(Query *query, Term guard, Lane before, Lane after, const char *what) {
  Z3_context z = query->smt.z;
  Term matters = mk_and(z, guard, mk_not(z, before.poison));
  Term differs = mk_ne(z, before.bits, after.bits);
  if (query->before.fast_math_flags & FLAG_NSZ && get_mantissa_width(before.type))
    differs =
        mk_and(z, differs, mk_not(z, mk_and(z, is_float_zero(z, before), is_float_zero(z, after))));
  if (before.poison != after.poison)
    add_failure_condition(query, mk_and(z, matters, after.poison),
                          "the output is poison where the input is not", nullptr);
  add_failure_condition(query, mk_and(z, matters, differs), what, nullptr);
}

static void compare_effects(Query *query) {
  static const char what[] = "the output makes other calls or allocations";
  Z3_context z = query->smt.z;
  bool alike = query->before.effects.count == query->after.effects.count;
  for (size_t i = 0; alike && i < query->before.effects.count; i++) {
    const Effect *a = &query->before.effects.items[i], *b = &query->after.effects.items[i];
    alike = !strcmp(a->name, b->name) && a->operands.count == b->operands.count;
    for (unsigned k = 0; alike && k < a->operands.count; k++) {
      Lane x = a->operands.lanes[k], y = b->operands.lanes[k];
      if ((alike = get_term_width(z, x.bits) == get_term_width(z, y.bits)))
        compare_lanes(query, a->guard, x, y, what);
    }
    add_failure_condition(query, Z3_mk_xor(z, a->guard, b->guard), what, nullptr);
  }
  if (!alike)
    mark_unsupported(&query->smt, "a change in calls or allocations");
}

typedef bool (*Serves)(const Access *expected, const Access *actual);

static bool permits(const Access *expected, const Access *actual) {
  return actual->writes || !expected->writes;
}

/* An atomic access keeps its extent. Orderings are numbered by strength, acquire and release
 * apart. */
static bool preserves(const Access *expected, const Access *actual) {
  bool strong =
      actual->ordering >= expected->ordering && !(expected->ordering == LLVMAtomicOrderingAcquire &&
                                                  actual->ordering == LLVMAtomicOrderingRelease);
  return actual->writes == expected->writes && actual->is_volatile >= expected->is_volatile &&
         strong &&
         (!expected->ordering ||
          (actual->position == expected->position && actual->size == expected->size));
}

static Term is_access_missing(Z3_context z, const SymbolicState *state, const Access *expected,
                              Serves serves) {
  Term found = Z3_mk_false(z);
  for (size_t i = 0; i < state->accesses.count; i++) {
    const Access *actual = &state->accesses.items[i];
    if (actual->slot ||
        get_term_width(z, actual->address) != get_term_width(z, expected->address) ||
        !serves(expected, actual))
      continue;
    if (actual->guard == expected->guard && actual->address == expected->address)
      return Z3_mk_false(z);
    found = mk_or(z, found, mk_and(z, actual->guard, mk_eq(z, actual->address, expected->address)));
  }
  return mk_and(z, expected->guard, mk_not(z, found));
}

static void compare_byte(Query *query, Term address) {
  Z3_context z = query->smt.z;
  Term loose, poison;
  Term before = access_byte(&query->before, address, 0, &loose);
  Term after = access_byte(&query->after, address, 0, &poison);
  Term wrong = BV(and, BV(not, loose), BV(or, poison, BV(xor, before, after)));
  if (before != after || loose != poison)
    add_failure_condition(query, mk_not(z, is_zero(z, wrong)),
                          "the output leaves another byte in memory", address);
}

/* The output writes only where the input does, so those are the bytes to compare. */
static void compare_memory(Query *query) {
  Z3_context z = query->smt.z;
  for (size_t i = 0; i < query->after.accesses.count; i++) {
    const Access *a = &query->after.accesses.items[i];
    if (!a->slot)
      add_failure_condition(query, is_access_missing(z, &query->before, a, permits),
                            a->writes ? "the output writes a byte that the input does not"
                                      : "the output reads a byte that the input does not",
                            a->address);
  }
  for (size_t i = 0; i < query->before.accesses.count; i++) {
    const Access *a = &query->before.accesses.items[i];
    if (a->writes)
      compare_byte(query, a->address);
    if (a->is_volatile || a->ordering)
      add_failure_condition(query, is_access_missing(z, &query->after, a, preserves),
                            "the output drops, splits or weakens a volatile or atomic access",
                            a->address);
  }
}

/* Instantiates the nearest free nondeterministic variable in `x` with the corresponding term of
 * the output. */
static bool guess_within(Query *query, Term *guesses, Term x, Term output, unsigned depth) {
  Z3_context z = query->smt.z;
  for (size_t i = 0; i < query->before.choices.count; i++)
    if (query->before.choices.items[i] == x && !guesses[i] &&
        get_term_width(z, x) == get_term_width(z, output)) {
      guesses[i] = output;
      return true;
    }
  Z3_app app = Z3_to_app(z, x);
  Z3_decl_kind kind = Z3_get_decl_kind(z, Z3_get_app_decl(z, app));
  bool moves = kind == Z3_OP_ITE || kind == Z3_OP_EXTRACT || kind == Z3_OP_CONCAT ||
               kind == Z3_OP_ZERO_EXT || kind == Z3_OP_SIGN_EXT;
  for (unsigned i = kind == Z3_OP_ITE; moves && depth && i < Z3_get_app_num_args(z, app); i++)
    if (guess_within(query, guesses, Z3_get_app_arg(z, app, i), output, depth - 1))
      return true;
  return false;
}

/* Any guess is sound. A bad one only costs more rounds of the solver. */
static Term guess_choices(Query *query) {
  Z3_context z = query->smt.z;
  const SymbolicState *before = &query->before;
  if (!before->choices.count)
    return query->wrong;
  Term *guesses = ZEROED(&query->smt.arena, Term, before->choices.count);
  for (unsigned k = 0; k < before->result.count; k++)
    guess_within(query, guesses, before->result.lanes[k].bits, query->after.result.lanes[k].bits,
                 GUESS_DEPTH);
  for (size_t i = 0; i < before->stored.count; i++) {
    Stored stored = before->stored.items[i];
    Term output =
        read_bytes(&query->after, stored.address, get_term_width(z, stored.lane.bits) / 8);
    guess_within(query, guesses, stored.lane.bits, output, GUESS_DEPTH);
  }
  for (size_t i = 0; i < before->choices.count; i++)
    if (!guesses[i])
      guesses[i] = mk_number_like(z, before->choices.items[i], 0);
  return Z3_substitute(z, query->wrong, (unsigned)before->choices.count, before->choices.items,
                       guesses);
}

static Term raises_extra_flag(Z3_context z, Term raised, Term allowed) {
  return raised == allowed ? Z3_mk_false(z) : mk_and(z, raised, mk_not(z, allowed));
}

static Term rounding_differs(Z3_context z, const Exceptions *a, const Exceptions *b) {
  Term lost = mk_or(z, raises_extra_flag(z, a->inexact, b->inexact),
                    raises_extra_flag(z, a->underflow, b->may_underflow));
  Term added = mk_or(z, raises_extra_flag(z, b->may_inexact, a->may_inexact),
                     raises_extra_flag(z, b->underflow, a->may_underflow));
  return mk_or(z, lost, added);
}

static void compare_states(Query *query) {
  Z3_context z = query->smt.z;
  if (query->after.undefined != query->before.undefined)
    add_failure_condition(query, query->after.undefined,
                          "the output has undefined behaviour where the input has none", nullptr);
  if (adds_fast_math_flags(query))
    add_failure_condition(query, Z3_mk_true(z),
                          "the output has a fast-math flag that the input lacks", nullptr);
  for (unsigned k = 0; k < query->before.result.count; k++)
    compare_lanes(query, Z3_mk_true(z), query->before.result.lanes[k], query->after.result.lanes[k],
                  "the results differ");
  compare_memory(query);
  compare_effects(query);
  const Exceptions *a = &query->before.raised, *b = &query->after.raised;
  Term stated = mk_not(z, a->open);
  if (a->invalid != b->invalid)
    add_failure_condition(query, mk_and(z, stated, Z3_mk_xor(z, a->invalid, b->invalid)),
                          "only one of them raises the exception 'invalid'", nullptr);
  query->wrong = Z3_mk_false(z);
  for (size_t i = 0; i < query->failures.count; i++)
    query->wrong = mk_or(z, query->wrong, query->failures.items[i].when);
  query->wrong = mk_and(z, query->wrong,
                        mk_not(z, mk_or(z, query->before.undefined, query->after.unfinished)));
  query->guessed = guess_choices(query);
  query->sampled = mk_and(z, stated, rounding_differs(z, a, b));
  add_failure_condition(query, query->sampled,
                        "only one of them raises the exception 'inexact' or 'underflow'", nullptr);
}

void begin_query(Query *query, LLVMValueRef before, LLVMValueRef after, Precision precision) {
  unsigned widest = get_max_value_width(before);
  *query = (Query){.precision = precision,
                   .functions = {before, after},
                   .argument_count = LLVMCountParams(before)};
  SmtContext *smt = &query->smt;
  create_smt_context(smt, LLVMGetGlobalParent(before), precision == ABSTRACT_FLOATS,
                     SHORT_LOOP + (widest <= WIDEST_UNROLLED ? 2 * widest
                                   : precision == LONG_LOOPS ? LONG_LOOP
                                                             : 0));
  query->arguments = NEW(&smt->arena, Value, query->argument_count + 1);
  for (unsigned i = 0; i < query->argument_count; i++)
    query->arguments[i] = create_input_value(smt, LLVMTypeOf(LLVMGetParam(before, i)));
  query->before = create_state(smt, nullptr);
  query->after = create_state(smt, &query->before);
  if (LLVMGlobalGetValueType(before) != LLVMGlobalGetValueType(after))
    mark_unsupported(smt, "a change of signature");
  query->before.result = run_function(&query->before, before, query->arguments);
  if (!is_false(smt->z, query->before.unfinished))
    mark_unsupported(smt, "a loop in the input");
  if (!smt->unsupported)
    query->after.result = run_function(&query->after, after, query->arguments);
  if (!smt->unsupported)
    compare_states(query);
}

void finish_query(Query *query) {
  free(query->failures.items);
  free_state(&query->before);
  free_state(&query->after);
  free_smt_context(&query->smt);
}
