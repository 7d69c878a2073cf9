/* Decodes an instruction, and gives the semantics of those that move lanes or reduce them. */

#include <stdio.h>

#include "engine/support/allocator.h"
#include "src/prove/semantics.h"

/* clang-format off */
static const char *const opcode_names[] = {
    [LLVMAdd] = "add", [LLVMSub] = "sub", [LLVMMul] = "mul", [LLVMUDiv] = "udiv",
    [LLVMSDiv] = "sdiv", [LLVMURem] = "urem", [LLVMSRem] = "srem", [LLVMShl] = "shl",
    [LLVMLShr] = "lshr", [LLVMAShr] = "ashr", [LLVMAnd] = "and", [LLVMOr] = "or", [LLVMXor] = "xor",
    [LLVMFAdd] = "fadd", [LLVMFSub] = "fsub", [LLVMFMul] = "fmul", [LLVMFDiv] = "fdiv",
    [LLVMFRem] = "frem", [LLVMFNeg] = "fneg", [LLVMTrunc] = "trunc", [LLVMZExt] = "zext",
    [LLVMSExt] = "sext", [LLVMFPTrunc] = "fptrunc", [LLVMFPExt] = "fpext", [LLVMFPToUI] = "fptoui",
    [LLVMFPToSI] = "fptosi", [LLVMUIToFP] = "uitofp", [LLVMSIToFP] = "sitofp",
    [LLVMPtrToInt] = "ptrtoint", [LLVMPtrToAddr] = "ptrtoaddr", [LLVMIntToPtr] = "inttoptr",
    [LLVMAddrSpaceCast] = "addrspacecast", [LLVMBitCast] = "bitcast", [LLVMICmp] = "icmp",
    [LLVMFCmp] = "fcmp", [LLVMSelect] = "select", [LLVMFreeze] = "freeze",
    [LLVMExtractElement] = "extractelement", [LLVMInsertElement] = "insertelement",
    [LLVMShuffleVector] = "shufflevector", [LLVMExtractValue] = "extractvalue",
    [LLVMInsertValue] = "insertvalue", [LLVMGetElementPtr] = "getelementptr", [LLVMLoad] = "load",
    [LLVMStore] = "store", [LLVMAlloca] = "alloca", [LLVMAtomicRMW] = "atomicrmw",
    [LLVMAtomicCmpXchg] = "cmpxchg", [LLVMVAArg] = "va_arg", [LLVMCall] = "call"};
/* clang-format on */

/* "@ctpop" for llvm.ctpop.i32: the shortest prefix that still names the intrinsic. */
static const char *get_intrinsic_name(SmtContext *smt, LLVMValueRef callee) {
  size_t length, end = strlen("llvm");
  const char *name = LLVMGetValueName2(callee, &length);
  do
    end += 1 + strcspn(name + end + 1, ".");
  while (end < length && LLVMLookupIntrinsicID(name, end) != LLVMGetIntrinsicID(callee));
  char *copy = (char *)copy_name(smt, name + strlen("llvm"), end - strlen("llvm"));
  *copy = '@';
  return copy;
}

static const char *get_instruction_name(SmtContext *smt, LLVMValueRef ref) {
  LLVMOpcode opcode = LLVMIsConstant(ref) ? LLVMGetConstOpcode(ref) : LLVMGetInstructionOpcode(ref);
  LLVMValueRef callee = opcode == LLVMCall ? LLVMIsAFunction(LLVMGetCalledValue(ref)) : nullptr;
  if (callee && LLVMGetIntrinsicID(callee))
    return get_intrinsic_name(smt, callee);
  return opcode < COUNT_OF(opcode_names) && opcode_names[opcode] ? opcode_names[opcode]
                                                                 : "such an instruction";
}

