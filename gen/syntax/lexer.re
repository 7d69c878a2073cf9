/* Cuts rules text into raw tokens. tokens.c then reads them in their context. */
#include "gen/syntax/lexer.h"

#include "gen/syntax/grammar.h"

/* Returns the next token's kind, 0 at the end, or -1 for a character that starts none. Leaves its
 * text between *start and *cursor. The text must end with its only NUL. */
int lexer_scan(const char **cursor, const char **start) {
  const unsigned char *YYCURSOR = (const unsigned char *)*cursor;
  const unsigned char *YYMARKER;
  const unsigned char *YYCTXMARKER;
  int kind;
  for (;;) {
    *start = (const char *)YYCURSOR;
    /*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:yyfill:enable = 0;
    re2c:sentinel = 0;

    word = [A-Za-z0-9_]+;
    name = [A-Za-z_] [A-Za-z0-9_]*;
    exponent = [eE] [+-]? [0-9]+;

    [ \t\f]+ | ";" [^\n\x00]*        { continue; }
    "\x00"                           { YYCURSOR--; kind = 0; break; }
    "\n"                             { kind = TK_NEWLINE; break; }

    "if"                             { kind = TK_IF; break; }
    "else"                           { kind = TK_ELSE; break; }
    "for"                            { kind = TK_FOR; break; }
    "in"                             { kind = TK_IN; break; }
    "when"                           { kind = TK_WHEN; break; }
    "loop"                           { kind = TK_LOOP; break; }
    "while"                          { kind = TK_WHILE; break; }
    "to" | "at" | "align" | "is"     { kind = TK_CLAUSE; break; }

    name ":" / [A-Za-z@]             { kind = TK_BINDER; break; }
    name                             { kind = TK_NAME; break; }
    "%" word                         { kind = TK_VALUE; break; }
    "@" word ("." word)*             { kind = TK_INTRINSIC; break; }
    "." name                         { kind = TK_FIELD; break; }
    [0-9]+ | "0x" [0-9A-Fa-f]+       { kind = TK_NUMBER; break; }
    [0-9]+ ("." [0-9]+ exponent? | exponent) { kind = TK_FLOAT; break; }
    ["] [^"\n\x00]* ["]              { kind = TK_STRING; break; }

    "<" / word ([ \t]* "|" [ \t]* word)* [ \t]+ "x" [ \t] { kind = TK_VECTOR_OPEN; break; }
    "=>"                             { kind = TK_ARROW; break; }
    "->"                             { kind = TK_THIN_ARROW; break; }
    "..."                            { kind = TK_ELLIPSIS; break; }
    "&&"                             { kind = TK_AND; break; }
    "||"                             { kind = TK_OR; break; }
    "==" | "!="                      { kind = TK_EQUALITY; break; }
    "<"                              { kind = TK_LESS; break; }
    "<=" | ">" | ">="                { kind = TK_ORDER; break; }
    "<<" | ">>"                      { kind = TK_SHIFT; break; }
    "+" | "-"                        { kind = TK_SUM; break; }
    "*" | "/" | "%"                  { kind = TK_PRODUCT; break; }
    "!" | "~"                        { kind = TK_PREFIX; break; }
    "|"                              { kind = TK_PIPE; break; }
    "^"                              { kind = TK_CARET; break; }
    "&"                              { kind = TK_AMPERSAND; break; }
    "?"                              { kind = TK_QUESTION; break; }
    ":"                              { kind = TK_COLON; break; }
    "="                              { kind = TK_ASSIGN; break; }
    ","                              { kind = TK_COMMA; break; }
    "("                              { kind = TK_OPEN; break; }
    ")"                              { kind = TK_CLOSE; break; }
    "["                              { kind = TK_LIST_OPEN; break; }
    "]"                              { kind = TK_LIST_CLOSE; break; }
    "{"                              { kind = TK_BLOCK_OPEN; break; }
    "}"                              { kind = TK_BLOCK_CLOSE; break; }

    [\xc0-\xff] [\x80-\xbf]+         { kind = -1; break; }
    *                                { kind = -1; break; }
    */
  }
  *cursor = (const char *)YYCURSOR;
  return kind;
}
