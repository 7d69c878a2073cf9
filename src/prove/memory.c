/* Memory, as a list of the bytes that are read and written, over contents that are arbitrary.
 * Pointer arguments may overlap in any way; each stack slot is apart from all else. */
#include "src/prove/semantics.h"

enum { MAX_ACCESSES = 2048, MAX_COPIED = 128, MAX_REPEATS = 3 };

/* What the bytes of one access have in common. */
typedef struct {
  Lane pointer;
  bool is_volatile;
  LLVMAtomicOrdering ordering;
} AccessLocation;

Term access_byte(const SymbolicState *state, Term address, unsigned slot, Term *poison) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  Term zero = mk_number(z, 8, 0), ones = mk_number(z, 8, -1), bits = zero;
  *poison = ones;
  if (!slot) {
    bits = mk_uninterpreted(smt, "memory", &address, 1, 8);
    *poison = mk_ite(z, is_zero(z, mk_uninterpreted(smt, "poison", &address, 1, 1)), zero, ones);
  }
  for (size_t i = 0; i < state->accesses.count; i++) {
    const Access *a = &state->accesses.items[i];
    if (!a->writes || a->slot != slot ||
        get_term_width(z, a->address) != get_term_width(z, address))
      continue;
    Term hit = mk_and(z, a->guard, mk_eq(z, a->address, address));
    Term *old[] = {&bits, poison}, written[] = {a->bits, a->poison};
    for (unsigned j = 0; j < 2 && !is_false(z, hit); j++) {
      if (a->mask != ones)
        written[j] = BV(or, BV(and, written[j], a->mask), BV(and, *old[j], BV(not, a->mask)));
      *old[j] = mk_ite(z, hit, written[j], *old[j]);
    }
  }
  return bits;
}

/* The offset of an integer's byte `i`, counted from its lowest. */
static unsigned get_byte_offset(const SmtContext *smt, unsigned i, unsigned size) {
  return smt->big_endian ? size - 1 - i : i;
}

Term read_bytes(const SymbolicState *state, Term address, unsigned size) {
  Z3_context z = state->smt->z;
  Term bits = nullptr, poison;
  for (unsigned i = 0; i < size; i++) {
    Term at = mk_offset(z, address, get_byte_offset(state->smt, i, size));
    bits = mk_concat(z, access_byte(state, at, 0, &poison), bits);
  }
  return bits;
}

static Access *record_access(SymbolicState *state, const AccessLocation *p, unsigned offset,
                             unsigned size) {
  Z3_context z = state->smt->z;
  Term address = mk_offset(z, p->pointer.bits, offset);
  add_undefined_condition(state, p->pointer.poison);
  if (p->pointer.slot) {
    Term room = mk_number_like(z, address, (int64_t)state->slots.items[p->pointer.slot - 1].size);
    add_undefined_condition(state, BV(uge, address, room));
  }
  if (state->accesses.count > MAX_ACCESSES)
    mark_unsupported(state->smt, "so much memory");
  APPEND(state->accesses,
         ((Access){state->guard, address, p->pointer.slot, .is_volatile = p->is_volatile,
                   .ordering = p->ordering, .position = offset, .size = size}));
  return &state->accesses.items[state->accesses.count - 1];
}

/* Accesses bits `low` and up of the `size`-byte integer at the location. */
static void read_bits(SymbolicState *state, const AccessLocation *p, unsigned size, unsigned low,
                      Lane *out) {
  Z3_context z = state->smt->z;
  unsigned end = low + get_term_width(z, out->bits);
  out->bits = nullptr;
  out->poison = Z3_mk_false(z);
  for (unsigned bit = low, taken; bit < end; bit += taken) {
    Term address =
             record_access(state, p, get_byte_offset(state->smt, bit / 8, size), size)->address,
         poison;
    Term byte = access_byte(state, address, p->pointer.slot, &poison);
    taken = 8 - bit % 8 < end - bit ? 8 - bit % 8 : end - bit;
    out->bits = mk_concat(z, mk_extract(z, byte, bit % 8, taken), out->bits);
    add_poison_condition(state->smt, out,
                         mk_not(z, is_zero(z, mk_extract(z, poison, bit % 8, taken))));
  }
  /* Assumed not to happen: no atomic access of an integer could keep poison to one lane. */
  if (p->ordering && !state->original)
    add_undefined_condition(state, out->poison);
}

