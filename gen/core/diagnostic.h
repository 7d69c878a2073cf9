/* Error messages: position, source line, caret, and what was probably meant. */
#ifndef LATHE_GEN_CORE_DIAGNOSTIC_H
#define LATHE_GEN_CORE_DIAGNOSTIC_H

#include "gen/core/compiler.h"
#include "gen/core/suggestion.h"

/* `token` may be nullptr. Only the first error of a line is shown. */
__attribute__((format(printf, 3, 4))) void report_error_at(Compiler *compiler, const Token *token,
                                                           const char *format, ...);

void report_unknown_name(Compiler *compiler, const Token *token, const char *what,
                         const Suggestion *suggestion);

/* Returns a hint for a word from another language, or nullptr. */
const char *get_error_hint(const char *word);

void flush_errors(Compiler *compiler);
uint32_t get_column(const Token *token);

#endif
