/* The scanner that re2c generates from lexer.re. */
#ifndef LATHE_GEN_SYNTAX_LEXER_H
#define LATHE_GEN_SYNTAX_LEXER_H

int lexer_scan(const char **cursor, const char **start);

#endif
