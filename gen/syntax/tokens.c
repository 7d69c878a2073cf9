#include "gen/syntax/tokens.h"

#include "gen/core/arena.h"
#include "gen/core/suggestion.h"
#include "gen/syntax/grammar.h"
#include "gen/syntax/lexer.h"

static const struct {
  const char *word;
  int kind;
  bool in_table;
} keywords[] = {{"import", TK_IMPORT, false},
                {"target", TK_TABLE, false},
                {"pass", TK_TABLE, false},
                {"def", TK_DEF, false},
                {"helper", TK_DEF, false},
                {"op", TK_OP, false},
                {"set", TK_SET, false},
                {"legal", TK_LEGAL, true},
                {"option", TK_OPTION, true},
#define X(id, name, bit) {name, (bit) == KIND_FORBID ? TK_FORBID : TK_KIND, (bit) == KIND_FORBID},
                RULE_KINDS(X)
#undef X
};

typedef struct {
  Compiler *c;
  Source *source;
  Tokens tokens;
  const char *start, *cursor, *previous_end;
  int previous;         /* the kind of the last token kept */
  int brackets, braces; /* how many are open */
  bool in_table, in_vector;
  uint32_t line, previous_line;
} Reader;

const char *suggest_keyword(const char *word) {
  Suggestion suggestion = {.word = word};
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    add_suggestion_candidate(&suggestion, keywords[i].word);
  return suggestion.best;
}

static bool ends_operand(int kind) {
  switch (kind) {
  case TK_NAME:
  case TK_VALUE:
  case TK_INTRINSIC:
  case TK_FIELD:
  case TK_NUMBER:
  case TK_FLOAT:
  case TK_STRING:
  case TK_CLOSE:
  case TK_LIST_CLOSE:
  case TK_BLOCK_CLOSE:
  case TK_VECTOR_CLOSE:
  case TK_ELLIPSIS: return true;
  default: return false;
  }
}

static bool continues_line(const Reader *reader, int kind) {
  switch (kind) {
  case TK_ARROW:
  case TK_QUESTION:
  case TK_COLON:
  case TK_AND:
  case TK_OR:
  case TK_ELSE:
  case TK_WHILE:
  case TK_BLOCK_CLOSE:
  case TK_CLAUSE: return true;
  default:
    return reader->brackets || !ends_operand(reader->previous) ||
           (kind == TK_IF && (reader->in_table || !reader->braces));
  }
}

static void append_token(Reader *reader, int kind) {
  size_t length = (size_t)(reader->cursor - reader->start);
  size_t front = kind == TK_STRING || kind == TK_FIELD;
  size_t back = kind == TK_STRING || kind == TK_BINDER || kind == TK_LABEL;
  Token token = {copy_text(reader->c, reader->start + front, length - front - back), reader->source,
                 (uint32_t)(reader->start - reader->source->text), reader->line, kind};
  PUSH(reader->c, reader->tokens, token);
  reader->previous = kind;
  reader->previous_end = reader->cursor;
  reader->previous_line = reader->line;
}

/* Appends a token that marks the end of the previous line. */
static void end_line(Reader *reader, int kind) {
  Token token = {"", reader->source, (uint32_t)(reader->previous_end - reader->source->text),
                 reader->previous_line, kind};
  PUSH(reader->c, reader->tokens, token);
  reader->previous = kind;
  if (kind == TK_END) {
    reader->brackets = reader->braces = 0;
    reader->in_table = reader->in_vector = false;
  }
}

static int lookup_keyword(const char *text, size_t length, bool in_table) {
  for (size_t i = 0; i < COUNT_OF(keywords); i++)
    if (keywords[i].in_table == in_table && strlen(keywords[i].word) == length &&
        !memcmp(keywords[i].word, text, length))
      return keywords[i].kind;
  return TK_NAME;
}

int get_keyword_kind(const char *word, bool in_table) {
  return lookup_keyword(word, strlen(word), in_table);
}

static int classify_word(const Reader *reader, bool in_table) {
  return *reader->cursor == '('
             ? TK_NAME
             : lookup_keyword(reader->start, (size_t)(reader->cursor - reader->start), in_table);
}