static void write_bits(SymbolicState *state, const AccessLocation *p, unsigned size, unsigned low,
                       Lane x) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  unsigned width = get_term_width(z, x.bits), end = low + width;
  if (x.slot)
    mark_unsupported(smt, "storing the address of a stack slot");
  if (low % 8 == 0 && width % 8 == 0 && !p->pointer.slot) {
    unsigned first = get_byte_offset(smt, smt->big_endian ? end / 8 - 1 : low / 8, size);
    APPEND(state->stored, ((Stored){mk_offset(z, p->pointer.bits, first), x}));
  }
  for (unsigned bit = low, taken; bit < end; bit += taken) {
    Access *a = record_access(state, p, get_byte_offset(smt, bit / 8, size), size);
    taken = 8 - bit % 8 < end - bit ? 8 - bit % 8 : end - bit;
    a->writes = true;
    a->mask = mk_number(z, 8, ((1 << taken) - 1) << bit % 8);
    a->poison = mk_ite(z, x.poison, mk_number(z, 8, -1), mk_number(z, 8, 0));
    a->bits = mk_concat(z, mk_extract(z, x.bits, bit - low, taken),
                        bit % 8 ? mk_number(z, bit % 8, 0) : nullptr);
    a->bits = mk_resize(z, a->bits, 8, false);
  }
}

static void transfer_lane(SymbolicState *state, const AccessLocation *p, Value v, unsigned k,
                          bool writes) {
  unsigned width = get_term_width(state->smt->z, v.lanes[k].bits), size = (v.count * width + 7) / 8;
  unsigned low = (state->smt->big_endian ? v.count - 1 - k : k) * width;
  if (writes)
    write_bits(state, p, size, low, v.lanes[k]);
  else
    read_bits(state, p, size, low, &v.lanes[k]);
}

/* A store fills its last byte: with zeros after an integer, as LLVM's code generator does, and
 * with anything after a vector. */
static void transfer(SymbolicState *state, AccessLocation p, LLVMTypeRef type, Lane *lanes,
                     bool writes) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  Term base = p.pointer.bits;
  if (writes && get_member_count(type)) { /* its padding becomes anything */
    unsigned size = (unsigned)LLVMStoreSizeOfType(smt->layout, type);
    for (unsigned i = 0; i < size; i++)
      write_bits(state, &(AccessLocation){.pointer = p.pointer}, size, 8 * i,
                 (Lane){mk_number(z, 8, 0), Z3_mk_true(z), nullptr, 0});
  }
  for (unsigned i = 0; i < get_member_count(type); i++) {
    LLVMTypeRef member = get_member_type(type, i);
    uint64_t offset = LLVMGetTypeKind(type) == LLVMStructTypeKind
                          ? LLVMOffsetOfElement(smt->layout, type, i)
                          : i * LLVMABISizeOfType(smt->layout, member);
    p.pointer.bits = mk_offset(z, base, (int64_t)offset);
    transfer(state, p, member, lanes, writes);
    lanes += count_lanes(member);
  }
  Value v = {lanes, get_member_count(type) ? 0 : count_lanes(type)};
  for (unsigned k = 0; k < v.count; k++)
    transfer_lane(state, &p, v, k, writes);
  unsigned bits = v.count ? v.count * get_term_width(z, lanes->bits) : 0;
  if (writes && bits % 8) {
    Term loose = LLVMGetTypeKind(type) == LLVMVectorTypeKind ? Z3_mk_true(z) : lanes->poison;
    write_bits(state, &p, bits / 8 + 1, bits,
               (Lane){mk_number(z, 8 - bits % 8, 0), loose, nullptr, 0});
  }
}

