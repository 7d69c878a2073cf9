/* Writes coverage data. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

#include "src/library.h"

const char *site_kind_name(const CoveragePoint *site) {
  static const char *const kinds[] = {[COVERAGE_TYPE_RULE] = "row",
                                      [COVERAGE_RULE] = "rule",
                                      [COVERAGE_THEN] = "then",
                                      [COVERAGE_ELSE] = "else"};
  return kinds[site->kind];
}

const char *site_opcode_name(const Tables *tables, const CoveragePoint *site) {
  return site->kind == COVERAGE_RULE ? tables->operations[site->op].name : "-";
}

char *coverage_text(const Tables *tables, const uint64_t *hits, bool all) {
  char *text = nullptr;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  if (!out)
    return nullptr;
  fprintf(out, "%s\n", all ? COVERAGE_ALL : COVERAGE_HITS);
  for (uint32_t i = 0; i < tables->sites_count; i++) {
    const CoveragePoint *site = &tables->sites[i];
    const RulesFile *file = &tables->files[site->file];
    if (!all && !hits[i])
      continue;
    fprintf(out, COVERAGE_RECORD, hits[i], site_kind_name(site), site_opcode_name(tables, site),
            site->line, site->column, file->shipped ? "shipped" : "own");
    for (const char *at = file->path; *at; at++)
      fputc(*at == '\n' ? '?' : *at, out);
    fputc('\n', out);
  }
  if (fclose(out) == 0)
    return text;
  free(text);
  return nullptr;
}

/* The lock keeps the lines of parallel processes and threads apart. */
static bool append_locked(const char *path, const char *text) {
  FILE *file = fopen(path, "ae");
  if (!file)
    return false;
  bool written = flock(fileno(file), LOCK_EX) == 0 && fputs(text, file) >= 0;
  return fclose(file) == 0 && written;
}

bool record_coverage(const LatheTarget *target, const uint64_t *hits, const Reporter *to) {
  char *text = hits ? coverage_text(target->bound.tables, hits, false) : nullptr;
  bool recorded = text && append_locked(target->coverage, text);
  if (!recorded)
    report_error(to, "cannot record coverage in '%s', which " COVERAGE_VARIABLE " names: %s",
                 target->coverage, strerror(errno));
  free(text);
  return recorded;
}
