/* Reads, merges and writes coverage data. */
#include "src/testgen/coverage.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine/support/allocator.h"
#include "src/support/files.h"
#include "src/testgen/coverage_migration.h"

#define VERSION_1_ALL COVERAGE_FORMAT "1 all"
#define VERSION_1_HITS COVERAGE_FORMAT "1 hits"

static bool read_number(const char *word, uint64_t limit, uint64_t *number) {
  char *end;
  errno = 0;
  *number = strtoull(word, &end, 10);
  return isdigit((unsigned char)*word) && !*end && !errno && *number <= limit;
}

static bool is_one_of(const char *word, const char *first, const char *second) {
  return !strcmp(word, first) || !strcmp(word, second);
}

bool is_branch(const Record *record) { return is_one_of(record->kind, "then", "else"); }

/* COUNT KIND OPCODE LINE COLUMN ORIGIN PATH */
static bool read_record(char *text, Record *record) {
  char *words[6];
  char *rest = text;
  for (size_t i = 0; i < COUNT_OF(words); i++)
    words[i] = strsep(&rest, " ");
  uint64_t line, column;
  if (!rest || !*rest || !read_number(words[0], UINT64_MAX, &record->count) ||
      !read_number(words[3], INT32_MAX, &line) || !read_number(words[4], INT32_MAX, &column))
    return false;
  *record = (Record){
      record->count, words[1],       words[2],         rest,
      text,          (unsigned)line, (unsigned)column, .shipped = !strcmp(words[5], "shipped")};
  return line && is_one_of(words[5], "shipped", "own") &&
         (is_branch(record) || is_one_of(record->kind, "row", "rule"));
}

bool read_coverage(Coverage *coverage, const char *text, size_t size, const char *name,
                   bool may_list) {
  bool lists = false, is_version_1 = false;
  const char *end = text + size;
  for (size_t number = 1; text < end; number++) {
    const char *stop = memchr(text, '\n', (size_t)(end - text));
    bool has_return = stop && stop > text && stop[-1] == '\r';
    char *line = stop ? strndup(text, (size_t)(stop - text) - has_return) : nullptr;
    Record record;
    bool starts_version_1 = line && is_one_of(line, VERSION_1_ALL, VERSION_1_HITS);
    if (starts_version_1 || (line && is_one_of(line, COVERAGE_ALL, COVERAGE_HITS))) {
      lists = may_list && is_one_of(line, COVERAGE_ALL, VERSION_1_ALL);
      is_version_1 = starts_version_1;
      free(line);
    } else if (line && read_record(line, &record)) {
      record.listed = lists;
      if (is_version_1 && record.shipped)
        record.line = migrate_builtin_line(record.path, record.line);
      APPEND(*coverage, record);
    } else {
      free(line);
      fprintf(stderr, "%s:%zu: error: %s\n", name, number,
              !stop ? "the line is cut short"
              : !strncmp(text, COVERAGE_FORMAT, strlen(COVERAGE_FORMAT))
                  ? "this version of coverage data is unknown"
                  : "expected COUNT KIND OPCODE LINE COLUMN ORIGIN PATH");
      return false;
    }
    text = stop + 1;
  }
  return true;
}

/* See compare_files. */
static bool has_distinct_names(const Tables *tables) {
  for (const RulesFile *a = tables->files; a < tables->files + tables->files_count; a++)
    for (const RulesFile *b = tables->files; b < a; b++)
      if (!a->shipped && !b->shipped && !strcmp(basename(a->path), basename(b->path)))
        return !fail("coverage cannot tell '%s' from '%s'; rename one", b->path, a->path);
  return true;
}

bool add_coverage(Coverage *coverage, const Tables *tables, const uint64_t *hits) {
  if (!has_distinct_names(tables))
    return false;
  char *text = coverage_text(tables, hits, true);
  bool added = text ? read_coverage(coverage, text, strlen(text), tables->name, true)
                    : !fail("%s", strerror(errno));
  free(text);
  return added;
}

/* An author's file goes by its last name: tests and plugins reach it by different paths. */
static int compare_files(const Record *a, const Record *b) {
  return a->shipped != b->shipped ? a->shipped - b->shipped
         : a->shipped             ? strcmp(a->path, b->path)
                                  : strcmp(basename(a->path), basename(b->path));
}

bool is_same_file(const Record *a, const Record *b) { return !compare_files(a, b); }

static int compare_locations(const Record *a, const Record *b) {
  int order = compare_files(a, b);
  return order                    ? order
         : a->line != b->line     ? (a->line < b->line ? -1 : 1)
         : a->column != b->column ? (a->column < b->column ? -1 : 1)
                                  : strcmp(a->kind, b->kind);
}

static int compare_coverage_points(const void *left, const void *right) {
  const Record *a = left;
  const Record *b = right;
  int order = compare_locations(a, b);
  return order ? order : strcmp(a->op, b->op);
}