/* A slot's addresses are its offsets. */
static void require_alignment(SymbolicState *state, Lane pointer, uint64_t alignment) {
  Z3_context z = state->smt->z;
  if (pointer.slot && alignment > state->slots.items[pointer.slot - 1].alignment)
    add_undefined_condition(state, Z3_mk_true(z));
  if (alignment > 1)
    add_undefined_condition(
        state, mk_not(z, is_zero(z, mk_extract(z, pointer.bits, 0,
                                               (unsigned)__builtin_ctzll(alignment)))));
}

static AccessLocation get_access_location(SymbolicState *state, const Instruction *in,
                                          unsigned operand) {
  AccessLocation p = {in->operands[operand].lanes[0], LLVMGetVolatile(in->ref),
                      has_name(&in->step, "cmpxchg") ? LLVMGetCmpXchgSuccessOrdering(in->ref)
                                                     : LLVMGetOrdering(in->ref)};
  require_alignment(state, p.pointer, LLVMGetAlignment(in->ref));
  return p;
}

static Lane compute_atomic_update(SymbolicState *state, LLVMAtomicRMWBinOp operation, Lane old,
                                  Lane x) {
  static const char *const names[] = {"",          "add",      "sub",     "and",   "and",   "or",
                                      "xor",       "@smax",    "@smin",   "@umax", "@umin", "fadd",
                                      "fsub",      "@maxnum",  "@minnum", "",      "",      "",
                                      "@usub.sat", "@maximum", "@minimum"};
  Z3_context z = state->smt->z;
  if (operation == LLVMAtomicRMWBinOpXchg)
    return x;
  Lane r = run_binary(state, *names[operation] ? names[operation] : "sub", 0, old, x);
  Term below = BV(ult, old.bits, x.bits), one = mk_number_like(z, x.bits, 1);
  if (operation == LLVMAtomicRMWBinOpNand)
    r.bits = BV(not, r.bits);
  if (operation == LLVMAtomicRMWBinOpUIncWrap)
    r.bits = mk_ite(z, below, BV(add, old.bits, one), mk_number_like(z, one, 0));
  if (operation == LLVMAtomicRMWBinOpUDecWrap)
    r.bits = mk_ite(z, BV(ult, BV(sub, old.bits, one), x.bits), BV(sub, old.bits, one), x.bits);
  if (operation == LLVMAtomicRMWBinOpUSubCond)
    r.bits = mk_ite(z, below, old.bits, r.bits);
  return r;
}

/* No other thread comes between, and the operand is not poison. */
static void read_and_write(SymbolicState *state, const Instruction *in) {
  SmtContext *smt = state->smt;
  AccessLocation p = get_access_location(state, in, 0);
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(in->ref, 1));
  Value next = create_value(smt, type);
  transfer(state, p, type, in->result.lanes, false);
  for (unsigned k = 0; k < next.count; k++) {
    Lane old = in->result.lanes[k], x = in->operands[1].lanes[k];
    add_undefined_condition(state, x.poison);
    if (has_name(&in->step, "atomicrmw")) {
      next.lanes[k] = compute_atomic_update(state, LLVMGetAtomicRMWBinOp(in->ref), old, x);
    } else {
      Term found = mk_eq(smt->z, old.bits, x.bits);
      in->result.lanes[1].bits = mk_bit(smt->z, found);
      next.lanes[k] = mk_lane_ite(smt, found, in->operands[2].lanes[0], old);
    }
  }
  transfer(state, p, type, next.lanes, true);
}

