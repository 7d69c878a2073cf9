/* The steps of `lathe gen` that `lathe plugin` shares. */
#ifndef LATHE_COMMAND_GEN_H
#define LATHE_COMMAND_GEN_H

#include "src/support/arguments.h"

/* Loads the tables of the one remaining argument. Exits on failure. */
LatheTarget *load_tables(const Arguments *arguments);

/* Writes C that defines lathe_tables, followed by `more`. */
bool write_tables(const Tables *tables, const char *more, const char *path);

#endif
