/* Z3 terms. These builders fold what is plainly constant, so that formulas stay small and an
 * operation that a rule merely repeats gives the very same term twice. */
#ifndef LATHE_TERMS_H
#define LATHE_TERMS_H

#include <stdbool.h>
#include <stdint.h>
#include <z3.h>

#include "engine/support/vector.h"

typedef Z3_ast Term;
typedef VECTOR(Term) Terms;

/* A bit-vector operation in the context `z` that is in scope. */
#define BV(operation, ...) Z3_mk_bv##operation(z, __VA_ARGS__)

bool is_true(Z3_context z, Term condition);
bool is_false(Z3_context z, Term condition);
Term mk_and(Z3_context z, Term a, Term b);
Term mk_or(Z3_context z, Term a, Term b);
Term mk_not(Z3_context z, Term a);
Term mk_ite(Z3_context z, Term condition, Term a, Term b);
Term mk_eq(Z3_context z, Term a, Term b);
Term mk_ne(Z3_context z, Term a, Term b);

unsigned get_term_width(Z3_context z, Term x);
Term mk_number(Z3_context z, unsigned width, int64_t value);
Term mk_number_like(Z3_context z, Term x, int64_t value);
Term mk_low_ones(Z3_context z, unsigned width, unsigned count);
Term mk_from_words(Z3_context z, unsigned width, const uint64_t *words); /* lowest first */
void copy_to_words(Z3_context z, Term numeral, uint64_t *words);
static inline unsigned count_words(unsigned width) { return (width + 63) / 64; }

Term mk_extract(Z3_context z, Term x, unsigned low, unsigned width);
Term mk_concat(Z3_context z, Term high, Term low); /* either may be nullptr */
Term mk_resize(Z3_context z, Term x, unsigned width, bool is_signed);
Term fits_in_width(Z3_context z, Term x, unsigned width, bool is_signed);
/* The signed `x`, clamped to the range of a narrower integer. */
Term mk_saturate(Z3_context z, Term x, unsigned width, bool is_signed);
Term is_zero(Z3_context z, Term x);
Term is_bit_set(Z3_context z, Term x, unsigned bit);
Term is_negative(Z3_context z, Term x);
Term mk_bit(Z3_context z, Term condition);
/* mk_eq decides two addresses at constant offsets from one base. */
Term mk_offset(Z3_context z, Term address, int64_t offset);

#endif
