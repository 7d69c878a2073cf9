// The grammar of one declaration. Each action is one call that builds the tree.

%name Grammar
%token_prefix TK_
%token_type {const Token *}
%default_type {Ast *}
%extra_context {Parser *p}
%stack_size 400

%include {
#include "gen/syntax/parser.h"

#define NDEBUG /* Lemon's assertions would abort, and its tracing keeps global state */
#define LEAF(kind, token) create_ast(p, kind, token)
#define ONE(kind, token, a) append_ast(p, LEAF(kind, token), a)
#define TWO(kind, token, a, b) append_ast(p, ONE(kind, token, a), b)
#define THREE(kind, token, a, b, c) append_ast(p, TWO(kind, token, a, b), c)
#define NOTHING LEAF(A_NOTHING, p->token)
}

%syntax_error {
  bool expected[YYNTOKEN];
  for (int kind = 0; kind < YYNTOKEN; kind++)
    expected[kind] = yy_find_shift_action((YYCODETYPE)kind, yypParser->yytos->stateno) != YY_ERROR_ACTION;
  report_expected_token(p, expected);
}
%stack_overflow { report_nesting_limit(p); }

%right QUESTION COLON.
%left OR.
%left AND.
%nonassoc EQUALITY LESS ORDER.
%left PIPE.
%left CARET.
%left AMPERSAND.
%left SHIFT.
%left SUM.
%left PRODUCT.
%right PREFIX.

input ::= declaration(D) END. { p->declaration = D; }

declaration(R) ::= IMPORT STRING(S). { R = LEAF(A_IMPORT, S); }
declaration(R) ::= TABLE(T) name(N) BLOCK_OPEN(B) BLOCK_CLOSE. { R = TWO(A_TABLE, T, N, LEAF(A_BLOCK, B)); }
declaration(R) ::= TABLE(T) name(N) BLOCK_OPEN rows(L) BLOCK_CLOSE. { R = TWO(A_TABLE, T, N, L); }
declaration(R) ::= KIND(K) label(L) head(H) guard(G) ARROW body(B). { R = append_ast(p, THREE(A_RULE, K, L, H, G), B); }
declaration(R) ::= DEF(T) call(C) ASSIGN items(B). { R = TWO(A_DEF, T, C, B); }
declaration(R) ::= DEF(T) call(C) block(B). { R = TWO(A_DEF, T, C, B); }
declaration(R) ::= OP(T) opcodes(N) operands(O) THIN_ARROW items(I). { R = THREE(A_OP, T, N, O, I); }
declaration(R) ::= SET NAME(N) ASSIGN opcodes(O). { R = ONE(A_SET, N, O); }

name(R) ::= NAME(T). { R = LEAF(A_NAME, T); }
opcode(R) ::= name(R).
opcode(R) ::= INTRINSIC(T). { R = LEAF(A_INTRINSIC, T); }
opcodes(R) ::= opcode(O). { R = ONE(A_ITEMS, O->token, O); }
opcodes(R) ::= opcodes(L) PIPE opcode(O). { R = append_ast(p, L, O); }
operands(R) ::= arguments(R).
operands(R) ::= OPEN(T) CLOSE. { R = LEAF(A_ITEMS, T); }
operands(R) ::= OPEN items(I) CLOSE. { R = I; }

rows(R) ::= row(X). { R = ONE(A_BLOCK, X->token, X); }
rows(R) ::= rows(L) NEWLINE row(X). { R = append_ast(p, L, X); }
row(R) ::= LEGAL(T) items(I) guard(G). { R = TWO(A_LEGAL, T, I, G); }
row(R) ::= FORBID(T) items(I) guard(G). { R = THREE(A_RULE, T, NOTHING, I, G); }
row(R) ::= OPTION NAME(N) ASSIGN expr(V). { R = ONE(A_OPTION, N, V); }
row(R) ::= expr(N) ASSIGN(T) expr(V). { R = TWO(A_ASSIGN, T, N, V); }
row(R) ::= expr(P) guard(G) ARROW phrase(A). { R = THREE(A_TYPE_RULE, P->token, P, G, A); }

label(R) ::= . { R = NOTHING; }
label(R) ::= LABEL(T). { R = LEAF(A_NAME, T); }
guard(R) ::= . { R = NOTHING; }
guard(R) ::= IF expr(E). { R = E; }
head(R) ::= items(R).
head(R) ::= items(L) ASSIGN(T) items(V). { R = TWO(A_ASSIGN, T, L, V); }
body(R) ::= compile_statement(R).
body(R) ::= block(R).

