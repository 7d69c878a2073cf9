/* Coverage data: counts keyed by source location, so that the runs of different targets can be
 * added. */
#ifndef LATHE_COVERAGE_H
#define LATHE_COVERAGE_H

#include "engine/support/vector.h"
#include "src/support/arguments.h"

typedef struct {
  uint64_t count;
  char *kind, *op, *path; /* as in the data; all lie in the block that `line_text` starts */
  char *line_text;
  unsigned line, column;
  bool shipped;
  bool listed; /* a target has this coverage point; otherwise the record is only a hit */
} Record;

/* Sorted by source location after merge_coverage, with one record for each coverage point. */
typedef VECTOR(Record) Coverage;

/* coverage.c */
/* A file's records are listed only if `may_list`. Reports its own failure. */
bool read_coverage(Coverage *coverage, const char *text, size_t size, const char *name,
                   bool may_list);
bool add_coverage(Coverage *coverage, const Tables *tables, const uint64_t *hits);
void merge_coverage(Coverage *coverage);
uint64_t get_coverage_count(const Coverage *coverage, const Tables *tables, uint32_t index);
bool is_same_file(const Record *a, const Record *b);
bool is_branch(const Record *record);
/* The record after those of the rule, type rule or branch at `first`, whose counts go to `total`.
 */
const Record *find_group_end(const Coverage *coverage, const Record *first, uint64_t *total);
bool write_coverage(const Coverage *coverage, const char *path);
bool write_lcov(const Coverage *coverage, const char *path);
void free_coverage(Coverage *coverage);

/* generate.c. A generated test starts with this and the options that it needs. */
#define OPTIONS_COMMENT "; Options: "
bool generate_tests(const Arguments *arguments, const LatheTarget *target, const Coverage *coverage,
                    const char *directory, bool own_only, bool strict);

#endif