static uint64_t get_parameter_alignment(LLVMValueRef call, unsigned index) {
  LLVMAttributeRef found = LLVMGetCallSiteEnumAttribute(
      call, index + 1, LLVMGetEnumAttributeKindForName("align", strlen("align")));
  return found ? LLVMGetEnumAttributeValue(found) : 1;
}

void require_operands_aligned(SymbolicState *state, const Instruction *call) {
  for (unsigned i = 0; i < call->count; i++)
    for (unsigned k = 0; k < call->operands[i].count; k++)
      require_alignment(state, call->operands[i].lanes[k], get_parameter_alignment(call->ref, i));
}

static void run_masked(SymbolicState *state, const Instruction *in) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  bool writes = !in->result.count;
  bool in_place = is_listed(in->step.name, "@masked.load @masked.store");
  bool packs = is_listed(in->step.name, "@masked.expandload @masked.compressstore");
  Value pointers = in->operands[writes], mask = in->operands[1 + writes];
  Value v = writes ? in->operands[0] : in->result;
  AccessLocation p = {.pointer = pointers.lanes[0]};
  Term guard = state->guard, packed = p.pointer.bits;
  for (unsigned k = 0; k < v.count; k++) {
    Term on = is_bit_set(z, mask.lanes[k].bits, 0);
    add_undefined_condition(state, mask.lanes[k].poison);
    state->guard = mk_and(z, guard, on);
    p.pointer = pointers.lanes[pointers.count == 1 ? 0 : k];
    require_alignment(state, p.pointer, get_parameter_alignment(in->ref, writes));
    if (packs)
      p.pointer.bits = packed;
    if (in_place)
      transfer_lane(state, &p, v, k, writes);
    else
      transfer(state, p, v.lanes[k].type, &v.lanes[k], writes);
    int64_t stride = (int64_t)LLVMABISizeOfType(smt->layout, v.lanes[k].type);
    packed = mk_ite(z, on, mk_offset(z, packed, stride), packed);
    if (!writes)
      v.lanes[k] = mk_lane_ite(smt, on, v.lanes[k], in->operands[2].lanes[k]);
    state->guard = guard;
  }
}

/* Whether the input function accesses, through `base`, a byte at or past `address`. */
static Term is_accessed_beyond(const SymbolicState *state, Term base, Term address) {
  Z3_context z = state->smt->z;
  Term first = Z3_mk_false(z), last = first;
  for (size_t i = 0; state->original && i < state->original->accesses.count; i++) {
    const Access *a = &state->original->accesses.items[i];
    if (get_term_width(z, a->address) != get_term_width(z, base))
      continue;
    first = mk_or(z, first, mk_and(z, a->guard, mk_eq(z, a->address, base)));
    last = mk_or(z, last, mk_and(z, a->guard, mk_eq(z, a->address, address)));
  }
  return mk_and(z, first, last);
}

/* Adds `index` times `size` to the pointer. Only accessed bytes are known to be in bounds. */
static void advance_pointer(SymbolicState *state, unsigned flags, Lane *r, Term index,
                            uint64_t size) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  unsigned width = get_term_width(z, r->bits), wide = 2 * width + 2;
  Term base = r->bits, narrow = mk_resize(z, index, width, true), broken = Z3_mk_false(z);
  Term offset = Z3_simplify(z, BV(mul, narrow, mk_number(z, width, (int64_t)size)));
  uint64_t constant;
  r->bits = Z3_is_numeral_ast(z, offset) && Z3_get_numeral_uint64(z, offset, &constant)
                ? mk_offset(z, base, (int64_t)constant)
                : BV(add, base, offset);
  for (int is_signed = 0; is_signed < 2; is_signed++) {
    if (!(flags & (is_signed ? FLAG_NUSW : FLAG_NUW)))
      continue;
    Term exact = BV(mul, mk_resize(z, narrow, wide, is_signed), mk_number(z, wide, (int64_t)size));
    Term holds = mk_and(z, fits_in_width(z, index, width, is_signed),
                        fits_in_width(z, exact, width, is_signed));
    holds = mk_and(z, holds,
                   fits_in_width(z, BV(add, mk_resize(z, base, wide, false), exact), width, false));
    broken = mk_or(z, broken, mk_not(z, holds));
  }
  if ((flags & FLAG_INBOUNDS) == FLAG_INBOUNDS && !r->slot) {
    Term outside = is_bit_set(z, mk_uninterpreted(smt, "outside", (Term[]){base, offset}, 2, 1), 0);
    broken = mk_or(z, broken, mk_and(z, outside, mk_not(z, is_zero(z, offset))));
  }
  if (!is_false(z, broken) && !r->slot)
    add_poison_condition(smt, r,
                         mk_and(z, broken, mk_not(z, is_accessed_beyond(state, base, r->bits))));
}

