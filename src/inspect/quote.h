/* Quotes the sources of a target's rules, which its tables know only by file and line. */
#ifndef LATHE_QUOTE_H
#define LATHE_QUOTE_H

#include <llvm-c/Types.h>

#include "engine/support/hash_map.h"
#include "engine/support/vector.h"
#include "engine/tables.h"

enum { MAX_QUOTE = 512 };

/* Starts with only `tables` set. */
typedef struct {
  const Tables *tables;
  Map texts; /* for each RulesFile read so far */
  VECTOR(LLVMMemoryBufferRef) buffers;
} Sources;

/* Each fills `quote` with one line, without comments: empty if the file can no longer be read. */
void quote_type_rule(Sources *sources, const Rule *row, char quote[MAX_QUOTE]);
/* Condition `i` of the `count` that && joins in the guard; or all of it, if it is not written so.
 */
void quote_guard(Sources *sources, const Rule *rule, unsigned i, unsigned count,
                 char quote[MAX_QUOTE]);
void free_sources(Sources *sources);

#endif
