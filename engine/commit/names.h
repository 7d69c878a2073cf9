/* Value names: the parts of `%x` are `%x.0`, `%x.1` and so on, and a merged value keeps `%x`. */
#ifndef LATHE_ENGINE_COMMIT_NAMES_H
#define LATHE_ENGINE_COMMIT_NAMES_H

#include "engine/abi/lowering.h"

void assign_names(CallLowering *lowering);

#endif
