/* Tests the output by running it through LLJIT. What it should give comes from the semantics of
 * the input, or, where that calls libm, from running the input too. A wrong output may crash or
 * never end, so it is compiled and run in a child process. */
#include <errno.h>
#include <llvm-c/LLJIT.h>
#include <sys/mman.h>
#include <unistd.h>

#include "src/prove/child.h"
#include "src/prove/query.h"

enum { SAMPLES = 64, MIN_SAMPLES = 3 };

/* Every lane has whole words of its own: first the arguments, then each function's result. */
typedef struct {
  Query *q;
  Z3_model models[SAMPLES];
  unsigned count, running;
  size_t argument_words, result_words;
  volatile uint64_t *shared; /* how many calls have started and ended, then the samples' words */
} Execution;

static size_t count_value_words(Z3_context z, Value value) {
  size_t words = 0;
  for (unsigned k = 0; k < value.count; k++)
    words += count_words(get_term_width(z, value.lanes[k].bits));
  return words;
}

static uint64_t *get_sample_words(const Execution *execution, unsigned sample) {
  return (uint64_t *)execution->shared + 1 +
         sample * (execution->argument_words + 2 * execution->result_words);
}

static uint64_t *get_result_words(const Execution *execution, unsigned sample, unsigned function) {
  return get_sample_words(execution, sample) + execution->argument_words +
         function * execution->result_words;
}

/* A pointer may have another width here, and passing a bfloat needs routines that libgcc lacks. */
static bool is_foreign(Value value) {
  for (unsigned k = 0; k < value.count; k++)
    if (LLVMGetTypeKind(value.lanes[k].type) == LLVMPointerTypeKind ||
        LLVMGetTypeKind(value.lanes[k].type) == LLVMBFloatTypeKind)
      return true;
  return false;
}

bool can_execute(const Query *query) {
  bool foreign = is_foreign(query->before.result);
  for (unsigned i = 0; i < query->argument_count; i++)
    foreign |= is_foreign(query->arguments[i]);
  return !foreign && !query->smt.rounding && !query->smt.orders_zeros &&
         !query->before.accesses.count && !query->before.effects.count;
}

/* Where the next lane of `width` bits lies. */
static LLVMValueRef advance_cursor(LLVMBuilderRef builder, LLVMValueRef *cursor, unsigned width) {
  LLVMTypeRef word = LLVMInt64TypeInContext(LLVMGetTypeContext(LLVMTypeOf(*cursor)));
  LLVMValueRef place = *cursor, step = LLVMConstInt(word, count_words(width), false);
  *cursor = LLVMBuildGEP2(builder, word, place, &step, 1, "");
  return place;
}

/* Adds `void run(ptr arguments, ptr result)`. */
static void add_driver(Query *query, LLVMValueRef function) {
  LLVMModuleRef module = LLVMGetGlobalParent(function);
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMTypeRef pointers[] = {LLVMPointerTypeInContext(context, 0),
                            LLVMPointerTypeInContext(context, 0)};
  LLVMValueRef driver = LLVMAddFunction(
      module, "run", LLVMFunctionType(LLVMVoidTypeInContext(context), pointers, 2, false));
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, driver, ""));
  LLVMValueRef cursor = LLVMGetParam(driver, 0), arguments[query->argument_count + 1];
  for (unsigned i = 0; i < query->argument_count; i++) {
    LLVMValueRef *lanes = NEW(&query->smt.arena, LLVMValueRef, query->arguments[i].count + 1);
    for (unsigned k = 0; k < query->arguments[i].count; k++) {
      unsigned width = get_term_width(query->smt.z, query->arguments[i].lanes[k].bits);
      LLVMValueRef words =
          LLVMBuildLoad2(builder, LLVMIntTypeInContext(context, 64 * count_words(width)),
                         advance_cursor(builder, &cursor, width), "");
      LLVMSetAlignment(words, sizeof(uint64_t));
      lanes[k] = LLVMBuildTrunc(builder, words, LLVMIntTypeInContext(context, width), "");
    }
    arguments[i] = merge_lanes(builder, LLVMTypeOf(LLVMGetParam(function, i)), &lanes);
  }
  LLVMValueRef *lanes = NEW(&query->smt.arena, LLVMValueRef, query->before.result.count + 1),
               *end = lanes;
  unmerge_lanes(builder,
                LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function, arguments,
                               query->argument_count, ""),
                &end);
  for (cursor = LLVMGetParam(driver, 1); lanes < end; lanes++) {
    unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(*lanes));
    LLVMValueRef words =
        LLVMBuildZExt(builder, *lanes, LLVMIntTypeInContext(context, 64 * count_words(width)), "");
    LLVMSetAlignment(LLVMBuildStore(builder, words, advance_cursor(builder, &cursor, width)),
                     sizeof(uint64_t));
  }
  LLVMBuildRetVoid(builder);
}

