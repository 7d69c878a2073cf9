/* The rule compiler: from `.rules` text to tables, and from tables to C. It does not use LLVM. */
#ifndef LATHE_GEN_H
#define LATHE_GEN_H

#include "gen/codegen/write_c.h"
#include "gen/core/input.h"
#include "gen/core/suggestion.h"

/* Returns nullptr after reporting at least one error. Free the result with gen_free. */
const Tables *gen_compile(const GenInput *input);
void gen_free(const Tables *tables);

#endif
