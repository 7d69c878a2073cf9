/* What the pass needs to know about a target, beyond lathe.h. */
#include "src/library.h"
#include "src/plugin/plugin.h"

bool plugin_legalizes(const LatheTarget *target) { return target_legalizes(&target->bound); }
