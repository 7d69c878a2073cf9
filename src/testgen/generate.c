/* `lathe cover --generate`: turns test cases into lit tests. */

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/support/allocator.h"
#include "src/support/files.h"
#include "src/testgen/coverage.h"
#include "src/testgen/test_case.h"

enum { MAX_CHECKED_LINES = 40, CANDIDATES = 4 };

typedef struct {
  const Arguments *arguments;
  const Tables *tables;
  char directory[PATH_MAX]; /* absolute */
  uint32_t site;
  bool *reached; /* for each coverage point: by the inputs, or by a test written since */
  /* The best test for `site` so far. */
  char *text;
  size_t cost;
  uint64_t *hits;
} TestWriter;

/* Inside single quotes, in a line that lit expands and then gives to a shell. */
static void write_quoted(const char *text, size_t length, FILE *out) {
  for (size_t i = 0; i < length; i++)
    if (text[i] == '\'' || text[i] == '%')
      fputs(text[i] == '%' ? "%%" : "'\\''", out);
    else
      fputc(text[i] == '\n' ? '?' : text[i], out);
}

/* Relative to the test, so that both can move together. Leaves a quote open. */
static void write_relative_path(const TestWriter *writer, const char *path, FILE *out) {
  char real[PATH_MAX];
  if (!realpath(path, real)) {
    fputc('\'', out);
    write_quoted(path, strlen(path), out);
    return;
  }
  char from[PATH_MAX + 1];
  char to[PATH_MAX + 1];
  snprintf(from, sizeof from, "%s/", writer->directory);
  snprintf(to, sizeof to, "%s/", real);
  size_t shared = 0;
  for (size_t i = 0; from[i] && from[i] == to[i]; i++)
    shared = from[i] == '/' ? i : shared;
  fputs("'%S", out);
  for (const char *at = from + shared + 1; *at; at++)
    fputs(*at == '/' ? "/.." : "", out);
  write_quoted(real + shared, strlen(real + shared), out);
}

static void write_target(const TestWriter *writer, const TestCase *test_case, FILE *out) {
  const char *spec = writer->arguments->spec;
  const RulesFile *file = &writer->tables->files[0];
  fputs("-t ", out);
  if (file->shipped) {
    fputc('\'', out);
  } else {
    write_relative_path(writer, file->path, out);
    spec += strlen(file->path);
  }
  write_quoted(spec, strlen(spec), out);
  fprintf(out, "%s'", test_case->options);
  for (const char *const *directory = writer->arguments->include_dirs; *directory; directory++) {
    fputs(" -I ", out);
    write_relative_path(writer, *directory, out);
    fputc('\'', out);
  }
}

static void write_checks(const TestCase *test_case, FILE *out) {
  char *printed = LLVMPrintValueToString(LLVMGetNamedFunction(test_case->after, TEST_FUNCTION));
  char *rest = strchr(strstr(printed, "define "), '\n') + 1;
  fputs("; CHECK: define {{.*}}@" TEST_FUNCTION "(\n", out);
  unsigned count = 0;
  bool follows = true;
  for (char *line; count < MAX_CHECKED_LINES && (line = strsep(&rest, "\n"));) {
    /* Attribute groups are numbered by the module, and a label is followed by a comment. */
    int length = (int)strcspn(line, "#;");
    while (length && line[length - 1] == ' ')
      length--;
    int indent = (int)strspn(line, " ");
    if (length)
      fprintf(out, "; CHECK%s{LITERAL}: %.*s\n", follows ? "-NEXT" : "", length - indent,
              line + indent);
    count += follows = length;
  }
  LLVMDisposeMessage(printed);
}

static void print_test(const TestWriter *writer, const TestCase *test_case, FILE *out) {
  const CoveragePoint *site = &writer->tables->sites[writer->site];
  if (*test_case->options)
    fprintf(out, OPTIONS_COMMENT "%s\n", test_case->options + 1);
  fprintf(out, "; Fires the %s%s at line %u, column %u", site_kind_name(site),
          site->kind >= COVERAGE_THEN ? " arm" : "", site->line, site->column);
  if (site->kind == COVERAGE_RULE)
    fprintf(out, ", on %s", site_opcode_name(writer->tables, site));
  bool refused = test_case->outcome == TEST_REFUSED;
  fputs(refused ? ".\n; RUN: not lathe apply " : ".\n; RUN: lathe apply ", out);
  write_target(writer, test_case, out);
  if (refused) {
    fprintf(out, " -S '%%s' 2>&1 | FileCheck '%%s'\n; CHECK{LITERAL}: %.*s\n",
            (int)strcspn(test_case->message, "\n"), test_case->message);
  } else {
    fputs(" -S '%s' -o '%t'\n; RUN: FileCheck '%s' < '%t'\n", out);
    if (writer->tables->settings.is_module_target) {
      fputs("; RUN: lathe verify ", out);
      write_target(writer, test_case, out);
      fputs(" '%t'\n", out);
    }
    write_checks(test_case, out);
  }
  fprintf(out, "\n%s", test_case->text);
}

