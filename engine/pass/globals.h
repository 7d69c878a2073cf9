/* Legalizes global variables, and the constants of functions and aliases. A read-only run
 * reports what would change. */
#ifndef LATHE_ENGINE_PASS_GLOBALS_H
#define LATHE_ENGINE_PASS_GLOBALS_H

#include "engine/abi/lowering.h"

void legalize_globals(CallLowering *lowering);

#endif
