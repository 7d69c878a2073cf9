/* Refuses the signature changes that a rename cannot protect: a weak symbol still links, and a
 * function pointer has no name. This applies where programs link with system libraries. */
#ifndef LATHE_ENGINE_ABI_LINKAGE_H
#define LATHE_ENGINE_ABI_LINKAGE_H

#include "engine/abi/lowering.h"

void check_linkage(CallLowering *lowering);

#endif
