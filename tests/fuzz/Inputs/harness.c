/* Random bytes rarely get past the parser, so most mutations exchange whole words. */
#include "harness.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "src/builtin.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

typedef struct {
  const char *start;
  size_t length;
} Word;

bool names_a_path(const uint8_t *data, size_t size) {
  bool quoted = false;
  for (size_t i = 0; i < size; i++) {
    quoted = data[i] != '\n' && (quoted || data[i] == '"');
    if (quoted && data[i] == '/')
      return true;
  }
  return false;
}

void require(bool holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "fuzz: %s\n", what);
    abort();
  }
}

static bool in_word(char c) { return isalnum((unsigned char)c) || (c && strchr("%@_", c)); }

static Word some_word(const char *text, size_t size, unsigned *seed) {
  size_t start = size ? (size_t)rand_r(seed) % size : 0;
  size_t end = start;
  while (end < size && in_word(text[end]))
    end++;
  while (end > start && start > 0 && in_word(text[start - 1]))
    start--;
  return (Word){text + start, end - start};
}

/* A value, an intrinsic, a number, a capital name or another name. */
static int class_of(Word word) {
  unsigned char first = word.length ? (unsigned char)word.start[0] : 0;
  return isdigit(first) ? '0' : isupper(first) ? 'A' : islower(first) ? 'a' : first;
}

static Word replacement(Word old, const char *text, size_t size, unsigned *seed) {
  static const char *const edges[] = {
      "0",      "1",     "-1",   "3",   "65", "4097", "8192",      "2147483648", "(1 << 64)",
      "poison", "undef", "true", "1.5", "[]", "keep", "<3 x i24>", "i1",         "i128",
      "half",   "ptr",   "R",    "W",   "N",  "P",    "B",         "K",          "<1 x ptr>"};
  int source = rand_r(seed) % 4;
  if (source == 0) {
    const char *edge = edges[(size_t)rand_r(seed) % (sizeof edges / sizeof *edges)];
    return (Word){edge, strlen(edge)};
  }
  if (source == 1 && class_of(old) != '%') {
    size_t files = 1;
    while (builtin_files[files].path)
      files++;
    text = builtin_files[(size_t)rand_r(seed) % files].text;
    size = strlen(text);
  }
  Word word = old;
  for (int tries = 0; tries < 50; tries++)
    if (class_of(word = some_word(text, size, seed)) == class_of(old))
      break;
  return word;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  char *text = (char *)data;
  /* The imports at the top are seldom worth changing. */
  const char *blank = memmem(text, size, "\n\n", 2);
  size_t skipped = blank ? (size_t)(blank - text) : 0;
  Word old = some_word(text + skipped, size - skipped, &seed);
  Word word = replacement(old, text + skipped, size - skipped, &seed);
  char copy[64];
  if (!old.length || word.length > sizeof copy || size - old.length + word.length > room)
    return LLVMFuzzerMutate(data, size, room);
  size_t at = (size_t)(old.start - text);
  memcpy(copy, word.start, word.length);
  memmove(text + at + word.length, text + at + old.length, size - at - old.length);
  memcpy(text + at, copy, word.length);
  return size - old.length + word.length;
}
