/* Values, variables and uninterpreted functions. */
#include <stdlib.h>

#include "engine/support/allocator.h"
#include "src/prove/semantics.h"

void create_smt_context(SmtContext *smt, LLVMModuleRef module, bool abstract,
                        unsigned unroll_count) {
  Z3_config config = Z3_mk_config();
  *smt = (SmtContext){.z = Z3_mk_context(config),
                      .layout = LLVMGetModuleDataLayout(module),
                      .abstract = abstract,
                      .unroll_count = unroll_count};
  Z3_del_config(config);
  smt->big_endian = LLVMByteOrder(smt->layout) == LLVMBigEndian;
}

void free_smt_context(SmtContext *smt) {
  free(smt->inputs.items);
  free(smt->applications.items);
  map_free(&smt->sets);
  arena_free(&smt->arena);
  Z3_del_context(smt->z);
}

SymbolicState create_state(SmtContext *smt, const SymbolicState *original) {
  Term no = Z3_mk_false(smt->z);
  return (SymbolicState){.smt = smt,
                         .original = original,
                         .guard = Z3_mk_true(smt->z),
                         .undefined = no,
                         .unfinished = no,
                         .raised = {no, no, no, no, no, no}};
}

void free_state(SymbolicState *state) {
  void *arrays[] = {state->choices.items, state->accesses.items, state->stored.items,
                    state->effects.items, state->slots.items};
  for (size_t i = 0; i < COUNT_OF(arrays); i++)
    free(arrays[i]);
}

void mark_unsupported(SmtContext *smt, const char *what) {
  if (!smt->unsupported)
    smt->unsupported = what;
}

bool is_listed(const char *name, const char *words) {
  size_t length = strlen(name);
  for (const char *at = words; length && (at = strstr(at, name)); at += length)
    if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
      return true;
  return false;
}

const char *copy_name(SmtContext *smt, const char *text, size_t length) {
  return memcpy(ZEROED(&smt->arena, char, length + 1), text, length);
}

static unsigned get_lane_width(SmtContext *smt, LLVMTypeRef type) {
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  if (kind != LLVMScalableVectorTypeKind && kind != LLVMTargetExtTypeKind && LLVMTypeIsSized(type))
    return (unsigned)LLVMSizeOfTypeInBits(smt->layout, type);
  mark_unsupported(smt, "a type without a fixed size");
  return 1;
}

unsigned get_member_count(LLVMTypeRef type) {
  switch (LLVMGetTypeKind(type)) {
  case LLVMStructTypeKind: return LLVMCountStructElementTypes(type);
  case LLVMArrayTypeKind: return (unsigned)LLVMGetArrayLength2(type);
  default: return 0;
  }
}

LLVMTypeRef get_member_type(LLVMTypeRef type, unsigned index) {
  return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                     : LLVMGetElementType(type);
}

unsigned count_lanes(LLVMTypeRef type) {
  unsigned count = 0;
  switch (LLVMGetTypeKind(type)) {
  case LLVMVectorTypeKind: return LLVMGetVectorSize(type);
  case LLVMVoidTypeKind:
  case LLVMMetadataTypeKind:
  case LLVMTokenTypeKind:
  case LLVMStructTypeKind:
  case LLVMArrayTypeKind:
    for (unsigned i = 0; i < get_member_count(type); i++)
      count += count_lanes(get_member_type(type, i));
    return count;
  default: return 1;
  }
}

static Lane *fill_lanes(SmtContext *smt, LLVMTypeRef type, Lane *out) {
  if (get_member_count(type)) {
    for (unsigned i = 0; i < get_member_count(type); i++)
      out = fill_lanes(smt, get_member_type(type, i), out);
    return out;
  }
  LLVMTypeRef lane = LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
  for (unsigned i = 0; i < count_lanes(type); i++)
    *out++ = (Lane){mk_number(smt->z, get_lane_width(smt, lane), 0), Z3_mk_false(smt->z), lane, 0};
  return out;
}

Value create_value(SmtContext *smt, LLVMTypeRef type) {
  Value value = {NEW(&smt->arena, Lane, count_lanes(type) + 1), count_lanes(type)};
  fill_lanes(smt, type, value.lanes);
  return value;
}

static Term create_input(SmtContext *smt, Z3_sort sort) {
  Term variable = Z3_mk_fresh_const(smt->z, "input", sort);
  return APPEND(smt->inputs, variable);
}

