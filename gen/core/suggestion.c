#include "gen/core/suggestion.h"

#include <strings.h>

#include "gen/core/ast.h"

enum { MAX_WORD = 64 };

static size_t get_minimum(size_t a, size_t b) { return a < b ? a : b; }

/* Returns the edit distance from `a` to `b`. A transposition of adjacent characters is one edit. */
static size_t compute_edit_distance(const char *a, size_t m, const char *b, size_t n) {
  unsigned char d[MAX_WORD + 1][MAX_WORD + 1];
  for (size_t i = 0; i <= m; i++)
    for (size_t j = 0; j <= n; j++) {
      size_t best = i + j;
      if (i && j)
        best = get_minimum(get_minimum(d[i - 1][j], d[i][j - 1]) + 1,
                           d[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        best = get_minimum(best, d[i - 2][j - 2] + 1U);
      d[i][j] = (unsigned char)best;
    }
  return d[m][n];
}

void add_suggestion_candidate(Suggestion *suggestion, const char *candidate) {
  size_t m = strlen(suggestion->word);
  size_t n = strlen(candidate);
  if (m > MAX_WORD || n > MAX_WORD)
    return;
  size_t allowed = (m + 1) / 3;
  if (m > n + allowed || n > m + allowed || is_same_text(suggestion->word, candidate))
    return;
  size_t distance = strcasecmp(suggestion->word, candidate) == 0
                        ? 0
                        : compute_edit_distance(suggestion->word, m, candidate, n);
  if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
    suggestion->best = candidate;
    suggestion->distance = distance;
  }
}