block(R) ::= BLOCK_OPEN(T) BLOCK_CLOSE. { R = LEAF(A_BLOCK, T); }
block(R) ::= BLOCK_OPEN statements(S) BLOCK_CLOSE. { R = S; }
statements(R) ::= compile_statement(S). { R = ONE(A_BLOCK, S->token, S); }
statements(R) ::= statements(L) NEWLINE compile_statement(S). { R = append_ast(p, L, S); }
compile_statement(R) ::= head(R).
compile_statement(R) ::= branch(R).
compile_statement(R) ::= FOR(T) range(X) block(B). { R = TWO(A_FOR, T, X, B); }
compile_statement(R) ::= LOOP(T) block(B) WHILE items(C). { R = TWO(A_LOOP, T, B, C); }
branch(R) ::= IF(T) expr(C) block(A) otherwise(B). { R = THREE(A_IF, T, C, A, B); }
branch(R) ::= WHEN(T) items(C) block(A) otherwise(B). { R = THREE(A_WHEN, T, C, A, B); }
otherwise(R) ::= . { R = NOTHING; }
otherwise(R) ::= ELSE block(B). { R = B; }
otherwise(R) ::= ELSE branch(B). { R = B; }
range(R) ::= variable(V) LESS|IN(T) expr(E). { R = TWO(A_RANGE, T, V, E); }
variable(R) ::= name(R).
variable(R) ::= VALUE(T). { R = LEAF(A_VALUE, T); }

items(R) ::= phrase(P). { R = ONE(A_ITEMS, P->token, P); }
items(R) ::= items(L) COMMA phrase(P). { R = append_ast(p, L, P); }
items(R) ::= items(L) CLAUSE(T) expr(E). { R = append_ast(p, L, ONE(A_CLAUSE, T, E)); }
phrase(R) ::= expr(W). { R = ONE(A_PHRASE, W->token, W); }
phrase(R) ::= binder(W). { R = ONE(A_PHRASE, W->token, W); }
phrase(R) ::= phrase(L) expr(W). { R = append_ast(p, L, W); }
phrase(R) ::= phrase(L) binder(W). { R = append_ast(p, L, W); }
binder(R) ::= BINDER(T). { R = LEAF(A_BINDER, T); }

expr(R) ::= term(R).
expr(R) ::= term(X) ELLIPSIS. { R = ONE(A_SPREAD, X->token, X); }
expr(R) ::= PREFIX(T) expr(X). { R = ONE(A_UNARY, T, X); }
expr(R) ::= expr(X) PRODUCT(T) expr(Y). { R = TWO(A_BINARY, T, X, Y); }
expr(R) ::= expr(X) SUM(T) expr(Y). { R = TWO(A_BINARY, T, X, Y); }
expr(R) ::= expr(X) SHIFT(T) expr(Y). { R = TWO(A_BINARY, T, X, Y); }
expr(R) ::= expr(X) AMPERSAND(T) expr(Y). { R = TWO(A_BINARY, T, X, Y); }
expr(R) ::= expr(X) CARET(T) expr(Y). { R = TWO(A_BINARY, T, X, Y); }
expr(R) ::= expr(X) PIPE(T) expr(Y). { R = TWO(A_BINARY, T, X, Y); }
expr(R) ::= expr(X) EQUALITY|LESS|ORDER(T) expr(Y). { R = TWO(A_BINARY, T, X, Y); }
expr(R) ::= expr(X) AND(T) expr(Y). { R = TWO(A_BINARY, T, X, Y); }
expr(R) ::= expr(X) OR(T) expr(Y). { R = TWO(A_BINARY, T, X, Y); }
expr(R) ::= expr(C) QUESTION(T) expr(X) COLON expr(Y). { R = THREE(A_CHOICE, T, C, X, Y); }

term(R) ::= NAME(T). { R = LEAF(A_NAME, T); }
term(R) ::= VALUE(T). { R = LEAF(A_VALUE, T); }
term(R) ::= call(R).
term(R) ::= INTRINSIC(T). { R = LEAF(A_INTRINSIC, T); }
term(R) ::= NUMBER(T). { R = LEAF(A_NUMBER, T); }
term(R) ::= FLOAT(T). { R = LEAF(A_FLOAT, T); }
term(R) ::= STRING(T). { R = LEAF(A_STRING, T); }
term(R) ::= OPEN(T) head(H) CLOSE. { R = ONE(A_GROUP, T, H); }
term(R) ::= LIST_OPEN(T) LIST_CLOSE. { R = LEAF(A_LIST, T); }
term(R) ::= LIST_OPEN(T) items(I) LIST_CLOSE. { R = convert_ast(I, A_LIST, T); }
term(R) ::= LIST_OPEN(T) items(I) FOR range(X) guard(G) LIST_CLOSE. { R = THREE(A_EACH, T, I, X, G); }
term(R) ::= VECTOR_OPEN(T) choices(N) BY choices(E) VECTOR_CLOSE. { R = TWO(A_VECTOR, T, N, E); }
term(R) ::= term(X) FIELD(T). { R = ONE(A_FIELD, T, X); }
term(R) ::= term(X) INDEX_OPEN(T) expr(I) LIST_CLOSE. { R = TWO(A_INDEX, T, X, I); }
call(R) ::= NAME(T) arguments(I). { R = convert_ast(I, A_CALL, T); }
call(R) ::= INTRINSIC(T) arguments(I). { R = convert_ast(I, A_CALL, T); }
arguments(R) ::= CALL_OPEN(T) CLOSE. { R = LEAF(A_ITEMS, T); }
arguments(R) ::= CALL_OPEN items(I) CLOSE. { R = I; }
choices(R) ::= term(R).
choices(R) ::= choices(X) PIPE(T) term(Y). { R = TWO(A_BINARY, T, X, Y); }