typedef void (*Driver)(const uint64_t *arguments, uint64_t *result);

/* Only in the child, which frees nothing. */
static Driver compile(Query *query, LLVMValueRef function) {
  LLVMModuleRef module = LLVMGetGlobalParent(function);
  /* The formulas are exact, also where a fast-math flag allows an estimate. */
  for (LLVMValueRef at = LLVMGetFirstFunction(module); at; at = LLVMGetNextFunction(at))
    LLVMAddTargetDependentFunctionAttr(at, "reciprocal-estimates", "none");
  LLVMTargetRef host;
  char *triple = LLVMGetDefaultTargetTriple(), *message;
  if (LLVMGetTargetFromTriple(triple, &host, &message))
    _exit(1);
  LLVMOrcLLJITBuilderRef options = LLVMOrcCreateLLJITBuilder();
  LLVMOrcLLJITBuilderSetJITTargetMachineBuilder(
      options, LLVMOrcJITTargetMachineBuilderCreateFromTargetMachine(LLVMCreateTargetMachine(
                   host, triple, "", "", LLVMCodeGenLevelNone, LLVMRelocPIC, LLVMCodeModelSmall)));
  LLVMOrcLLJITRef jit;
  if (LLVMOrcCreateLLJIT(&jit, options))
    _exit(1);
  LLVMSetDataLayout(module, LLVMOrcLLJITGetDataLayoutStr(jit));
  LLVMSetTarget(module, triple);
  add_driver(query, function);
  LLVMOrcThreadSafeModuleRef owned = LLVMOrcCreateNewThreadSafeModule(
      module, LLVMOrcCreateNewThreadSafeContextFromLLVMContext(LLVMGetModuleContext(module)));
  LLVMOrcExecutorAddress address;
  if (LLVMOrcLLJITAddLLVMIRModule(jit, LLVMOrcLLJITGetMainJITDylib(jit), owned) ||
      LLVMOrcLLJITLookup(jit, &address, "run"))
    _exit(1);
  return (Driver)address; /* NOLINT(performance-no-int-to-ptr) */
}

static void run_samples(void *data) {
  Execution *execution = data;
  *execution->shared = 0;
  Driver driver = compile(execution->q, execution->q->functions[execution->running]);
  for (unsigned i = 0; i < execution->count; i++, ++*execution->shared) {
    ++*execution->shared;
    driver(get_sample_words(execution, i), get_result_words(execution, i, execution->running));
  }
}

/* Afterwards, *shared is odd if a call did not return. */
static ChildEnd run_in_child(Execution *execution, unsigned function) {
  execution->running = function;
  return run_in_subprocess(run_samples, execution);
}

static void add_sample(Execution *execution, Z3_model model) {
  Query *query = execution->q;
  Z3_context z = query->smt.z;

  uint64_t *words = get_sample_words(execution, execution->count);
  for (unsigned i = 0; i < query->argument_count; i++)
    for (const Lane *x = query->arguments[i].lanes;
         x < query->arguments[i].lanes + query->arguments[i].count;
         words += count_words(get_term_width(z, x++->bits)))
      copy_to_words(z, evaluate_term(query, model, x->bits), words);
  Z3_model_inc_ref(z, model);
  execution->models[execution->count++] = model;
}

static Value read_observed_value(const Execution *execution, unsigned sample, unsigned function) {
  SmtContext *smt = &execution->q->smt;
  Value value =
      create_value(smt, LLVMGetReturnType(LLVMGlobalGetValueType(execution->q->functions[0])));
  const uint64_t *words = get_result_words(execution, sample, function);
  for (Lane *x = value.lanes; x < value.lanes + value.count; x++) {
    x->bits = mk_from_words(smt->z, get_term_width(smt->z, x->bits), words);
    words += count_words(get_term_width(smt->z, x->bits));
  }
  return value;
}

