#include "gen/syntax/sources.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <unistd.h>

#include "gen/core/diagnostic.h"
#include "gen/syntax/parser.h"

enum { MAX_FILE_SIZE = 16 << 20, MAX_IMPORT_DEPTH = 64 };

typedef struct {
  const char *path, *text;
  size_t length;
  bool shipped;
} SourceFile;

static bool read_file(Compiler *compiler, const char *path, const Token *at, SourceFile *found) {
  FILE *file = fopen(path, "rb");
  ARRAY(char) bytes = {0};
  for (int byte; file && bytes.count <= MAX_FILE_SIZE && (byte = getc(file)) != EOF;)
    PUSH(compiler, bytes, (char)byte);
  int problem = !file || ferror(file) ? errno : 0;
  if (file)
    fclose(file);
  if (problem)
    report_error_at(compiler, at, "cannot read '%s': %s", path, strerror(problem));
  *found = (SourceFile){path, bytes.count ? bytes.items : "", bytes.count, false};
  return !problem;
}

static bool find_builtin(Compiler *compiler, const char *path, SourceFile *found) {
  for (const BuiltinFile *file = compiler->input->shipped; file->path; file++)
    if (is_same_text(file->path, path)) {
      *found =
          (SourceFile){format_text(compiler, "%s", path), file->text, strlen(file->text), true};
      return true;
    }
  return false;
}

static const char *find_on_disk(Compiler *compiler, const Token *name) {
  if (name->text[0] == '/')
    return name->text;
  const char *source_directory = dirname(format_text(compiler, "%s", name->source->path));
  const char *path = is_same_text(source_directory, ".")
                         ? name->text
                         : format_text(compiler, "%s/%s", source_directory, name->text);
  for (size_t i = 0; access(path, F_OK) != 0; i++) {
    if (i == compiler->input->include_count)
      return nullptr;
    path = format_text(compiler, "%s/%s", compiler->input->include_dirs[i], name->text);
  }
  return path;
}

static bool find_import(Compiler *compiler, const Token *name, SourceFile *found) {
  const char *path = name->source->shipped ? nullptr : find_on_disk(compiler, name);
  if (path)
    return read_file(compiler, path, name, found);
  if (find_builtin(compiler, format_text(compiler, "rules/%s", name->text), found) ||
      find_builtin(compiler, format_text(compiler, "rules/targets/%s", name->text), found))
    return true;
  const char *with_suffix = format_text(compiler, "%s.rules", name->text);
  Suggestion suggestion = {.word = strchr(name->text, '.') ? name->text : with_suffix};
  for (const BuiltinFile *file = compiler->input->shipped; file->path; file++) {
    const char *known = strrchr(file->path, '/') + 1;
    if (is_same_text(known, with_suffix))
      suggestion = (Suggestion){with_suffix, known, 0};
    add_suggestion_candidate(&suggestion, known);
  }
  report_error_at(
      compiler, name,
      "cannot find '%s' beside this file, on the -I paths or in the built-in rules%s", name->text,
      suggestion.best ? format_text(compiler, "; did you mean '%s'?", suggestion.best) : "");
  return false;
}

/* Drops a byte-order mark and makes every line end with LF alone. */
static Source *create_source(Compiler *compiler, SourceFile found, const Token *importer) {
  const char *end = found.text + found.length;
  const char *p = found.text;
  if (found.length > MAX_FILE_SIZE) {
    report_error_at(compiler, importer, "'%s' is larger than %d MB", found.path,
                    MAX_FILE_SIZE >> 20);
    return nullptr;
  }
  if (memchr(p, 0, found.length)) {
    bool utf16 = found.length > 1 && (!memcmp(p, "\xff\xfe", 2) || !memcmp(p, "\xfe\xff", 2));
    report_error_at(compiler, importer,
                    utf16 ? "'%s' is UTF-16; save it as UTF-8" : "'%s' is not a text file",
                    found.path);
    return nullptr;
  }
  if (found.length >= 3 && !memcmp(p, "\xef\xbb\xbf", 3))
    p += 3;
  Source *source = allocate_bytes(compiler, sizeof *source);
  *source = (Source){.path = found.path, .shipped = found.shipped};
  source->text = allocate_bytes(compiler, found.length + 1);
  for (const char *stop; p < end; p = stop + 1) {
    stop = memchr(p, '\r', (size_t)(end - p));
    stop = stop ? stop : end - 1;
    memcpy(source->text + source->length, p, (size_t)(stop - p));
    source->length += (size_t)(stop - p);
    if (*stop != '\r' || stop + 1 == end || stop[1] != '\n')
      source->text[source->length++] = *stop == '\r' ? '\n' : *stop;
  }
  return source;
}

/* A file is known by its text, so that it is read once however it is reached. */
static Source *load_source(Compiler *compiler, SourceFile found, const Token *importer, int depth) {
  Source *source = create_source(compiler, found, importer);
  if (!source)
    return nullptr;
  for (uint32_t i = 0; i < compiler->sources.count; i++) {
    Source *known = compiler->sources.items[i];
    if (known->length != source->length || !is_same_text(known->text, source->text))
      continue;
    if (known->loading)
      report_error_at(compiler, importer, "importing '%s' here forms a cycle", known->path);
    return known;
  }
  if (depth > MAX_IMPORT_DEPTH) {
    report_error_at(compiler, importer, "imports nest more than %d deep", MAX_IMPORT_DEPTH);
    return nullptr;
  }
  source->index = compiler->sources.count;
  PUSH(compiler, compiler->sources, source);
  PUSH(compiler, compiler->files, ((RulesFile){source->path, source->shipped}));
  parse_source(compiler, source);
  source->loading = true;
  for (const Ast *ast = source->declarations->first; ast; ast = ast->next) {
    SourceFile next;
    Source *imported = ast->kind == A_IMPORT && find_import(compiler, ast->token, &next)
                           ? load_source(compiler, next, ast->token, depth + 1)
                           : nullptr;
    if (imported)
      PUSH(compiler, source->imports, imported);
    compiler->import_failed |= ast->kind == A_IMPORT && !imported;
  }
  source->loading = false;
  return source;
}

void load_sources(Compiler *compiler) {
  const GenInput *input = compiler->input;
  SourceFile found = {format_text(compiler, "%s", input->path), input->text, input->length, false};
  if (input->is_shipped && !find_builtin(compiler, input->path, &found))
    report_error_at(compiler, nullptr, "'%s' is not a built-in rules file", input->path);
  else if (found.text || read_file(compiler, found.path, nullptr, &found))
    load_source(compiler, found, nullptr, 0);
  if (find_builtin(compiler, "rules/operations.rules", &found))
    load_source(compiler, found, nullptr, 0);
}
