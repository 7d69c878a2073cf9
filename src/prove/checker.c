/* Checks refinement for one instance: with the solver if possible, and otherwise by sampling. */
#include <llvm-c/Target.h>
#include <malloc.h>

#include "engine/support/allocator.h"
#include "src/prove/checker.h"
#include "src/prove/query.h"

enum {
  MAX_ROUNDS = 4,
  FIRST_SAMPLES = 3,
  LATER_SAMPLES = 4,
  ONLY_SAMPLES = 24,
  FLAG_SAMPLES = 48,
  MIN_SAMPLES = 3
};
enum { EFFORT_PER_CELL = 200, CELLS_PER_CONVERSION = 400 };

typedef struct {
  Query q;
  unsigned effort;
  Z3_model candidate_model;  /* inputs on which the formulas disagree */
  Term instantiation;        /* the failure condition, under the last instantiation of the input's
                                nondeterministic variables */
  unsigned passed;           /* samples */
  bool exceeds_unroll_bound; /* some sample exceeds the unroll bound */
} RefinementChecker;

void initialize_checker(void) {
  /* Else the bits of a NaN, which no formula here reads, would be an uninterpreted function. */
  Z3_global_param_set("rewriter.hi_fp_unspecified", "true");
  /* Each query takes and frees megabytes: keep them, rather than fault them in again. */
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
}

static Z3_tactic prepend_tactic(Z3_context z, const char *name, Z3_tactic rest) {
  Z3_tactic first = Z3_mk_tactic(z, name);
  Z3_tactic_inc_ref(z, first);
  if (!rest)
    return first;
  Z3_tactic all = Z3_tactic_and_then(z, first, rest);
  Z3_tactic_inc_ref(z, all);
  Z3_tactic_dec_ref(z, first);
  Z3_tactic_dec_ref(z, rest);
  return all;
}

/* Roughly the adder cells of a formula's products, quotients and float operations. */
static uint64_t count_adder_cells(Z3_context z, Term x, Map *seen) {
  if (map_get(seen, x))
    return 0;
  map_put(seen, x, x);
  Z3_app app = Z3_to_app(z, x);
  Z3_decl_kind kind = Z3_get_decl_kind(z, Z3_get_app_decl(z, app));
  uint64_t cells = 0, factors = 0;
  for (unsigned i = 0; i < Z3_get_app_num_args(z, app); i++) {
    cells += count_adder_cells(z, Z3_get_app_arg(z, app, i), seen);
    factors += !Z3_is_numeral_ast(z, Z3_get_app_arg(z, app, i));
  }
  if (kind == Z3_OP_FPA_ADD || kind == Z3_OP_FPA_MUL || kind == Z3_OP_FPA_DIV ||
      kind == Z3_OP_FPA_FMA || kind == Z3_OP_FPA_SQRT) {
    uint64_t digits = Z3_fpa_get_sbits(z, Z3_get_sort(z, x));
    cells += 4 * digits * digits;
  }
  if (kind == Z3_OP_FPA_TO_FP && Z3_get_app_num_args(z, app) > 1)
    cells += CELLS_PER_CONVERSION;
  bool divides = kind == Z3_OP_BUDIV_I || kind == Z3_OP_BSDIV_I || kind == Z3_OP_BUREM_I ||
                 kind == Z3_OP_BSREM_I;
  if (kind == Z3_OP_BMUL ? factors > 1
                         : divides && !Z3_is_numeral_ast(z, Z3_get_app_arg(z, app, 1)))
    cells += (uint64_t)get_term_width(z, x) * get_term_width(z, x);
  return cells;
}

/* Z3's limit hardly counts the building of circuits, so a huge one is not even tried. */
static bool is_too_large(Z3_context z, Term formula, unsigned effort) {
  Map seen = {0};
  uint64_t cells = count_adder_cells(z, formula, &seen);
  map_free(&seen);
  return cells > effort / EFFORT_PER_CELL;
}