static void run_address(SymbolicState *state, const Instruction *in, unsigned k) {
  SmtContext *smt = state->smt;
  LLVMTypeRef type = LLVMGetGEPSourceElementType(in->ref);
  Lane *r = &in->result.lanes[k];
  *r = in->operands[0].lanes[in->operands[0].count == 1 ? 0 : k];
  for (unsigned i = 1; i < in->count; i++) {
    Lane index = in->operands[i].lanes[in->operands[i].count == 1 ? 0 : k];
    unsigned field = 0;
    add_poison_condition(smt, r, index.poison);
    if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
      Z3_get_numeral_uint(smt->z, index.bits, &field);
      advance_pointer(state, in->step.flags, r, mk_number(smt->z, 2, 1),
                      LLVMOffsetOfElement(smt->layout, type, field));
      type = get_member_type(type, field);
    } else {
      type = i > 1 ? LLVMGetElementType(type) : type;
      advance_pointer(state, in->step.flags, r, index.bits, LLVMABISizeOfType(smt->layout, type));
    }
  }
}

Lane add_stride(SmtContext *smt, Lane pointer, Lane stride, bool is_signed, uint64_t times) {
  Z3_context z = smt->z;
  Term step = mk_resize(z, stride.bits, get_term_width(z, pointer.bits), is_signed);
  if (times)
    pointer.bits = BV(add, pointer.bits, BV(mul, step, mk_number_like(z, step, (int64_t)times)));
  add_poison_condition(smt, &pointer, stride.poison);
  return pointer;
}

/* Only a copy from or to a stack slot is followed; any other is an effect. */
static bool run_copy(SymbolicState *state, const Instruction *in) {
  Z3_context z = state->smt->z;
  uint64_t size;
  if (!has_name(&in->step, "@memcpy") ||
      !(in->operands[0].lanes->slot | in->operands[1].lanes->slot) ||
      !Z3_is_numeral_ast(z, in->operands[2].lanes->bits) ||
      !Z3_get_numeral_uint64(z, in->operands[2].lanes->bits, &size) || size > MAX_COPIED)
    return false;
  require_operands_aligned(state, in);
  bool is_volatile = is_true(z, is_bit_set(z, in->operands[3].lanes->bits, 0));
  AccessLocation to = {in->operands[0].lanes[0], is_volatile, 0},
                 from = {in->operands[1].lanes[0], is_volatile, 0};
  for (unsigned i = 0; i < size; i++) {
    Term poison, bits = access_byte(state, record_access(state, &from, i, 0)->address,
                                    from.pointer.slot, &poison);
    Access *a = record_access(state, &to, i, 0);
    a->writes = true;
    a->bits = bits;
    a->poison = poison;
    a->mask = mk_number(z, 8, -1);
  }
  return true;
}

