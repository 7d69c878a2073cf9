/* Finds, reads and parses a rules file and everything that it imports. */
#ifndef LATHE_GEN_SYNTAX_SOURCES_H
#define LATHE_GEN_SYNTAX_SOURCES_H

#include "gen/core/compiler.h"

void load_sources(Compiler *compiler);

#endif
