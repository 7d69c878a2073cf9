/* Positions LLVM's builder at an insertion point. */
#ifndef LATHE_ENGINE_COMMIT_INSERTION_H
#define LATHE_ENGINE_COMMIT_INSERTION_H

#include "engine/commit/materializer.h"

/* Code that replaces an instruction goes after that instruction's debug records. Other code goes
 * before the next instruction's records, which may describe it. */
void position_builder(Materializer *materializer, InsertPoint *insert_point);

#endif