static unsigned get_flags(LLVMValueRef ref, const char *name) {
  if (!strcmp(name, "getelementptr")) {
    LLVMGEPNoWrapFlags flags = LLVMGEPGetNoWrapFlags(ref);
    return (flags & LLVMGEPFlagInBounds ? FLAG_INBOUNDS : 0) |
           (flags & LLVMGEPFlagNUSW ? FLAG_NUSW : 0) | (flags & LLVMGEPFlagNUW ? FLAG_NUW : 0);
  }
  if (LLVMIsConstant(ref))
    return 0;
  if (is_listed(name, "add sub mul shl trunc"))
    return (LLVMGetNUW(ref) ? FLAG_NUW : 0) | (LLVMGetNSW(ref) ? FLAG_NSW : 0);
  if (is_listed(name, "udiv sdiv lshr ashr"))
    return LLVMGetExact(ref) ? FLAG_EXACT : 0;
  if (is_listed(name, "zext uitofp"))
    return LLVMGetNNeg(ref) ? FLAG_NNEG : 0;
  if (!strcmp(name, "or"))
    return LLVMGetIsDisjoint(ref) ? FLAG_DISJOINT : 0;
  if (!strcmp(name, "icmp"))
    return LLVMGetICmpSameSign(ref) ? FLAG_SAMESIGN : 0;
  return LLVMCanValueUseFastMathFlags(ref) ? LLVMGetFastMathFlags(ref) << FAST_MATH_SHIFT : 0;
}

const char *get_base_name(SmtContext *smt, const char *word) {
  size_t size = strlen(word) + 2;
  char *name = NEW(&smt->arena, char, size);
  snprintf(name, size, "@%s", word);
  for (size_t i = 0; i < COUNT_OF(opcode_names); i++)
    if (opcode_names[i] && !strcmp(word, opcode_names[i]))
      return name + 1;
  return name;
}

/* Takes the metadata out of the operands: a rounding mode or a predicate. */
static void read_modes(SmtContext *smt, Instruction *in) {
  static const char *const floats[] = {FCMP_PREDICATES}, *const integers[] = {ICMP_PREDICATES};
  bool is_icmp = has_name(&in->step, "@vp.icmp");
  Value *kept = NEW(&smt->arena, Value, in->count + 1);
  unsigned count = 0, length;
  for (unsigned at = 0; at < in->count; at++) {
    if (!LLVMIsAMDString(LLVMGetOperand(in->ref, at))) {
      kept[count++] = in->operands[at];
      continue;
    }
    const char *word = LLVMGetMDString(LLVMGetOperand(in->ref, at), &length);
    word = copy_name(smt, word, length);
    for (unsigned i = 0; i < (is_icmp ? COUNT_OF(integers) : COUNT_OF(floats)); i++)
      if (!strcmp(word, is_icmp ? integers[i] : floats[i]))
        in->step.predicate = i + (is_icmp ? LLVMIntEQ : 0);
    if (strstr(word, "round.") && !is_listed(word, "round.tonearest round.dynamic"))
      in->step.rounding = word;
  }
  in->operands = kept;
  in->count = count;
}

/* A constrained operation is the plain one in the rounding mode that is in force, but a lane that
 * is plain poison, as padding is, might raise an exception. */
static void unconstrain(SymbolicState *state, Instruction *in) {
  static const char prefix[] = "@experimental.constrained.";
  if (has_name(&in->step, "@fptrunc.round"))
    in->step.name = "fptrunc";
  if (strncmp(in->step.name, prefix, strlen(prefix)) != 0)
    return;
  const char *word = in->step.name + strlen(prefix);
  in->step.is_constrained = true;
  in->step.name = !strcmp(word, "fcmps")   ? "fcmp"
                  : !strcmp(word, "trunc") ? "@trunc"
                                           : get_base_name(state->smt, word);
  if (!state->original && in->step.rounding)
    state->smt->rounding = in->step.rounding;
  if (!in->step.rounding)
    in->step.rounding = state->smt->rounding;
  for (unsigned i = 0; i < in->count; i++)
    for (unsigned k = 0; k < in->operands[i].count; k++)
      if (is_true(state->smt->z, in->operands[i].lanes[k].poison))
        add_undefined_condition(state, in->operands[i].lanes[k].poison);
}

