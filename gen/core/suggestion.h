/* Finds the known name that a misspelt one is closest to. */
#ifndef LATHE_GEN_CORE_SUGGESTION_H
#define LATHE_GEN_CORE_SUGGESTION_H

#include <stddef.h>

/* Tracks the known name that is closest to a misspelt one. */
typedef struct {
  const char *word, *best; /* `best` stays nullptr while nothing is close */
  size_t distance;
} Suggestion;

void add_suggestion_candidate(Suggestion *suggestion, const char *candidate);

#endif
