/* Gives raw tokens the meaning that their place and spacing decide, which keeps the grammar LALR:
 *
 *   f(x)  a[i]  a - 1    a call, an index, a difference
 *   f (x) a [i] a -1     two things side by side, as in `add (mul %a, %b), -1`
 *
 * Keywords count only at the start of a line, so `split` or `op` can name anything elsewhere.
 * A declaration ends with TK_END; TK_NEWLINE survives only between statements and type rules. */
#ifndef LATHE_GEN_SYNTAX_TOKENS_H
#define LATHE_GEN_SYNTAX_TOKENS_H

#include "gen/core/compiler.h"

Tokens read_tokens(Compiler *compiler, Source *source);
const char *suggest_keyword(const char *word);

/* Returns TK_NAME if `word` is not a keyword. */
int get_keyword_kind(const char *word, bool in_table);

#endif
