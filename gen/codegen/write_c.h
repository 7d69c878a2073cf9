/* Prints tables as C, one element a line. The output depends only on the tables. */
#ifndef LATHE_GEN_CODEGEN_WRITE_C_H
#define LATHE_GEN_CODEGEN_WRITE_C_H

#include <stdio.h>

#include "engine/tables.h"

/* Writes C that defines `const Tables SYMBOL`. It needs engine/tables.h on the include path. */
void gen_write_c(const Tables *tables, const char *symbol, FILE *out);

/* Writes `text` as a C string literal. */
void gen_write_string(const char *text, FILE *out);

#endif