/* Of a coverage point's records, a listed one comes first and gives the path. */
static int compare_records(const void *left, const void *right) {
  const Record *a = left;
  const Record *b = right;
  int order = compare_coverage_points(a, b);
  return order ? order : a->listed != b->listed ? b->listed - a->listed : strcmp(a->path, b->path);
}

static uint64_t add_saturating(uint64_t a, uint64_t b) { return a + b < a ? UINT64_MAX : a + b; }

void merge_coverage(Coverage *coverage) {
  if (!coverage->count)
    return;
  qsort(coverage->items, coverage->count, sizeof(Record), compare_records);
  Record *last = coverage->items;
  for (Record *next = last + 1; next < coverage->items + coverage->count; next++)
    if (compare_coverage_points(last, next)) {
      *++last = *next;
    } else {
      last->count = add_saturating(last->count, next->count);
      free(next->line_text);
    }
  coverage->count = (size_t)(last + 1 - coverage->items);
}

uint64_t get_coverage_count(const Coverage *coverage, const Tables *tables, uint32_t index) {
  const CoveragePoint *site = &tables->sites[index];
  Record key = {.kind = (char *)site_kind_name(site),
                .op = (char *)site_opcode_name(tables, site),
                .path = (char *)tables->files[site->file].path,
                .line = site->line,
                .column = site->column,
                .shipped = tables->files[site->file].shipped};
  const Record *found = coverage->count ? bsearch(&key, coverage->items, coverage->count,
                                                  sizeof key, compare_coverage_points)
                                        : nullptr;
  return found ? found->count : 0;
}

const Record *find_group_end(const Coverage *coverage, const Record *first, uint64_t *total) {
  const Record *end = first;
  for (*total = 0; end < coverage->items + coverage->count && !compare_locations(first, end); end++)
    *total = add_saturating(*total, end->count);
  return end;
}

static void print_data(const void *data, FILE *out) {
  const Coverage *coverage = data;
  fputs(COVERAGE_ALL "\n", out);
  for (const Record *r = coverage->items; r < coverage->items + coverage->count; r++)
    fprintf(out, COVERAGE_RECORD "%s\n", r->count, r->kind, r->op, r->line, r->column,
            r->shipped ? "shipped" : "own", r->path);
}

bool write_coverage(const Coverage *coverage, const char *path) {
  return write_printed(path, print_data, coverage);
}

/* A built-in file lies beside the executable: installed, or in the tree that it was built in. */
static void print_source(const Record *record, FILE *out) {
  static const char *const roots[] = {"share/lathe", ".."};
  char directory[PATH_MAX];
  char real[PATH_MAX];
  char guess[2 * PATH_MAX];
  bool found = !record->shipped && realpath(record->path, real);
  const char *prefix = record->shipped ? get_install_prefix(directory) : nullptr;
  if (prefix) {
    for (size_t i = 0; i < COUNT_OF(roots) && !found; i++) {
      snprintf(guess, sizeof guess, "%s/%s/%s", prefix, roots[i], record->path);
      found = realpath(guess, real);
    }
  }
  if (!found)
    fprintf(stderr, "lathe: warning: cannot find '%s', which genhtml will need\n", record->path);
  fprintf(out, "SF:%s\n", found ? real : record->path);
}

/* A type rule or a rule is a function and a line. Opcodes and branches are branches. */
static const Record *print_lcov_line(const Coverage *coverage, const Record *first, FILE *out) {
  const Record *end = first;
  uint64_t line_total = 0;
  while (end < coverage->items + coverage->count && is_same_file(first, end) &&
         end->line == first->line)
    end++;
  unsigned branch = 0;
  for (const Record *group = first, *next; group < end; group = next) {
    uint64_t total;
    next = find_group_end(coverage, group, &total);
    line_total = total > line_total ? total : line_total;
    if (!is_branch(group))
      fprintf(out, "FN:%u,%s_%u_%u\nFNDA:%" PRIu64 ",%s_%u_%u\n", group->line, group->kind,
              group->line, group->column, total, group->kind, group->line, group->column);
    for (const Record *r = group; r < next && (is_branch(group) || next - group > 1); r++)
      fprintf(out, "BRDA:%u,0,%u,%" PRIu64 "\n", r->line, branch++, r->count);
  }
  fprintf(out, "DA:%u,%" PRIu64 "\n", first->line, line_total);
  return end;
}

static void print_lcov(const void *data, FILE *out) {
  const Coverage *coverage = data;
  const Record *end = coverage->items + coverage->count;
  for (const Record *at = coverage->items; at < end;) {
    const Record *first = at;
    fputs("TN:\n", out);
    print_source(first, out);
    while (at < end && is_same_file(first, at))
      at = print_lcov_line(coverage, at, out);
    fputs("end_of_record\n", out);
  }
}

bool write_lcov(const Coverage *coverage, const char *path) {
  return write_printed(path, print_lcov, coverage);
}

void free_coverage(Coverage *coverage) {
  for (size_t i = 0; i < coverage->count; i++)
    free(coverage->items[i].line_text);
  free(coverage->items);
}