static void run_columns(SymbolicState *state, const Instruction *in) {
  SmtContext *smt = state->smt;
  bool writes = !in->result.count;
  Value v = writes ? in->operands[0] : in->result;
  Lane base = in->operands[writes].lanes[0];
  unsigned rows = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(in->ref, in->count - 2));
  uint64_t size = LLVMABISizeOfType(smt->layout, v.lanes->type);
  require_operands_aligned(state, in);
  for (unsigned first = 0; first < v.count; first += rows) {
    AccessLocation p = {
        add_stride(smt, base, in->operands[writes + 1].lanes[0], false, first / rows * size),
        is_true(smt->z, is_bit_set(smt->z, in->operands[writes + 2].lanes->bits, 0)), 0};
    transfer(state, p, LLVMVectorType(v.lanes->type, rows), v.lanes + first, writes);
  }
}

static void run_pattern(SymbolicState *state, const Instruction *in) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(in->ref, 1));
  AccessLocation p = {in->operands[0].lanes[0],
                      is_true(z, is_bit_set(z, in->operands[3].lanes->bits, 0)), 0};
  Lane count = resize_count(state, in->operands[2].lanes[0], 64);
  Term guard = state->guard;
  smt->is_bounded = true;
  add_undefined_condition(
      state, mk_or(z, count.poison, BV(ugt, count.bits, mk_number(z, 64, MAX_REPEATS))));
  require_operands_aligned(state, in);
  for (int i = 0; i < MAX_REPEATS; i++) {
    state->guard = mk_and(z, guard, BV(ugt, count.bits, mk_number(z, 64, i)));
    transfer(state, p, type, in->operands[1].lanes, true);
    p.pointer.bits = mk_offset(z, p.pointer.bits, (int64_t)LLVMABISizeOfType(smt->layout, type));
  }
  state->guard = guard;
}

/* Each bucket is aligned as its type is. */
static void run_histogram(SymbolicState *state, const Instruction *in, const char *word) {
  SmtContext *smt = state->smt;
  Lane x = in->operands[1].lanes[0];
  Term guard = state->guard;
  for (unsigned k = 0; k < in->operands[0].count; k++) {
    Lane on = in->operands[2].lanes[k], count = x;
    AccessLocation p = {.pointer = in->operands[0].lanes[k]};
    add_undefined_condition(state, on.poison);
    state->guard = mk_and(smt->z, guard, is_bit_set(smt->z, on.bits, 0));
    require_alignment(state, p.pointer, LLVMABIAlignmentOfType(smt->layout, x.type));
    transfer(state, p, x.type, &count, false);
    count = run_binary(state, get_base_name(smt, word), 0, count, x);
    transfer(state, p, x.type, &count, true);
    state->guard = guard;
  }
}

bool run_memory_instruction(SymbolicState *state, const Instruction *in) {
  static const char histogram[] = "@experimental.vector.histogram.";
  const Step *step = &in->step;
  if (run_copy(state, in))
    return true;
  if (has_name(step, "load"))
    transfer(state, get_access_location(state, in, 0), LLVMTypeOf(in->ref), in->result.lanes,
             false);
  else if (has_name(step, "store"))
    transfer(state, get_access_location(state, in, 1), LLVMTypeOf(LLVMGetOperand(in->ref, 0)),
             in->operands[0].lanes, true);
  else if (is_listed(step->name, "atomicrmw cmpxchg"))
    read_and_write(state, in);
  else if (is_listed(step->name, "@masked.load @masked.store @masked.gather @masked.scatter "
                                 "@masked.expandload @masked.compressstore"))
    run_masked(state, in);
  else if (has_name(step, "getelementptr"))
    for (unsigned k = 0; k < in->result.count; k++)
      run_address(state, in, k);
  else if (is_listed(step->name, "@matrix.column.major.load @matrix.column.major.store"))
    run_columns(state, in);
  else if (has_name(step, "@experimental.memset.pattern"))
    run_pattern(state, in);
  else if (!strncmp(step->name, histogram, strlen(histogram)))
    run_histogram(state, in, step->name + strlen(histogram));
  else
    return false;
  return true;
}
