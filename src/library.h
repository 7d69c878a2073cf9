/* The inside of the library, for the command and for plugins. */
#ifndef LATHE_LIBRARY_H
#define LATHE_LIBRARY_H

#include "engine/ir/run.h"
#include "engine/ir/target.h"
#include "src/lathe.h"

struct LatheTarget {
  Target bound;
  void (*release)(const Tables *tables); /* nullptr for tables that were compiled in */
  bool trusted;                          /* built-in rules, whose output needs no verifying */
  char *coverage;                        /* the file that each run adds its counts to, or nullptr */
};

typedef struct {
  LatheReport report;
  void *data;
} Reporter;

__attribute__((format(printf, 2, 3))) void report_error(const Reporter *to, const char *format,
                                                        ...);

/* `options` is empty, or options separated by ';'. */
LatheStatus target_from_tables(LatheTarget **target, const Tables *tables, const char *options,
                               const Reporter *to);

/* lathe_apply, or with a `function` lathe_apply_function. The caller fills in what `run` observes.
 */
LatheStatus target_apply(const LatheTarget *target, LLVMModuleRef module, LLVMValueRef function,
                         RunOptions run, bool *changed, const Reporter *to);

/* record.c. Coverage data is lines of text; see docs/coverage.md. A heading may come any number of
 * times. */
#define COVERAGE_VARIABLE "LATHE_COVER"
#define COVERAGE_FORMAT "lathe-coverage "
#define COVERAGE_HITS COVERAGE_FORMAT "2 hits" /* only what fired follows */
#define COVERAGE_ALL COVERAGE_FORMAT "2 all"   /* every coverage point of a target follows */

#define COVERAGE_RECORD "%" PRIu64 " %s %s %u %u %s " /* and then the path */

const char *site_kind_name(const CoveragePoint *site);
const char *site_opcode_name(const Tables *tables, const CoveragePoint *site);
/* One line for each coverage point, or for each that was hit, after the heading. Free it. nullptr
 * on failure.
 */
char *coverage_text(const Tables *tables, const uint64_t *hits, bool all);
/* Appends what was hit to the target's coverage file. `hits` is nullptr if there was no memory for
 * it.
 */
bool record_coverage(const LatheTarget *target, const uint64_t *hits, const Reporter *to);

#endif