/* Keeps the shortest test, and one that is rewritten over any that is refused. */
static bool keep_best_test(void *data, const TestCase *test_case) {
  TestWriter *writer = data;
  char *text = nullptr;
  size_t size;
  FILE *out = test_case->outcome <= TEST_REFUSED ? open_memstream(&text, &size) : nullptr;
  if (!out)
    return false;
  print_test(writer, test_case, out);
  fclose(out);
  size_t cost = size + (test_case->outcome == TEST_REFUSED ? SIZE_MAX / 2 : 0);
  if (writer->text && writer->cost <= cost) {
    free(text);
    return true;
  }
  free(writer->text);
  writer->text = text;
  writer->cost = cost;
  memcpy(writer->hits, test_case->hits, writer->tables->sites_count * sizeof *writer->hits);
  return true;
}

/* FILE-LINE-COLUMN-WHAT.ll. A test that is there already may have been edited, so it stays. */
static bool write_test(const TestWriter *writer, unsigned *written) {
  const CoveragePoint *site = &writer->tables->sites[writer->site];
  const char *file = basename(writer->tables->files[site->file].path);
  char path[2 * PATH_MAX];
  snprintf(path, sizeof path, "%s/%.*s-%u-%u-%s.ll", writer->directory, (int)strcspn(file, "."),
           file, site->line, site->column,
           site->kind == COVERAGE_RULE ? site_opcode_name(writer->tables, site)
                                       : site_kind_name(site));
  /* lit pastes a test's name into its commands as it is. */
  for (char *at = path + strlen(writer->directory) + 1; *at; at++)
    *at = isalnum((unsigned char)*at) || strchr("-.", *at) ? *at : '_';
  if (access(path, F_OK) == 0)
    return true;
  ++*written;
  return write_file(path, writer->text, strlen(writer->text));
}

static bool is_same_location(const CoveragePoint *a, const CoveragePoint *b) {
  return a->kind == b->kind && a->file == b->file && a->line == b->line && a->column == b->column;
}

static bool generate_all(TestWriter *writer, TestSuite *suite, const Coverage *coverage,
                         bool own_only, bool strict) {
  const Tables *tables = writer->tables;
  unsigned written = 0;
  unsigned missing = 0;
  for (uint32_t first = 0, end; first < tables->sites_count; first = end) {
    const CoveragePoint *site = &tables->sites[first];
    bool tested = site->kind >= COVERAGE_THEN;
    for (end = first; end < tables->sites_count && is_same_location(site, &tables->sites[end]);
         end++)
      tested |= get_coverage_count(coverage, tables, end) != 0;
    if (own_only && tables->files[site->file].shipped)
      continue;
    for (writer->site = first; writer->site < end; writer->site++) {
      if (tested && (!strict || writer->reached[writer->site] ||
                     get_coverage_count(coverage, tables, writer->site)))
        continue;
      if (!find_test_cases(suite, writer->site, CANDIDATES, keep_best_test, writer))
        continue;
      if (!write_test(writer, &written))
        return false;
      for (uint32_t i = 0; i < tables->sites_count; i++)
        writer->reached[i] |= writer->hits[i] != 0;
      free(writer->text);
      writer->text = nullptr;
      tested = true;
    }
    missing += !tested;
  }
  fprintf(stderr, "wrote %u test%s", written, written == 1 ? "" : "s");
  if (missing)
    fprintf(stderr, "; found no input for %u of the rows and rules", missing);
  fputc('\n', stderr);
  return true;
}

bool generate_tests(const Arguments *arguments, const LatheTarget *target, const Coverage *coverage,
                    const char *directory, bool own_only, bool strict) {
  TestWriter writer = {.arguments = arguments, .tables = target->bound.tables};
  if ((mkdir(directory, 0777) != 0 && errno != EEXIST) || !realpath(directory, writer.directory))
    return !fail("cannot make the directory '%s': %s", directory, strerror(errno));
  writer.reached = allocate_zeroed(writer.tables->sites_count, sizeof *writer.reached);
  writer.hits = allocate_zeroed(writer.tables->sites_count, sizeof *writer.hits);
  TestSuite *suite = create_test_suite(&target->bound, &(TestOptions){.vary_options = true});
  bool done = generate_all(&writer, suite, coverage, own_only, strict);
  free_test_suite(suite);
  free(writer.text);
  free(writer.reached);
  free(writer.hits);
  return done;
}
