/* The debug record of a split value becomes one fragment for each legal part. Records never keep
 * a part live, so debug info changes no instruction; the fragment of a dead part is poison. */
#ifndef LATHE_ENGINE_COMMIT_DEBUG_INFO_H
#define LATHE_ENGINE_COMMIT_DEBUG_INFO_H

#include "engine/commit/materializer.h"

/* Call it before materialization, while there are fewer instructions to scan. */
void collect_debug_records(Materializer *materializer);

void update_debug_records(Materializer *materializer);

#endif
