#include "gen/core/diagnostic.h"

#include <stdarg.h>
#include <stdio.h>

#include "gen/core/arena.h"
#include "gen/core/keywords.h"

enum { MAX_SHOWN = 200 };

static bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

static const char *find_line_start(const Token *token) {
  const char *start = token->source->text + token->offset;
  while (start > token->source->text && start[-1] != '\n')
    start--;
  return start;
}

uint32_t get_column(const Token *token) {
  uint32_t column = 1;
  for (const char *p = find_line_start(token); p < token->source->text + token->offset; p++)
    column += starts_character(*p);
  return column;
}

/* The token's line, and under it a caret. A very long line is cut around the token. */
static const char *format_excerpt(Compiler *compiler, const Token *token) {
  const char *at = token->source->text + token->offset;
  const char *start = find_line_start(token);
  if (at - start > MAX_SHOWN)
    for (start = at - MAX_SHOWN; start < at && !starts_character(*start);)
      start++;
  size_t after = strcspn(at, "\n");
  if (after > MAX_SHOWN)
    for (after = MAX_SHOWN; after && !starts_character(at[after]);)
      after--;
  char *line = copy_text(compiler, start, (size_t)(at - start) + after);
  for (char *p = line; *p; p++)
    if ((unsigned char)*p < ' ' && *p != '\t')
      *p = '?';
  char *indent = allocate_bytes(compiler, (size_t)(at - start) + 1);
  for (char *p = indent; start < at; start++)
    if (starts_character(*start))
      *p++ = *start == '\t' ? '\t' : ' ';
  return format_text(compiler, "%s\n%s^", line, indent);
}

static bool is_earlier(const Token *a, const Token *b) {
  if (!a || !b)
    return b;
  return a->source != b->source ? a->source->index < b->source->index : a->line < b->line;
}

void report_error_at(Compiler *compiler, const Token *token, const char *format, ...) {
  compiler->errors++;
  if (compiler->messages.count > MAX_ERRORS)
    return;
  /* Later errors on a line nearly always follow from its first. */
  for (uint32_t i = 0; token && i < compiler->messages.count; i++) {
    const Token *known = compiler->messages.items[i].token;
    if (known && known->source == token->source && known->line == token->line)
      return;
  }
  char text[4096];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  Message message = {token, token ? format_text(compiler, "%s:%u:%u: error: %s\n%s",
                                                token->source->path, token->line, get_column(token),
                                                text, format_excerpt(compiler, token))
                                  : format_text(compiler, "error: %s", text)};
  PUSH(compiler, compiler->messages, message);
  Message *place = &compiler->messages.items[compiler->messages.count - 1];
  for (; place > compiler->messages.items && is_earlier(token, place[-1].token); place--)
    *place = place[-1];
  *place = message;
}

void flush_errors(Compiler *compiler) {
  for (uint32_t i = 0; i < compiler->messages.count; i++)
    compiler->input->report(compiler->input->data,
                            i < MAX_ERRORS ? compiler->messages.items[i].text
                                           : "error: too many errors; the rest are not shown");
}

const char *get_error_hint(const char *word) {
  static const struct {
    const char *words, *hint;
  } hints[] = {{" where unless ", "a guard starts with 'if'"},
               {" not ", "write '!'"},
               {" return ", "a block's last line is its result, without 'return'"},
               {" let var auto ", "an assignment needs no keyword"},
               {" include use require ", "write: import \"name.rules\""},
               {" null zeroinitializer ", "write 0, which takes the type of its place"},
               {" f16 ", "write 'half'"},
               {" bf16 ", "write 'bfloat'"},
               {" f32 ", "write 'float'"},
               {" f64 ", "write 'double'"},
               {" bool ", "write 'i1'"},
               {" vscale ", "scalable vectors are not supported"},
               {" reject ", "give the reason: reject \"reason\""},
               {" br ret invoke resume unreachable landingpad fence ",
                "rules cannot name this instruction"}};
  size_t length = strlen(word);
  for (size_t i = 0; length && i < COUNT_OF(hints); i++)
    for (const char *at = hints[i].words; (at = strstr(at + 1, word));)
      if (at[-1] == ' ' && at[length] == ' ')
        return hints[i].hint;
  size_t letters = strcspn(word, "0123456789");
  if (!letters || letters == length || parse_width(word) > 0)
    return nullptr;
  if (letters == 1 && word[0] == 'v')
    return "a vector type is written <4 x i32>";
  bool integer = (letters == 1 && strchr("ius", word[0])) || !strncmp(word, "int", letters) ||
                 !strncmp(word, "uint", letters);
  return integer ? "an integer type is written like i32" : nullptr;
}

/* The built-in file that has a line starting `KEYWORD NAME` and then `after`. */
static const char *find_builtin_file(Compiler *compiler, const char *keyword, const char *name,
                                     char after) {
  const char *line = format_text(compiler, "\n%s %s%c", keyword, name, after);
  for (const BuiltinFile *file = compiler->input->shipped; file->path; file++)
    if (strstr(file->text, line))
      return strrchr(file->path, '/') + 1;
  return nullptr;
}

void report_unknown_name(Compiler *compiler, const Token *token, const char *what,
                         const Suggestion *suggestion) {
  bool is_function = is_same_text(what, "function");
  bool is_view = is_same_text(what, "view");
  bool is_local = is_same_text(what, "name") || is_same_text(what, "value");
  bool is_suppressed = compiler->messages.count > MAX_ERRORS ||
                       (compiler->import_failed && (is_function || is_view)) ||
                       (is_local && compiler->scope->suppresses_undefined_errors);
  for (uint32_t i = 0; i < compiler->suppressed_names.count && !is_suppressed; i++)
    is_suppressed = is_same_text(compiler->suppressed_names.items[i], token->text);
  if (is_suppressed) {
    compiler->errors++;
    return;
  }
  const char *file = is_function ? find_builtin_file(compiler, "def", token->text, '(')
                     : is_view   ? find_builtin_file(compiler, "view", token->text, ' ')
                                 : nullptr;
  const char *hint =
      file ? format_text(compiler, "import \"%s\" for it", file) : get_error_hint(token->text);
  if (!hint && suggestion->best)
    hint = format_text(compiler, "did you mean '%s'?", suggestion->best);
  report_error_at(compiler, token, "unknown %s '%s'%s%s", what, token->text, hint ? "; " : "",
                  hint ? hint : "");
}