static bool run_step(SymbolicState *state, const Step *step, unsigned results) {
  SmtContext *smt = state->smt;
  Z3_context z = smt->z;
  const Lane *x = step->operands;
  for (unsigned i = 0; i < results; i++)
    for (unsigned j = 0; j < step->count; j++)
      add_poison_condition(smt, &step->results[i], x[j].poison);
  if (has_name(step, "select")) {
    *step->results = mk_lane_ite(smt, is_bit_set(z, x[0].bits, 0), x[1], x[2]);
    add_poison_condition(smt, step->results, x[0].poison);
  } else if (has_name(step, "freeze")) {
    *step->results = *x;
    step->results->poison = Z3_mk_false(z);
    if (!is_false(z, x->poison))
      step->results->bits =
          mk_ite(z, x->poison, create_nondet_variable(state, get_term_width(z, x->bits)), x->bits);
  } else if (is_listed(step->name, "@expect @expect.with.probability @ssa.copy @annotation")) {
    *step->results = *x;
  } else if (!run_integer_step(state, step) && !run_float_step(state, step)) {
    return false;
  }
  if (step->flags & FLAG_FAST)
    apply_fast_math(state, step);
  return true;
}

Lane run_binary(SymbolicState *state, const char *name, unsigned flags, Lane x, Lane y) {
  Lane result = x;
  if (!run_step(state, &(Step){name, flags, 0, nullptr, (Lane[]){x, y}, 2, &result, false}, 1))
    mark_unsupported(state->smt, name);
  return result;
}

/* A scalar operand serves every lane. A struct result holds one vector after the other. */
static bool run_lanewise(SymbolicState *state, const Instruction *in) {
  LLVMTypeRef type = LLVMTypeOf(in->ref);
  unsigned members = *in->step.name == '@' && get_member_count(type) ? get_member_count(type) : 1;
  unsigned lanes = in->result.count / members;
  if (!in->count || members > 2 || (!lanes && *in->step.name == '@'))
    return false;
  for (unsigned i = 0; i < in->count; i++)
    if (in->operands[i].count != lanes && in->operands[i].count != 1)
      return false;
  Lane operands[in->count], results[2];
  Step step = in->step;
  step.operands = operands;
  step.count = in->count;
  step.results = results;
  for (unsigned k = 0; k < lanes; k++) {
    for (unsigned i = 0; i < in->count; i++)
      operands[i] = in->operands[i].lanes[in->operands[i].count == 1 ? 0 : k];
    for (unsigned i = 0; i < members; i++)
      results[i] = in->result.lanes[i * lanes + k];
    Term guard = state->guard;
    if (in->enabled && is_listed(step.name, "udiv sdiv urem srem")) {
      add_undefined_condition(state, in->enabled[k].poison);
      state->guard =
          mk_and(state->smt->z, guard, is_bit_set(state->smt->z, in->enabled[k].bits, 0));
    }
    bool known = run_step(state, &step, members);
    state->guard = guard;
    if (!known)
      return false;
    for (unsigned i = 0; i < members; i++)
      in->result.lanes[i * lanes + k] = results[i];
  }
  return true;
}

static void run_bitcast(SmtContext *smt, Value from, Value to) {
  Z3_context z = smt->z;
  unsigned old = get_term_width(z, from.lanes->bits), width = get_term_width(z, to.lanes->bits);
  for (unsigned k = 0; k < to.count; k++) {
    Lane *r = &to.lanes[smt->big_endian ? to.count - 1 - k : k];
    r->bits = nullptr;
    for (unsigned bit = k * width, end = bit + width, taken; bit < end; bit += taken) {
      Lane x = from.lanes[smt->big_endian ? from.count - 1 - bit / old : bit / old];
      taken = old - bit % old < end - bit ? old - bit % old : end - bit;
      r->bits = mk_concat(z, mk_extract(z, x.bits, bit % old, taken), r->bits);
      r->slot = x.slot;
      add_poison_condition(smt, r, x.poison);
    }
  }
}

