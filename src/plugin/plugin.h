/* What makes one plugin differ from another. pass.cpp registers it with LLVM. */
#ifndef LATHE_PLUGIN_H
#define LATHE_PLUGIN_H

#include "src/lathe.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Names the pass, and the options -NAME-target and -NAME-include. */
extern const char plugin_name[];

/* `parameters` is what stood between the angle brackets. */
LatheStatus plugin_load(LatheTarget **target, const char *parameters,
                        const char *const *include_dirs, LatheReport report, void *data);

/* False for a pass that only has combine rules. */
bool plugin_legalizes(const LatheTarget *target);

#ifdef __cplusplus
}
#endif

#endif
