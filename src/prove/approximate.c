/* Tests a rule for sincospi. LLVM states no accuracy for it and has no routine to compare with, so
 * each sample gives libm's functions their values in long double, and the results must be close. */
#include <math.h>

#include "src/prove/query.h"

enum { SAMPLES = 64, MIN_SAMPLES = 3, MAX_PLACES = 4 /* units in the last place, as in OpenCL */ };

/* An application's name starts with the function's, and then the number of its result. */
static bool is_application_of(const Application *a, const char *prefix) {
  return strncmp(a->name, prefix, strlen(prefix)) == 0;
}

bool is_approximate(const Query *query) {
  return query->smt.applications.count &&
         is_application_of(query->smt.applications.items, "@sincospi ");
}

static uint64_t evaluate_bits(const Query *query, Z3_model model, Term x) {
  uint64_t words[2] = {0};
  copy_to_words(query->smt.z, evaluate_term(query, model, x), words);
  return words[0];
}

typedef union {
  uint64_t bits;
  uint32_t short_bits;
  double real;
  float short_real;
} Number;

static long double evaluate_real(const Query *query, Z3_model model, Term x) {
  uint64_t bits = evaluate_bits(query, model, x);
  return get_term_width(query->smt.z, x) == 32 ? (Number){.short_bits = (uint32_t)bits}.short_real
                                               : (Number){.bits = bits}.real;
}

/* Both are sines of an angle that is reduced exactly, so that their zeros are exact. */
static long double compute_sinpi(long double x) {
  long double rest = remainderl(x, 2);
  rest = fabsl(rest) > 0.5L ? copysignl(1, rest) - rest : rest;
  return rest == 0 ? copysignl(0, x) : sinl(M_PIl * rest);
}

static long double compute_cospi(long double x) {
  return sinl(M_PIl * (0.5L - fabsl(remainderl(x, 2))));
}

static bool assign_application(Query *query, Z3_model model, const Application *a) {
  Z3_context z = query->smt.z;
  unsigned width = get_term_width(z, a->variable);
  if (width != 32 && width != 64)
    return false;
  long double x = evaluate_real(query, model, a->arguments[0]), r;
  if (is_application_of(a, "@sincospi "))
    r = is_application_of(a, "@sincospi 0") ? compute_sinpi(x) : compute_cospi(x);
  else if (is_application_of(a, "@sin ") || is_application_of(a, "@cos "))
    r = is_application_of(a, "@sin ") ? sinl(x) : cosl(x);
  else if (is_application_of(a, "frem "))
    r = fmodl(x, evaluate_real(query, model, a->arguments[1]));
  else
    return false;
  uint64_t bits =
      width == 32 ? (Number){.short_real = (float)r}.short_bits : (Number){.real = (double)r}.bits;
  set_model_value(z, model, a->variable, mk_from_words(z, width, &bits));
  return true;
}

/* For floats of one sign, the distance in ULPs is the difference of their bits. */
static bool is_close(Query *query, Z3_model model, Lane expected, Lane found) {
  Z3_context z = query->smt.z;
  if (is_true_in_model(query, model, expected.poison) ||
      is_true_in_model(query, model, found.poison))
    return is_true_in_model(query, model, expected.poison);
  if (is_true_in_model(query, model, is_nan(z, expected)))
    return is_true_in_model(query, model, is_nan(z, found));
  uint64_t a = evaluate_bits(query, model, expected.bits),
           b = evaluate_bits(query, model, found.bits);
  return (a > b ? a - b : b - a) <= MAX_PLACES;
}

static CheckResult try_sample(Query *query, Z3_model model) {
  for (size_t i = 0; i < query->smt.applications.count; i++)
    if (!assign_application(query, model, &query->smt.applications.items[i]))
      return create_unknown_result("the prover cannot compute ",
                                   query->smt.applications.items[i].name);
  bool close = !is_true_in_model(query, model, query->after.undefined);
  for (unsigned k = 0; close && k < query->before.result.count; k++)
    close = is_close(query, model, query->before.result.lanes[k], query->after.result.lanes[k]);
  return close ? (CheckResult){.status = TESTED}
               : create_refutation(query, model, "the results are more than four places apart",
                                   nullptr, nullptr);
}

CheckResult check_approximately(Query *query) {
  CheckResult check_result = {.status = TESTED};
  unsigned count = 0;
  for (unsigned i = 0; i < SAMPLES && check_result.status == TESTED; i++) {
    Z3_model model = generate_sample(query, false);
    if (!model)
      continue;
    check_result = try_sample(query, model);
    count++;
    Z3_model_dec_ref(query->smt.z, model);
  }
  return check_result.status == TESTED && count < MIN_SAMPLES
             ? create_unknown_result("too few samples have defined behaviour", "")
             : check_result;
}
