#include "src/inspect/quote.h"

#include <ctype.h>
#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "src/builtin.h"

static const char *read_source_text(Sources *sources, const RulesFile *file) {
  for (const BuiltinFile *shipped = builtin_files; file->shipped && shipped->path; shipped++)
    if (strcmp(shipped->path, file->path) == 0)
      return shipped->text;
  struct stat status; /* a pipe cannot be read twice */
  if (stat(file->path, &status) != 0 || !S_ISREG(status.st_mode))
    return "";
  LLVMMemoryBufferRef buffer;
  char *problem;
  if (LLVMCreateMemoryBufferWithContentsOfFile(file->path, &buffer, &problem)) {
    LLVMDisposeMessage(problem);
    return "";
  }
  APPEND(sources->buffers, buffer);
  return LLVMGetBufferStart(buffer);
}

static const char *find_first_line(Sources *sources, const Rule *rule) {
  const RulesFile *file = &sources->tables->files[rule->file];
  const char *at = map_get(&sources->texts, file);
  if (!at)
    map_put(&sources->texts, file, (void *)(at = read_source_text(sources, file)));
  for (uint32_t line = 1; line < rule->line && *at; line++) {
    at += strcspn(at, "\r\n");
    at += *at == '\r';
    at += *at == '\n';
  }
  return at;
}

/* Copies up to the first of the characters `ends`, or up to `word` if there is one. */
static void copy_until(const char *at, const char *ends, const char *word, char *quote) {
  size_t length = 0;
  bool in_string = false;
  while (*at && !strchr(ends, *at) && length + 1 < MAX_QUOTE &&
         !(word && strncmp(at, word, strlen(word)) == 0)) {
    in_string ^= *at == '"';
    bool is_blank = isspace((unsigned char)*at);
    if (!is_blank && (in_string || *at != ';'))
      quote[length++] = *at;
    else if (length && quote[length - 1] != ' ')
      quote[length++] = ' ';
    at += *at == ';' && !in_string ? strcspn(at, "\r\n") : 1;
  }
  quote[length - (length && quote[length - 1] == ' ')] = 0;
}

void quote_type_rule(Sources *sources, const Rule *row, char quote[MAX_QUOTE]) {
  copy_until(find_first_line(sources, row), "\r\n", nullptr, quote);
}

/* What follows the first `word` that stands outside brackets, or nullptr. */
static const char *skip_past_word(const char *at, const char *word) {
  for (int depth = 0; *at; at++) {
    if (!depth && strncmp(at, word, strlen(word)) == 0)
      return at + strlen(word);
    depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
  }
  return nullptr;
}

void quote_guard(Sources *sources, const Rule *rule, unsigned i, unsigned count,
                 char quote[MAX_QUOTE]) {
  char head[MAX_QUOTE] = "";
  copy_until(find_first_line(sources, rule), "", "=>", head);
  const char *guard = skip_past_word(head, " if ");
  guard = guard ? guard : "";
  const char *start = guard;
  unsigned found = 0;
  for (const char *at = guard; at; at = skip_past_word(at, "&&"))
    if (found++ == i)
      start = at;
  const char *next = found == count ? skip_past_word(start, "&&") : nullptr;
  if (next)
    head[next - head - strlen("&&")] = 0;
  copy_until(found == count ? start : guard, "", nullptr, quote);
}

void free_sources(Sources *sources) {
  for (size_t i = 0; i < sources->buffers.count; i++)
    LLVMDisposeMemoryBuffer(sources->buffers.items[i]);
  free(sources->buffers.items);
  map_free(&sources->texts);
}