static Term is_index(Z3_context z, Term index, unsigned k) {
  unsigned width = get_term_width(z, index);
  return width < 32 && k >> width ? Z3_mk_false(z) : mk_eq(z, index, mk_number(z, width, k));
}

static void access_element(SmtContext *smt, const Instruction *in) {
  Z3_context z = smt->z;
  Value vector = in->operands[0], r = in->result;
  Lane index = in->operands[in->count - 1].lanes[0];
  Term found = Z3_mk_false(z);
  for (unsigned k = 0; k < vector.count; k++) {
    Term here = is_index(z, index.bits, k);
    found = mk_or(z, found, here);
    if (in->count == 2)
      r.lanes[0] = mk_lane_ite(smt, here, vector.lanes[k], r.lanes[0]);
    else
      r.lanes[k] = mk_lane_ite(smt, here, in->operands[1].lanes[0], vector.lanes[k]);
  }
  for (unsigned k = 0; k < r.count; k++)
    add_poison_condition(smt, &r.lanes[k], mk_or(z, index.poison, mk_not(z, found)));
}

static void access_member(const Instruction *in) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(in->ref, 0));
  unsigned first = 0;
  for (unsigned i = 0; i < LLVMGetNumIndices(in->ref); i++) {
    unsigned index = LLVMGetIndices(in->ref)[i];
    for (unsigned j = 0; j < index; j++)
      first += count_lanes(get_member_type(type, j));
    type = get_member_type(type, index);
  }
  memcpy(in->result.lanes, in->operands[0].lanes + (in->count == 1 ? first : 0),
         in->result.count * sizeof(Lane));
  if (in->count == 2)
    memcpy(in->result.lanes + first, in->operands[1].lanes, count_lanes(type) * sizeof(Lane));
}

/* Where lane k of a permutation comes from, counting through its operands; negative for poison. */
static int64_t get_source_lane(const Instruction *in, unsigned k) {
  const Step *step = &in->step;
  int64_t n = in->operands[0].count, total = in->result.count;
  if (has_name(step, "shufflevector"))
    return LLVMGetMaskValue(in->ref, k);
  if (has_name(step, "@vector.reverse"))
    return n - 1 - k;
  if (strstr(step->name, ".interleave"))
    return k % in->count * n + k / in->count;
  if (strstr(step->name, ".deinterleave")) {
    int64_t ways = get_member_count(LLVMTypeOf(in->ref));
    return k % (n / ways) * ways + k / (n / ways);
  }
  int64_t at = (int64_t)LLVMConstIntGetZExtValue(LLVMGetOperand(in->ref, in->count - 1));
  if (has_name(step, "@vector.insert"))
    return at + in->operands[1].count > n              ? -1
           : k >= at && k < at + in->operands[1].count ? n + k - at
                                                       : k;
  if (has_name(step, "@vector.extract"))
    return at + total > n ? -1 : at + k;
  return at > n ? -1 : has_name(step, "@vector.splice.left") ? at + k : n - at + k;
}

static void run_permutation(SmtContext *smt, const Instruction *in) {
  for (unsigned k = 0; k < in->result.count; k++) {
    int64_t from = get_source_lane(in, k);
    const Value *operand = in->operands;
    while (from >= operand->count)
      from -= operand++->count;
    if (from < 0)
      in->result.lanes[k].poison = Z3_mk_true(smt->z);
    else
      in->result.lanes[k] = operand->lanes[from];
  }
}

const char *get_reduction_opcode(const char *word) {
  static const char *const steps[][2] = {
      {"umin", "@umin"},   {"umax", "@umax"},   {"smin", "@smin"},        {"smax", "@smax"},
      {"fmin", "@minnum"}, {"fmax", "@maxnum"}, {"fminimum", "@minimum"}, {"fmaximum", "@maximum"}};
  for (size_t i = 0; i < COUNT_OF(steps); i++)
    if (!strcmp(word, steps[i][0]))
      return steps[i][1];
  return word;
}

