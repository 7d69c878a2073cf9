/* Source files, tokens and the syntax tree.
 *
 * The grammar knows only phrases: adjacent expressions, separated by commas. Patterns and bodies
 * are both written that way, and sema/ gives them their meaning. */
#ifndef LATHE_GEN_CORE_AST_H
#define LATHE_GEN_CORE_AST_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define ARRAY(type)                                                                                \
  struct {                                                                                         \
    type *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
  }

typedef struct Source Source;

typedef struct {
  const char *text; /* ends with NUL; a string without its quotes */
  Source *source;
  uint32_t offset;
  unsigned line : 24;
  int kind : 8; /* a TK_ number from the grammar */
} Token;

typedef ARRAY(Token) Tokens;

typedef enum {
  A_NAME,
  A_VALUE,
  A_INTRINSIC,
  A_NUMBER,
  A_FLOAT,
  A_STRING,
  A_BINDER, /* `OP:` or `C:`, before what it names */
  A_UNARY,
  A_BINARY,
  A_CHOICE,
  A_INDEX,
  A_FIELD,
  A_SPREAD,
  A_VECTOR,
  A_CALL,   /* the token is the callee */
  A_PHRASE, /* expressions side by side */
  A_CLAUSE, /* `to`, `at`, `align` or `is` */
  A_ITEMS,  /* phrases and clauses */
  A_GROUP,
  A_LIST,
  A_EACH,  /* items, A_RANGE, and perhaps a filter */
  A_RANGE, /* variable and source; the token is `<` or `in` */
  A_ASSIGN,
  A_BLOCK,
  A_IF,
  A_FOR,
  A_WHEN,
  A_LOOP,
  A_NOTHING, /* an optional part that was left out */
  A_IMPORT,
  A_TABLE,
  A_LEGAL,
  A_OPTION,
  A_OP,
  A_SET,
  A_TYPE_RULE, /* pattern, guard, action */
  A_RULE,      /* label, pattern, guard, body */
  A_DEF        /* call, body */
} AstKind;

typedef struct Ast {
  const Token *token;
  struct Ast *first, *last, *next;
  uint32_t count;
  AstKind kind : 16;
  unsigned depth : 16;
} Ast;

struct Source {
  const char *path;
  char *text; /* ends with NUL; lines end with LF alone */
  size_t length;
  bool shipped, loading;
  uint32_t index, visit, first_def, def_count;
  Ast *declarations;
  ARRAY(Source *) imports;
};

static inline bool is_same_text(const char *a, const char *b) {
  return *a == *b && strcmp(a, b) == 0;
}

static inline bool is_word(const Ast *ast, const char *word) {
  return ast->kind == A_NAME && is_same_text(ast->token->text, word);
}

static inline bool is_alternative(const Ast *ast) {
  return ast->kind == A_BINARY && is_same_text(ast->token->text, "|");
}

#endif
