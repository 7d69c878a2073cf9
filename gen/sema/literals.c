#include "gen/sema/literals.h"

#include <locale.h>
#include <stdlib.h>

#include "gen/core/arena.h"
#include "gen/core/diagnostic.h"
#include "gen/sema/nodes.h"

enum { MAX_DIGITS = 4096 };

Expr compile_number_literal(Compiler *compiler, const Ast *ast) {
  const char *digits = ast->token->text;
  unsigned base = digits[1] == 'x' ? 16 : 10;
  digits += base == 16 ? 2 : 0;
  size_t length = strlen(digits);
  if (length > MAX_DIGITS) {
    report_error_at(compiler, ast->token, "a number has at most %d digits", MAX_DIGITS);
    length = 0;
  }
  /* A digit takes at most four bits, and the top word stays clear for the sign. */
  size_t count = length / 16 + 1;
  uint64_t *words = allocate_bytes(compiler, count * sizeof *words);
  for (size_t i = 0; i < length; i++) {
    unsigned __int128 carry = strtoul((char[]){digits[i], 0}, nullptr, 16);
    for (size_t w = 0; w < count; w++, carry >>= 64) {
      carry += (unsigned __int128)words[w] * base;
      words[w] = (uint64_t)carry;
    }
  }
  while (count > 1 && !words[count - 1] && words[count - 2] <= INT64_MAX)
    count--;
  if (count == 1 && words[0] <= INT32_MAX)
    return (Expr){create_leaf(EXPR_NUMBER, 0, (int32_t)words[0], ast), RULE_TYPE_NUMBER};
  RuleExpr node = create_leaf(EXPR_BIGINT, 0, (int32_t)compiler->words.count, ast);
  PUSH(compiler, compiler->words, count);
  for (size_t w = 0; w < count; w++)
    PUSH(compiler, compiler->words, words[w]);
  return (Expr){node, RULE_TYPE_NUMBER};
}

Expr compile_float_literal(Compiler *compiler, const Ast *ast, bool negative) {
  /* The host program's locale must not change what a point means. */
  locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  if (!plain)
    longjmp(compiler->out_of_memory, 1);
  union {
    double number;
    uint64_t bits;
  } value = {strtod_l(ast->token->text, nullptr, plain)};
  freelocale(plain);
  if (negative)
    value.number = -value.number;
  PUSH(compiler, compiler->words, value.bits);
  return (Expr){create_leaf(EXPR_FLOAT, 0, (int32_t)compiler->words.count - 1, ast),
                RULE_TYPE_VALUE};
}
