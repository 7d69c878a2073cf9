#include "src/testgen/coverage_migration.h"

#include <string.h>

#include "engine/support/allocator.h"

/* From `first_line` of version 1 on, lines have moved down by `offset`. The last match applies. */
static const struct {
  const char *path;
  unsigned first_line, offset;
} line_shifts[] = {
    {"rules/constrained.rules", 49, 2},   {"rules/constrained.rules", 94, 11},
    {"rules/constrained.rules", 100, 12}, {"rules/conversions.rules", 71, 5},
    {"rules/expand.rules", 192, 1},       {"rules/expand.rules", 194, 2},
    {"rules/floats.rules", 7, 2},         {"rules/floats.rules", 8, 5},
    {"rules/refused.rules", 28, 1},       {"rules/soften.rules", 6, 2},
    {"rules/soften.rules", 7, 3},         {"rules/soften.rules", 8, 4},
    {"rules/soften.rules", 20, 3},        {"rules/soften.rules", 24, 4},
    {"rules/targets/spirv.rules", 21, 1},
};

unsigned migrate_builtin_line(const char *path, unsigned line) {
  for (size_t i = COUNT_OF(line_shifts); i-- > 0;)
    if (line >= line_shifts[i].first_line && !strcmp(path, line_shifts[i].path))
      return line + line_shifts[i].offset;
  return line;
}