/* Ends the previous statement or declaration, unless this line continues it. */
static int start_line(Reader *reader, int kind) {
  bool indented = reader->start > reader->source->text && reader->start[-1] != '\n';
  bool continues = reader->previous != TK_END && continues_line(reader, kind);
  int declares = kind == TK_NAME ? classify_word(reader, false) : TK_NAME;
  if (declares != TK_NAME && (!indented || (!reader->braces && !continues))) {
    if (reader->previous != TK_END)
      end_line(reader, TK_END);
    return declares;
  }
  if (!continues && reader->previous != TK_END && (reader->braces || !indented))
    end_line(reader, reader->braces ? TK_NEWLINE : TK_END);
  return kind;
}

static void skip_characters(Reader *reader, const char *characters) {
  reader->cursor += strspn(reader->cursor, characters);
}

static int resolve_token_kind(Reader *reader, int kind) {
  static const char name_characters[] =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  bool attached = reader->start == reader->previous_end && ends_operand(reader->previous);
  switch (kind) {
  case TK_KIND: skip_characters(reader, "|abcdefghijklmnopqrstuvwxyz"); return kind;
  case TK_NAME:
    if (reader->previous == TK_TABLE || reader->previous == TK_OPTION)
      skip_characters(reader, name_characters);
    if (reader->previous == TK_KIND &&
        reader->cursor[strspn(reader->cursor, name_characters)] == ':') {
      reader->cursor = strchr(reader->cursor, ':') + 1;
      return TK_LABEL;
    }
    if (reader->in_vector && *reader->start == 'x' && reader->cursor == reader->start + 1)
      return TK_BY;
    bool starts_row =
        reader->in_table && (reader->previous == TK_NEWLINE || reader->previous == TK_BLOCK_OPEN);
    return starts_row ? classify_word(reader, true) : kind;
  case TK_OPEN:
    reader->brackets++;
    return attached && (reader->previous == TK_NAME || reader->previous == TK_INTRINSIC)
               ? TK_CALL_OPEN
               : kind;
  case TK_LIST_OPEN: reader->brackets++; return attached ? TK_INDEX_OPEN : kind;
  case TK_CLOSE:
  case TK_LIST_CLOSE: reader->brackets -= reader->brackets > 0; return kind;
  case TK_BLOCK_OPEN: reader->braces++; return kind;
  case TK_BLOCK_CLOSE: reader->braces -= reader->braces > 0; return kind;
  case TK_TABLE: reader->in_table = true; return kind;
  case TK_VECTOR_OPEN: reader->in_vector = true; return kind;
  case TK_ORDER:
    if (!reader->in_vector || *reader->start != '>')
      return kind;
    reader->in_vector = false;
    reader->cursor = reader->start + 1;
    return TK_VECTOR_CLOSE;
  case TK_SUM: {
    bool is_unary_minus = !attached && !strchr(" \t\n", *reader->cursor);
    return *reader->start == '-' && (is_unary_minus || !ends_operand(reader->previous)) ? TK_PREFIX
                                                                                        : kind;
  }
  default: return kind;
  }
}

Tokens read_tokens(Compiler *compiler, Source *source) {
  Reader reader = {.c = compiler,
                   .source = source,
                   .tokens = compiler->token_buffer,
                   .cursor = source->text,
                   .previous = TK_END,
                   .line = 1};
  bool new_line = true;
  for (int kind; (kind = lexer_scan(&reader.cursor, &reader.start)) != 0;) {
    if (kind == TK_NEWLINE) {
      reader.line++;
      new_line = true;
      continue;
    }
    append_token(&reader, resolve_token_kind(&reader, new_line ? start_line(&reader, kind) : kind));
    new_line = false;
  }
  if (reader.previous != TK_END)
    end_line(&reader, TK_END);
  compiler->token_buffer = (Tokens){reader.tokens.items, 0, reader.tokens.capacity};
  size_t size = reader.tokens.count * sizeof(Token);
  return (Tokens){size ? memcpy(allocate_bytes(compiler, size), reader.tokens.items, size)
                       : nullptr,
                  reader.tokens.count, reader.tokens.count};
}
