/* Runs the user's C compiler, without a shell. */
#ifndef LATHE_C_COMPILER_H
#define LATHE_C_COMPILER_H

#include <stdbool.h>
#include <stddef.h>

enum { MAX_COMPILER_ARGUMENTS = 32 };

/* Runs CC, or else cc, on `arguments`, which end with nullptr. On failure fills in `problem`. */
bool run_compiler(char *const *arguments, char *problem, size_t size);

#endif