/* Whether the input could give the lane another value too. */
static bool is_open(Query *query, Z3_model model, Lane x) {
  Z3_context z = query->smt.z;
  Term other = x.bits;
  for (const Term *choice = query->before.choices.items;
       choice < query->before.choices.items + query->before.choices.count; choice++) {
    Term inverse = BV(not, *choice);
    other = Z3_substitute(z, other, 1, choice, &inverse);
  }
  return is_true_in_model(query, model, mk_ne(z, x.bits, other));
}

static bool matches_expected(Query *query, Z3_model model, Lane meaning, Lane expected,
                             Lane found) {
  Z3_context z = query->smt.z;
  expected.bits = evaluate_term(query, model, expected.bits);
  if (expected.bits == found.bits || is_true_in_model(query, model, meaning.poison))
    return true;
  if (!get_mantissa_width(found.type))
    return is_open(query, model, meaning);
  if (is_true_in_model(query, model, is_nan(z, expected)))
    return is_true_in_model(query, model, is_nan(z, found));
  return is_open(query, model, meaning) ||
         (query->before.fast_math_flags & FLAG_NSZ &&
          is_true_in_model(query, model,
                           mk_and(z, is_float_zero(z, expected), is_float_zero(z, found))));
}

static CheckResult compare_results(Execution *execution) {
  Query *query = execution->q;
  for (unsigned i = 0; i < execution->count; i++) {
    Value meaning = query->before.result, found = read_observed_value(execution, i, 1);
    Value expected = query->smt.has_unknowns ? read_observed_value(execution, i, 0) : meaning;
    for (unsigned k = 0; k < found.count; k++)
      if (!matches_expected(query, execution->models[i], meaning.lanes[k], expected.lanes[k],
                            found.lanes[k])) {
        query->before.result = expected;
        CheckResult check_result =
            create_refutation(query, execution->models[i], "the results differ", nullptr, &found);
        query->before.result = meaning;
        return check_result;
      }
  }
  return (CheckResult){.status = TESTED};
}

static CheckResult run_execution(Execution *execution) {
  Query *query = execution->q;
  if (execution->count < MIN_SAMPLES)
    return create_unknown_result("too few samples have defined behaviour", "");
  if (query->smt.has_unknowns && run_in_child(execution, 0) != CHILD_RETURNED)
    return create_unknown_result("LLVM cannot run the input here", "");
  ChildEnd end = run_in_child(execution, 1);
  if (end == CHILD_RETURNED)
    return compare_results(execution);
  if (*execution->shared % 2 == 0)
    return create_unknown_result("LLVM cannot compile the output here", "");
  if (end == CHILD_TIMED_OUT)
    return create_unknown_result("the output did not end when it was run", "");
  Term undefined = query->after.undefined;
  query->after.undefined = Z3_mk_true(query->smt.z);
  CheckResult check_result = create_refutation(query, execution->models[*execution->shared / 2],
                                               "the output crashes", nullptr, nullptr);
  query->after.undefined = undefined;
  return check_result;
}

CheckResult check_by_execution(Query *query, Z3_model first) {
  Z3_context z = query->smt.z;
  Execution execution = {.q = query, .result_words = count_value_words(z, query->before.result)};
  for (unsigned i = 0; i < query->argument_count; i++)
    execution.argument_words += count_value_words(z, query->arguments[i]);
  size_t size =
      (1 + SAMPLES * (execution.argument_words + 2 * execution.result_words)) * sizeof(uint64_t);
  execution.shared = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (execution.shared == MAP_FAILED)
    return create_unknown_result("cannot map memory: ", strerror(errno));
  if (first)
    add_sample(&execution, first);
  for (unsigned i = execution.count; i < SAMPLES; i++) {
    Z3_model model = generate_sample(query, false);
    if (!model)
      continue;
    add_sample(&execution, model);
    Z3_model_dec_ref(z, model);
  }
  CheckResult check_result = run_execution(&execution);
  for (unsigned i = 0; i < execution.count; i++)
    Z3_model_dec_ref(z, execution.models[i]);
  munmap((void *)execution.shared, size);
  return check_result;
}
