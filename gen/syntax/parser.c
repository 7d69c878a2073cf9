/* Feeds the grammar one declaration at a time, so that an error in one does not hide the next. */
#include "gen/syntax/parser.h"

#include <stdlib.h>

#include "gen/core/diagnostic.h"
#include "gen/syntax/grammar.h"
#include "gen/syntax/tokens.h"

enum { TK_DROPPED = -2 }; /* a token of a wrong type rule */

void report_nesting_limit(Parser *parser) {
  if (!parser->failed)
    report_error_at(parser->compiler, parser->token, "this nests more than %d deep", MAX_NESTING);
  parser->failed = true;
}

static const char *describe_token(Compiler *compiler, const Token *token) {
  if (token->kind == TK_END || token->kind == TK_NEWLINE)
    return "the end of the line";
  return format_text(compiler, "'%s'", token->text);
}

static bool starts_with(const Token *token, const char *text) {
  return strncmp(token->source->text + token->offset, text, strlen(text)) == 0;
}

/* For a line that should start a declaration. */
static const char *get_declaration_hint(Compiler *compiler, const Token *token) {
  const char *meant = suggest_keyword(token->text);
  if (get_keyword_kind(token->text, true) != TK_NAME)
    return "it belongs inside 'target NAME { ... }'";
  if (get_error_hint(token->text))
    return get_error_hint(token->text);
  if (meant)
    return format_text(compiler, "did you mean '%s'?", meant);
  return token->kind == TK_NAME || token->kind == TK_INTRINSIC || token->kind == TK_BINDER
             ? "a rule starts with its kind, such as 'combine' or 'expand'"
             : nullptr;
}

/* For a token that follows the first word of a table's type rule. */
static const char *get_type_rule_hint(Compiler *compiler, const Token *first) {
  const char *meant = suggest_keyword(first->text);
  if (get_keyword_kind(first->text, false) != TK_NAME)
    return format_text(compiler, "'%s' belongs after the table's '}'", first->text);
  return meant ? format_text(compiler, "did you mean '%s'?", meant) : nullptr;
}

/* What the author probably meant, or nullptr. */
static const char *get_syntax_hint(const Parser *parser, const bool *expected) {
  const Token *token = parser->token;
  const Token *before = token == parser->first ? token : token - 1;
  bool in_guard = expected[TK_ARROW] && parser->first->kind == TK_KIND;
  if (starts_with(token, "//") || starts_with(token, "/*") || starts_with(before, "//"))
    return "comments start with ';'";
  if (token->kind == TK_END && starts_with(token, ";"))
    return "';' starts a comment";
  if (token == parser->first)
    return get_declaration_hint(parser->compiler, token);
  if (parser->first->kind == TK_TABLE && before->kind == TK_NAME && before > parser->first + 2 &&
      (before[-1].kind == TK_NEWLINE || before[-1].kind == TK_BLOCK_OPEN))
    return get_type_rule_hint(parser->compiler, before);
  if (in_guard && token->kind == TK_ASSIGN)
    return "'==' compares";
  if (in_guard && (is_same_text(token->text, "and") || is_same_text(token->text, "or")))
    return "join conditions with '&&' or '||'";
  if (token->kind == TK_WHEN && expected[TK_ARROW])
    return get_error_hint("where");
  if (token->kind == TK_WHILE)
    return "a run-time loop is written: loop { ... } while %c";
  if (token->kind == TK_CLAUSE && before->kind == TK_COMMA)
    return "remove the ',' before it";
  if (token->kind == TK_LESS && expected[TK_NUMBER])
    return "a vector type is written <4 x i32>, with spaces, and a list [0, 1]";
  if (token->kind == TK_BY && token - parser->first > 3)
    return get_error_hint(token[-3].text);
  return before->kind == TK_NAME ? get_error_hint(before->text) : nullptr;
}

void report_expected_token(Parser *parser, const bool *expected) {
  /* Most telling first. Operators are left out: they can follow any expression. */
  static const struct {
    int kind, unless;
    const char *text;
  } names[] = {{TK_ARROW, 0, "'=>'"},
               {TK_THIN_ARROW, 0, "'->'"},
               {TK_CLOSE, 0, "')'"},
               {TK_LIST_CLOSE, 0, "']'"},
               {TK_VECTOR_CLOSE, 0, "'>'"},
               {TK_BLOCK_CLOSE, 0, "'}'"},
               {TK_COLON, 0, "':'"},
               {TK_WHILE, 0, "'while'"},
               {TK_IN, 0, "'<' or 'in'"},
               {TK_NUMBER, 0, "an expression"},
               {TK_BLOCK_OPEN, 0, "'{'"},
               {TK_NAME, TK_NUMBER, "a name"},
               {TK_STRING, TK_NUMBER, "a file name in quotes"},
               {TK_CALL_OPEN, 0, "'('"},
               {TK_ASSIGN, 0, "'='"},
               {TK_BY, 0, "'x'"},
               {TK_END, 0, "the end of the line"}};
  Compiler *compiler = parser->compiler;
  const char *list = nullptr;
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (expected[names[i].kind] && !(names[i].unless && expected[names[i].unless]))
      list = list ? format_text(compiler, "%s or %s", list, names[i].text) : names[i].text;
  if (parser->failed)
    return;
  parser->failed = true;
  if (expected[TK_IMPORT])
    list = "a rule, a table, an import or a definition";
  const char *hint = get_syntax_hint(parser, expected);
  report_error_at(compiler, parser->token, "expected %s, found %s%s%s",
                  list ? list : "something else", describe_token(compiler, parser->token),
                  hint ? "; " : "", hint ? hint : "");
}