/* If the formula can hold, *model says how. */
static Z3_lbool solve(Z3_context z, Term formula, unsigned effort, Z3_model *model) {
  static const char *const stages[] = {"simplify",       "propagate-values", "fpa2bv", "simplify",
                                       "max-bv-sharing", "bit-blast",        "sat"};
  Z3_tactic tactic = nullptr;
  for (size_t i = COUNT_OF(stages); i--;)
    tactic = prepend_tactic(z, stages[i], tactic);
  Z3_solver solver = Z3_mk_solver_from_tactic(z, tactic);
  Z3_solver_inc_ref(z, solver);
  Z3_params limits = Z3_mk_params(z);
  Z3_params_inc_ref(z, limits);
  Z3_params_set_uint(z, limits, Z3_mk_string_symbol(z, "rlimit"), effort);
  Z3_params_set_bool(z, limits, Z3_mk_string_symbol(z, "ctrl_c"), false);
  Z3_solver_set_params(z, solver, limits);
  Z3_solver_assert(z, solver, formula);
  Z3_lbool answer = Z3_solver_check(z, solver);
  if (answer == Z3_L_TRUE)
    Z3_model_inc_ref(z, *model = Z3_solver_get_model(z, solver));
  Z3_params_dec_ref(z, limits);
  Z3_solver_dec_ref(z, solver);
  Z3_tactic_dec_ref(z, tactic);
  return answer;
}

static Term substitute_model(Query *query, Z3_model model, Term formula, const Terms *variables) {
  Term *values = NEW(&query->smt.arena, Term, variables->count + 1);
  for (size_t i = 0; i < variables->count; i++)
    values[i] = evaluate_term(query, model, variables->items[i]);
  return Z3_substitute(query->smt.z, formula, (unsigned)variables->count, variables->items, values);
}

/* Whether the output is wrong under the model whatever the input chooses. Takes the model. */
static bool is_counterexample(RefinementChecker *checker, Z3_model model) {
  Query *query = &checker->q;
  Z3_context z = query->smt.z;
  bool wrong = is_true_in_model(query, model, query->guessed);
  checker->instantiation = nullptr;
  if (wrong && query->before.choices.count) {
    Z3_model choices;
    Term fixed = substitute_model(query, model,
                                  substitute_model(query, model, query->wrong, &query->smt.inputs),
                                  &query->after.choices);
    Z3_lbool answer = solve(z, mk_not(z, fixed), checker->effort, &choices);
    wrong = answer == Z3_L_FALSE;
    if (answer == Z3_L_TRUE) {
      checker->instantiation =
          substitute_model(query, choices, query->wrong, &query->before.choices);
      Z3_model_dec_ref(z, choices);
    }
  }
  if (wrong)
    checker->candidate_model = model;
  else
    Z3_model_dec_ref(z, model);
  return wrong;
}

static bool try_samples(RefinementChecker *checker, unsigned count, bool with_poison) {
  Query *query = &checker->q;
  for (unsigned i = 0; i < count && !checker->candidate_model; i++) {
    Z3_model model = generate_sample(query, with_poison && i % 2);
    if (!model)
      continue;
    bool exceeds_unroll_bound = is_true_in_model(query, model, query->after.unfinished);
    checker->exceeds_unroll_bound |= exceeds_unroll_bound;
    checker->passed += !exceeds_unroll_bound;
    if (!exceeds_unroll_bound && is_true_in_model(query, model, query->sampled))
      checker->candidate_model = model;
    else
      is_counterexample(checker, model);
  }
  return !checker->candidate_model;
}

/* Each round rules out one more way for the input to choose. */
static bool prove(RefinementChecker *checker) {
  Query *query = &checker->q;
  Z3_context z = query->smt.z;
  Term open = mk_and(z, query->after.unfinished, mk_not(z, query->before.undefined));
  Term wrong = query->guessed;
  if (!is_false(z, query->sampled) && !try_samples(checker, FLAG_SAMPLES, false))
    return false;
  if (!is_false(z, open) &&
      (!try_samples(checker, FIRST_SAMPLES, false) || checker->exceeds_unroll_bound))
    return false;
  Term simplified = Z3_simplify(z, mk_or(z, wrong, open));
  if (is_false(z, simplified))
    return true;
  if (!try_samples(checker, FIRST_SAMPLES, false) || checker->exceeds_unroll_bound ||
      is_too_large(z, simplified, checker->effort))
    return false;
  for (unsigned round = 0; round < MAX_ROUNDS; round++) {
    Z3_model model;
    Z3_lbool answer = solve(z, mk_or(z, wrong, open), checker->effort, &model);
    if (answer != Z3_L_TRUE)
      return answer == Z3_L_FALSE;
    if (is_counterexample(checker, model) || !checker->instantiation)
      return false;
    wrong = mk_and(z, wrong, checker->instantiation);
  }
  return false;
}

