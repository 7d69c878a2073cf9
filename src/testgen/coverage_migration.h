/* Migrates coverage data of version 1. A coverage point is identified by its line, and some
 * built-in rules have moved since that version. */
#ifndef LATHE_COVERAGE_MIGRATION_H
#define LATHE_COVERAGE_MIGRATION_H

/* Returns the current number of `line` of the built-in file `path`. */
unsigned migrate_builtin_line(const char *path, unsigned line);

#endif