Value create_input_value(SmtContext *smt, LLVMTypeRef type) {
  Value value = create_value(smt, type);
  for (Lane *lane = value.lanes; lane < value.lanes + value.count; lane++) {
    lane->bits = create_input(smt, Z3_get_sort(smt->z, lane->bits));
    lane->poison = create_input(smt, Z3_mk_bool_sort(smt->z));
  }
  return value;
}

Lane mk_lane_ite(SmtContext *smt, Term condition, Lane a, Lane b) {
  Z3_context z = smt->z;
  if (is_true(z, condition) || is_false(z, condition))
    return is_true(z, condition) ? a : b;
  if (a.slot != b.slot)
    mark_unsupported(smt, "a choice between stack slots");
  return (Lane){mk_ite(z, condition, a.bits, b.bits), mk_ite(z, condition, a.poison, b.poison),
                a.type, a.slot};
}

Value mk_value_ite(SmtContext *smt, Term condition, Value a, Value b) {
  if (!b.lanes)
    return a;
  Value value = {NEW(&smt->arena, Lane, a.count + 1), a.count};
  for (unsigned i = 0; i < a.count; i++)
    value.lanes[i] = mk_lane_ite(smt, condition, a.lanes[i], b.lanes[i]);
  return value;
}

Term create_nondet_variable(SymbolicState *state, unsigned width) {
  Z3_context z = state->smt->z;
  Term variable = Z3_mk_fresh_const(z, "choice", Z3_mk_bv_sort(z, width));
  return APPEND(state->choices, variable);
}

void add_undefined_condition(SymbolicState *state, Term condition) {
  Z3_context z = state->smt->z;
  state->undefined = mk_or(z, state->undefined, mk_and(z, state->guard, condition));
}

void add_poison_condition(SmtContext *smt, Lane *lane, Term condition) {
  lane->poison = mk_or(smt->z, lane->poison, condition);
}

static Term is_same_application(Z3_context z, const Application *a, const Application *b) {
  if (a->count != b->count || strcmp(a->name, b->name) != 0 ||
      get_term_width(z, a->result) != get_term_width(z, b->result))
    return Z3_mk_false(z);
  Term same = Z3_mk_true(z);
  for (unsigned i = 0; i < a->count; i++) {
    if (get_term_width(z, a->arguments[i]) != get_term_width(z, b->arguments[i]))
      return Z3_mk_false(z);
    same = mk_and(z, same, mk_eq(z, a->arguments[i], b->arguments[i]));
  }
  return same;
}

/* Ackermann's reduction, so that a query needs no theory but bit-vectors and floats. */
Term mk_uninterpreted(SmtContext *smt, const char *name, const Term *arguments, unsigned count,
                      unsigned width) {
  Z3_context z = smt->z;
  Application made = {name, NEW(&smt->arena, Term, count + 1), mk_number(z, width, 0), count,
                      nullptr};
  for (unsigned i = 0; i < count; i++)
    made.arguments[i] = arguments[i];
  Term *same = NEW(&smt->arena, Term, smt->applications.count + 1);
  for (size_t i = 0; i < smt->applications.count; i++)
    if (is_true(z, same[i] = is_same_application(z, &made, &smt->applications.items[i])))
      return smt->applications.items[i].result;
  made.result = made.variable = create_input(smt, Z3_mk_bv_sort(z, width));
  for (size_t i = smt->applications.count; i--;)
    made.result = mk_ite(z, same[i], smt->applications.items[i].result, made.result);
  APPEND(smt->applications, made);
  return made.result;
}

typedef struct {
  const char *name;
  Term *members; /* by rising id */
  unsigned count;
} Set;

static Set set_of(SmtContext *smt, const char *name, Term *x) {
  const Set *known = map_get(&smt->sets, *x);
  return known && !strcmp(known->name, name) ? *known : (Set){name, x, 1};
}

Term combine_as_set(SmtContext *smt, Combine combine, const char *name, Term a, Term b) {
  Set left = set_of(smt, name, &a), right = set_of(smt, name, &b), *all = NEW(&smt->arena, Set, 1);
  *all = (Set){name, NEW(&smt->arena, Term, left.count + right.count), 0};
  Term result = nullptr;
  for (unsigned i = 0, j = 0; i < left.count || j < right.count;) {
    unsigned first = i < left.count ? Z3_get_ast_id(smt->z, left.members[i]) : ~0U;
    unsigned second = j < right.count ? Z3_get_ast_id(smt->z, right.members[j]) : ~0U;
    Term next = all->members[all->count++] = first <= second ? left.members[i] : right.members[j];
    i += first <= second;
    j += second <= first;
    result = result ? combine(smt, name, result, next) : next;
  }
  if (all->count > 1)
    map_put(&smt->sets, result, all);
  return result;
}