static void run_reduction(SymbolicState *state, const Instruction *in, const char *word) {
  Value vector = in->operands[in->count - 1];
  Lane r = in->operands[0].lanes[0];
  for (unsigned k = in->count == 1; k < vector.count; k++)
    r = run_binary(state, get_reduction_opcode(word), in->step.flags, r, vector.lanes[k]);
  in->result.lanes[0] = r;
}

static void number_lanes(SmtContext *smt, const Instruction *in) {
  Z3_context z = smt->z;
  for (unsigned k = 0; k < in->result.count; k++) {
    Lane *r = &in->result.lanes[k];
    r->bits = mk_number_like(z, r->bits, k);
    if (!in->count)
      continue;
    Lane base = in->operands[0].lanes[0], limit = in->operands[1].lanes[0];
    unsigned wide = get_term_width(z, base.bits) + 32;
    r->bits =
        mk_bit(z, BV(ult, BV(add, mk_resize(z, base.bits, wide, false), mk_number(z, wide, k)),
                     mk_resize(z, limit.bits, wide, false)));
    r->poison = mk_or(z, base.poison, limit.poison);
  }
}

static bool run_across_lanes(SymbolicState *state, const Instruction *in) {
  static const char reduction[] = "@vector.reduce.";
  SmtContext *smt = state->smt;
  const char *name = in->step.name;
  if (!strcmp(name, "bitcast"))
    run_bitcast(smt, in->operands[0], in->result);
  else if (is_listed(name, "extractelement insertelement"))
    access_element(smt, in);
  else if (is_listed(name, "extractvalue insertvalue"))
    access_member(in);
  else if (strstr(name, "interleave") ||
           is_listed(name, "shufflevector @vector.reverse @vector.insert @vector.extract "
                           "@vector.splice.left @vector.splice.right"))
    run_permutation(smt, in);
  else if (!strncmp(name, reduction, strlen(reduction)))
    run_reduction(state, in, name + strlen(reduction));
  else if (is_listed(name, "@stepvector @get.active.lane.mask"))
    number_lanes(smt, in);
  else
    return false;
  return true;
}

static bool run_hint(SymbolicState *state, const Instruction *in) {
  Z3_context z = state->smt->z;
  if (has_name(&in->step, "@assume"))
    add_undefined_condition(
        state, mk_or(z, in->operands->lanes->poison, is_zero(z, in->operands->lanes->bits)));
  else if (has_name(&in->step, "@is.constant"))
    in->result.lanes->bits = LLVMIsConstant(LLVMGetOperand(in->ref, 0))
                                 ? create_nondet_variable(state, 1)
                                 : mk_number(z, 1, 0);
  else if (has_name(&in->step, "@invariant.start")) /* its result serves only to end it */
    in->result.lanes->poison = Z3_mk_true(z);
  else if (is_listed(in->step.name, "@vscale @coro.size @coro.align"))
    in->result.lanes->bits =
        mk_resize(z, mk_uninterpreted(state->smt, in->step.name, nullptr, 0, 32),
                  get_term_width(z, in->result.lanes->bits), false);
  else
    return is_listed(in->step.name, "@fake.use @invariant.end");
  return true;
}

bool run_operation(SymbolicState *state, const Instruction *in) {
  return run_predicated_instruction(state, in) || run_across_lanes(state, in) ||
         run_hint(state, in) || run_memory_instruction(state, in) ||
         run_effect_instruction(state, in) || run_vector_instruction(state, in) ||
         run_lanewise(state, in);
}

void run_instruction(SymbolicState *state, LLVMValueRef ref, const Value *operands, unsigned count,
                     Value result) {
  const char *name = get_instruction_name(state->smt, ref);
  Instruction in = {ref,    {.name = name, .flags = get_flags(ref, name)}, operands, count, result,
                    nullptr};
  if (is_listed(name, "icmp fcmp"))
    in.step.predicate = *name == 'i' ? LLVMGetICmpPredicate(ref) : LLVMGetFCmpPredicate(ref);
  read_modes(state->smt, &in);
  unconstrain(state, &in);
  if (!run_operation(state, &in))
    mark_unsupported(state->smt, name);
}
