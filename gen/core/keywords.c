#include "gen/core/keywords.h"

#include <stdlib.h>

#include "gen/core/compiler.h"

static const struct {
  const char *name;
  unsigned bits;
} flags[] = {
#define X(id, name, bits) {name, bits},
    FLAGS(X)
#undef X
};

static const char *const formats[] = {
#define X(id, name, width, mantissa) name,
    FLOAT_FORMATS(X)
#undef X
};

static const char *const context_names[] = {
#define X(id, name) name,
    CONTEXT_NAMES(X)
#undef X
};

typedef struct {
  const char *const *words;
  size_t count;
  int base;
} Predicates;

static Predicates get_predicates(int op) {
  static const char *const icmp[] = {ICMP_PREDICATES};
  static const char *const fcmp[] = {FCMP_PREDICATES};
  static const char *const rmw[] = {RMW_PREDICATES};
  if (op == OP_ICMP)
    return (Predicates){icmp, COUNT_OF(icmp), ICMP_BASE};
  if (op == OP_FCMP)
    return (Predicates){fcmp, COUNT_OF(fcmp), FCMP_BASE};
  return (Predicates){rmw, COUNT_OF(rmw), RMW_BASE};
}

int find_word(const char *word, const char *const *words, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (is_same_text(word, words[i]))
      return (int)i;
  return -1;
}

unsigned parse_flag(const char *word) {
  for (size_t i = 0; i < COUNT_OF(flags); i++)
    if (is_same_text(word, flags[i].name))
      return flags[i].bits;
  return 0;
}

int parse_predicate(int op, const char *word) {
  Predicates known = get_predicates(op);
  int index = find_word(word, known.words, known.count);
  return index < 0 ? -1 : known.base + index;
}

int parse_format(const char *word) { return find_word(word, formats, COUNT_OF(formats)); }

int parse_match_name(const char *word) {
  return find_word(word, context_names, COUNT_OF(context_names));
}

int parse_width(const char *word) {
  size_t digits = word[0] == 'i' ? strspn(word + 1, "0123456789") : 0;
  if (!digits || digits > 7 || word[1 + digits] || word[1] == '0')
    return -1;
  return (int)strtol(word + 1, nullptr, 10);
}

static void suggest_words(Suggestion *suggestion, const char *const *words, size_t count) {
  for (size_t i = 0; i < count; i++)
    add_suggestion_candidate(suggestion, words[i]);
}

void suggest_flags(Suggestion *suggestion) {
  for (size_t i = 0; i < COUNT_OF(flags); i++)
    add_suggestion_candidate(suggestion, flags[i].name);
}

void suggest_predicates(int op, Suggestion *suggestion) {
  Predicates known = get_predicates(op);
  suggest_words(suggestion, known.words, known.count);
}

void suggest_values(Suggestion *suggestion) {
  static const char *const others[] = {"true", "false", "poison", "undef", "ptr", "keep", "reject"};
  suggest_words(suggestion, formats, COUNT_OF(formats));
  suggest_words(suggestion, context_names, COUNT_OF(context_names));
  suggest_words(suggestion, others, COUNT_OF(others));
}
