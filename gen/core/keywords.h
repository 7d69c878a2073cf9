/* The language's fixed vocabulary.
 * Each parse_ function returns -1, or 0 for flags, if the word is not of its kind. */
#ifndef LATHE_GEN_CORE_KEYWORDS_H
#define LATHE_GEN_CORE_KEYWORDS_H

#include "engine/tables.h"
#include "gen/core/suggestion.h"

int find_word(const char *word, const char *const *words, size_t count);
unsigned parse_flag(const char *word);
int parse_predicate(int op, const char *word);
int parse_format(const char *word);
int parse_match_name(const char *word);
int parse_width(const char *word);
void suggest_flags(Suggestion *suggestion);
void suggest_predicates(int op, Suggestion *suggestion);
void suggest_values(Suggestion *suggestion);

static inline bool takes_predicate(int op) {
  return op == OP_ICMP || op == OP_FCMP || op == OP_ATOMICRMW;
}

static inline bool takes_accessed_type(int op) {
  return op == OP_LOAD || op == OP_ALLOCA || op == OP_GETELEMENTPTR;
}

#endif
