/* Generates concrete inputs, biased toward boundary values. The sequence is deterministic. */
#include "engine/support/allocator.h"
#include "src/prove/query.h"

enum { MAX_DRAWS = 16, EDGE_DRAWS = 4 }; /* for one sample that is defined */

static uint64_t generate_random(Query *query) {
  query->random = query->random * 6364136223846793005U + 1442695040888963407U;
  return query->random ^ query->random >> 32;
}

static unsigned random_below(Query *query, unsigned limit) {
  return (unsigned)(generate_random(query) >> 33) % limit;
}

static void set_bit(uint64_t *words, unsigned bit, bool value) {
  words[bit / 64] = (words[bit / 64] & ~(1ULL << bit % 64)) | (uint64_t)value << bit % 64;
}

/* Random bits, runs of ones or a single bit, of any length, and perhaps inverted. */
static void generate_integer(Query *query, unsigned width, uint64_t *words) {
  unsigned kind = random_below(query, 8), lengths[] = {width, 1 + random_below(query, width),
                                                       1 + random_below(query, 8), width - 1};
  unsigned length = lengths[random_below(query, COUNT_OF(lengths))];
  if (query->style != EDGES) {
    kind = query->style == SMALL ? 0 : 3;
    length = query->style == SMALL ? 1U + (width > 2 && random_below(query, 2)) : width;
  }
  bool inverts = query->style == EDGES && random_below(query, 4) == 0, run = random_below(query, 2);
  for (unsigned i = 0; i < width; i++) {
    run ^= random_below(query, 24) == 0;
    bool value = kind == 0 ? i + 1 == length : kind < 3 ? run : random_below(query, 2);
    set_bit(words, i, (i < length && value) != inverts);
  }
}

/* Zero, infinity, a NaN, or the first or last number of a range, of either sign. */
static void generate_special_float(Query *query, unsigned width, unsigned mantissa,
                                   uint64_t *words) {
  enum { NONE, LOWEST, ALL_BUT_LOWEST, ALL };
  static const uint8_t specials[][2] = {{NONE, NONE},   {NONE, NONE},   {NONE, NONE},
                                        {ALL, NONE},    {ALL, NONE},    {ALL, ALL},
                                        {NONE, LOWEST}, {LOWEST, NONE}, {ALL_BUT_LOWEST, ALL}};
  const uint8_t *special = specials[random_below(query, COUNT_OF(specials))];
  for (unsigned i = 0; i < width - 1; i++)
    set_bit(words, i, special[i < mantissa] & (i == 0 || i == mantissa ? LOWEST : ALL_BUT_LOWEST));
  set_bit(words, width - 1, random_below(query, 2));
}

static Term generate_term(Query *query, Term like, LLVMTypeRef type) {
  Z3_context z = query->smt.z;
  unsigned width = get_term_width(z, like), mantissa = type ? get_mantissa_width(type) : 0;
  uint64_t words[count_words(width)];
  memset(words, 0, sizeof words);
  generate_integer(query, width, words);
  if (type && LLVMGetTypeKind(type) == LLVMPointerTypeKind)
    return mk_number(z, width, (int64_t)(1 + random_below(query, 64)) << 12);
  if (mantissa && query->style == EDGES && random_below(query, 3) == 0) {
    generate_special_float(query, width, mantissa, words);
  } else if (mantissa && random_below(query, 4)) {
    unsigned spread = random_below(query, 2) ? 12 : 140;
    unsigned exponent = (1U << (width - mantissa - 2)) + random_below(query, spread) - spread / 4;
    for (unsigned i = mantissa; i < width - 1; i++)
      set_bit(words, i, exponent >> (i - mantissa) & 1);
  }
  return mk_from_words(z, width, words);
}

void set_model_value(Z3_context z, Z3_model model, Term variable, Term value) {
  Z3_add_const_interp(z, model, Z3_get_app_decl(z, Z3_to_app(z, variable)), value);
}

/* What is left out counts as zero or false, which makes memory free of poison. */
static Z3_model generate_model(Query *query, bool with_poison, bool is_tame) {
  Z3_context z = query->smt.z;
  Z3_model model = Z3_mk_model(z);
  Z3_model_inc_ref(z, model);
  size_t set = 0;
  Term previous = nullptr;
  for (unsigned i = 0; i < query->argument_count; i++)
    for (unsigned k = 0; k < query->arguments[i].count; k++, set += 2) {
      Lane x = query->arguments[i].lanes[k];
      if (!k)
        query->style = !is_tame ? EDGES : random_below(query, 2) ? SMALL : UNIFORM;
      if (!previous || get_term_width(z, previous) != get_term_width(z, x.bits) ||
          random_below(query, 12))
        previous = generate_term(query, x.bits, x.type);
      set_model_value(z, model, x.bits, previous);
      if (with_poison && random_below(query, 4) == 0)
        set_model_value(z, model, x.poison, Z3_mk_true(z));
    }
  for (const Term *x = query->smt.inputs.items; set < query->smt.inputs.count; set++)
    if (get_term_width(z, x[set]) > 1)
      set_model_value(z, model, x[set], generate_term(query, x[set], nullptr));
  for (size_t i = 0; i < query->after.choices.count; i++)
    set_model_value(z, model, query->after.choices.items[i],
                    generate_term(query, query->after.choices.items[i], nullptr));
  return model;
}

Z3_model generate_sample(Query *query, bool with_poison) {
  for (unsigned i = 0; i < MAX_DRAWS; i++) {
    Z3_model model = generate_model(query, with_poison && !i, i >= EDGE_DRAWS);
    if (!is_true_in_model(query, model, query->before.undefined) &&
        !(query->precision == LONG_LOOPS &&
          is_true_in_model(query, model, query->after.unfinished)))
      return model;
    Z3_model_dec_ref(query->smt.z, model);
  }
  return nullptr;
}

Term evaluate_term(const Query *query, Z3_model model, Term x) {
  Term value = x;
  Z3_model_eval(query->smt.z, model, x, true, &value);
  return value;
}

bool is_true_in_model(const Query *query, Z3_model model, Term condition) {
  Z3_context z = query->smt.z;
  return !is_false(z, condition) && is_true(z, evaluate_term(query, model, condition));
}
