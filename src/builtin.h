/* The built-in rules, which the build compiles in: as tables, and as text for imports. */
#ifndef LATHE_BUILTIN_H
#define LATHE_BUILTIN_H

#include "gen/gen.h"

extern const Tables *const builtin_targets[]; /* ends with nullptr */
extern const BuiltinFile builtin_files[];

#endif
