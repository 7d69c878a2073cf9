/* Creates the instructions and blocks of a graph's live nodes. */
#ifndef LATHE_ENGINE_COMMIT_MATERIALIZE_H
#define LATHE_ENGINE_COMMIT_MATERIALIZE_H

#include "engine/commit/materializer.h"

void materialize_graph(Materializer *materializer);

#endif
