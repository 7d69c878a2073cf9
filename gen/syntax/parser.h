/* Between the Lemon grammar and its driver. */
#ifndef LATHE_GEN_SYNTAX_PARSER_H
#define LATHE_GEN_SYNTAX_PARSER_H

#include "gen/core/arena.h"

void parse_source(Compiler *compiler, Source *source);

typedef struct {
  Compiler *compiler;
  const Token *first; /* of the declaration */
  const Token *token; /* the one being fed */
  Ast *declaration;
  bool failed;
} Parser;

void report_nesting_limit(Parser *parser);

/* `expected[kind]` tells whether a token of that kind could have come next. */
void report_expected_token(Parser *parser, const bool *expected);

static inline Ast *append_ast(Parser *parser, Ast *parent, Ast *child) {
  *(parent->last ? &parent->last->next : &parent->first) = child;
  parent->last = child;
  parent->count++;
  unsigned depth = child->depth + (parent->kind != A_PHRASE && parent->kind != A_ITEMS);
  parent->depth = depth > parent->depth ? depth : parent->depth;
  if (parent->depth > MAX_NESTING)
    report_nesting_limit(parser);
  return parent;
}

static inline Ast *create_ast(Parser *parser, AstKind kind, const Token *token) {
  Ast *ast = allocate_bytes(parser->compiler, sizeof *ast);
  *ast = (Ast){.kind = kind, .token = token};
  return ast;
}

static inline Ast *convert_ast(Ast *ast, AstKind kind, const Token *token) {
  ast->kind = kind;
  ast->token = token;
  ast->depth++;
  return ast;
}

void *GrammarAlloc(void *(*allocate)(size_t), Parser *parser);
void Grammar(void *state, int kind, const Token *token);
void GrammarFree(void *state, void (*release)(void *));

#endif