static void report_stray(Compiler *compiler, const Token *token) {
  unsigned char first = (unsigned char)token->text[0];
  if (first == '"')
    report_error_at(compiler, token, "this string has no closing quote");
  else if (first >= 0x80)
    report_error_at(compiler, token,
                    "the character '%s' is not ASCII; only comments and strings may hold it",
                    token->text);
  else if (first < ' ' || first == 0x7f)
    report_error_at(compiler, token, "unexpected control character 0x%02x", first);
  else if (first == '\'')
    report_error_at(compiler, token, "a string takes double quotes");
  else if (starts_with(token, ".."))
    report_error_at(compiler, token, "unexpected '..'; write 'for i < n' or 'range(a, b)'");
  else
    report_error_at(compiler, token, "unexpected '%c'%s", first,
                    first == '#' ? "; comments start with ';'" : "");
}

/* Parses from p->first through the next TK_END. After a failure, p->token is where it was. */
static void parse_declaration(Parser *parser) {
  void *state = GrammarAlloc(malloc, parser);
  if (!state)
    longjmp(parser->compiler->out_of_memory, 1);
  for (parser->token = parser->first;; parser->token++) {
    if (parser->token->kind >= 0) {
      Grammar(state, parser->token->kind, parser->token);
    } else if (parser->token->kind != TK_DROPPED) {
      report_stray(parser->compiler, parser->token);
      parser->failed = true;
    }
    if (parser->failed || parser->token->kind == TK_END)
      break;
  }
  if (!parser->failed)
    Grammar(state, 0, parser->token);
  GrammarFree(state, free);
}

static void suppress_undefined_errors(Compiler *compiler, const Token *first, const Token *end) {
  compiler->import_failed |=
      first->kind == TK_IMPORT || (first + 1 < end && first[1].kind == TK_STRING);
  for (const Token *token = first + 1; token < end && compiler->messages.count <= MAX_ERRORS;
       token++) {
    bool declared = token == first + 1 ? first->kind != TK_KIND || is_same_text(first->text, "view")
                                       : token[-1].kind == TK_OPTION || first->kind == TK_OP;
    if (token->kind == TK_NAME && declared)
      PUSH(compiler, compiler->suppressed_names, token->text);
  }
}

static bool is_type_rule_delimiter(const Token *token) {
  return token->kind == TK_NEWLINE || token->kind == TK_BLOCK_OPEN ||
         token->kind == TK_BLOCK_CLOSE || token->kind == TK_END;
}

/* Removes the type rule that failed at `at` from a table, so that the others are still checked. */
static bool drop_type_rule(Compiler *compiler, const Token *table, Token *at) {
  if (table->kind != TK_TABLE || at < table + 3 || compiler->messages.count > MAX_ERRORS)
    return false;
  Token *first = at;
  Token *end = at;
  while (first > table && !is_type_rule_delimiter(first - 1))
    first--;
  while (!is_type_rule_delimiter(end))
    end++;
  if (first == table || first[-1].kind == TK_BLOCK_CLOSE || end[-1].kind == TK_DROPPED ||
      first == end || (end->kind != TK_NEWLINE && end->kind != TK_BLOCK_CLOSE))
    return false;
  suppress_undefined_errors(compiler, first, end);
  if (end->kind == TK_NEWLINE)
    end++;
  else if (first[-1].kind == TK_NEWLINE)
    first--;
  for (; first < end; first++)
    first->kind = TK_DROPPED;
  return true;
}

void parse_source(Compiler *compiler, Source *source) {
  Tokens tokens = read_tokens(compiler, source);
  Parser file = {.compiler = compiler, .failed = true};
  source->declarations = create_ast(&file, A_ITEMS, nullptr);
  for (uint32_t next = 0; next < tokens.count;) {
    Token *first = &tokens.items[next];
    while (tokens.items[next++].kind != TK_END)
      continue;
    Parser parser;
    do {
      parser = (Parser){.compiler = compiler, .first = first};
      parse_declaration(&parser);
    } while (parser.failed && drop_type_rule(compiler, first, first + (parser.token - first)));
    if (parser.failed)
      suppress_undefined_errors(compiler, first, &tokens.items[next]);
    else
      append_ast(&file, source->declarations, parser.declaration);
  }
}