static const Failure *find_failure(const Query *query, Z3_model model) {
  const Failure *failure = query->failures.items;
  while (failure + 1 < query->failures.items + query->failures.count &&
         !is_true_in_model(query, model, failure->when))
    failure++;
  return failure;
}

static CheckResult report_counterexample(RefinementChecker *checker) {
  const Failure *failure = find_failure(&checker->q, checker->candidate_model);
  return create_refutation(&checker->q, checker->candidate_model, failure->what, failure->address,
                           nullptr);
}

/* Compiled code shows no poison, so the formulas get some samples too. They get all of them where
 * this machine cannot run the output. */
static CheckResult check_by_testing(RefinementChecker *checker) {
  Query *query = &checker->q;
  if (checker->candidate_model && is_approximate(query))
    return check_approximately(query);
  bool runs = can_execute(query) &&
              (!query->smt.big_endian || checker->exceeds_unroll_bound || checker->candidate_model);
  try_samples(checker, runs ? LATER_SAMPLES : ONLY_SAMPLES, true);
  if (checker->candidate_model && !query->smt.has_unknowns)
    return report_counterexample(checker);
  if (runs) {
    CheckResult check_result = check_by_execution(query, checker->candidate_model);
    if (check_result.status == REFUTED ||
        (check_result.status == TESTED && !checker->candidate_model) ||
        checker->exceeds_unroll_bound)
      return check_result;
    free_check_result(&check_result);
    try_samples(checker, ONLY_SAMPLES, true);
  }
  if (checker->candidate_model)
    return query->smt.has_unknowns
               ? create_unknown_result("it does not hold for every meaning of libm's functions", "")
               : report_counterexample(checker);
  if (checker->passed < MIN_SAMPLES)
    return create_unknown_result(
        "the solver gave up, and too few samples are defined and end in time", "");
  return (CheckResult){.status = TESTED};
}

static void finish_check(RefinementChecker *checker) {
  if (checker->candidate_model)
    Z3_model_dec_ref(checker->q.smt.z, checker->candidate_model);
  finish_query(&checker->q);
}

static void begin_check(RefinementChecker *checker, LLVMValueRef before, LLVMValueRef after,
                        Precision precision) {
  if (precision != ABSTRACT_FLOATS)
    finish_check(checker);
  *checker = (RefinementChecker){.effort = checker->effort};
  begin_query(&checker->q, before, after, precision);
}

CheckResult check_refinement(LLVMValueRef before, LLVMValueRef after, unsigned effort) {
  RefinementChecker checker = {.effort = effort};
  const SmtContext *smt = &checker.q.smt;
  begin_check(&checker, before, after, ABSTRACT_FLOATS);
  bool proved = !smt->unsupported && prove(&checker);
  if (!proved && smt->has_floats) {
    begin_check(&checker, before, after, EXACT_FLOATS);
    proved = !smt->unsupported && prove(&checker);
  }
  if (!proved && !checker.candidate_model && !is_false(smt->z, checker.q.after.unfinished) &&
      !can_execute(&checker.q))
    begin_check(&checker, before, after, LONG_LOOPS);
  CheckResult check_result =
      proved             ? (CheckResult){.status = smt->is_bounded ? TESTED : PROVED}
      : smt->unsupported ? create_unknown_result("unsupported by the prover: ", smt->unsupported)
                         : check_by_testing(&checker);
  if (check_result.status == REFUTED && checker.q.before.fast_math_flags & ~FLAG_NSZ &&
      !adds_fast_math_flags(&checker.q)) {
    free_check_result(&check_result);
    check_result = create_unknown_result(
        "the results differ, which the input's fast-math flags may allow", "");
  }
  finish_check(&checker);
  return check_result;
}
