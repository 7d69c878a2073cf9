/* `lathe cover`: counts what fired on some inputs, adds recorded counts, and reports. */
#include <dirent.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "engine/support/allocator.h"
#include "src/support/files.h"
#include "src/testgen/coverage.h"

extern const Command cover_command;

typedef struct {
  Arguments arguments;
  const char *lcov, *directory;
  double threshold;
  bool own_only, strict, counts, quiet, silent;
  LatheTarget *target; /* nullptr without -t */
  uint64_t *hits;
  Coverage coverage;
} Cover;

static bool starts_with(const char *text, size_t size, const char *prefix) {
  return size >= strlen(prefix) && !memcmp(text, prefix, strlen(prefix));
}

/* The target with the options that a generated test asks for; nullptr after reporting a failure. */
static LatheTarget *load_test_target(const Cover *cover, const char *text, size_t size) {
  if (!starts_with(text, size, OPTIONS_COMMENT))
    return cover->target;
  text += strlen(OPTIONS_COMMENT);
  char *spec;
  if (asprintf(&spec, "%s;%.*s", cover->arguments.spec, (int)strcspn(text, "\r\n"), text) < 0)
    return nullptr;
  LatheTarget *target;
  lathe_load(&target, spec, cover->arguments.include_dirs, print_diagnostic, nullptr);
  free(spec);
  return target;
}

static void record_unsupported(void *data, const LatheDiagnostic *diagnostic) {
  const char **input = data;
  if (*input)
    fprintf(stderr, "%s: warning: %.*s\n", *input, (int)strcspn(diagnostic->text, "\n"),
            diagnostic->text);
  *input = nullptr;
}

/* A refusal counts like any other run, since a `reject` is a rule too. */
static bool run_module(Cover *cover, const char *path, const char *text, size_t size) {
  if (!cover->target)
    exit_with_usage_error(&cover_command,
                          "'%s' is not coverage data, so it needs a target: give one with -t",
                          get_display_name(path));
  LatheTarget *target = load_test_target(cover, text, size);
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = target ? read_module(context, path) : nullptr;
  const char *input = get_display_name(path);
  if (module) {
    target_apply(target, module, nullptr, (RunOptions){.counters = cover->hits}, nullptr,
                 &(Reporter){record_unsupported, &input});
    LLVMDisposeModule(module);
  }
  LLVMContextDispose(context);
  if (target != cover->target)
    lathe_dispose(target);
  return module;
}

/* A stream can be read only once, so it is taken for IR. */
static bool process_input(Cover *cover, const char *path) {
  struct stat status;
  if (!strcmp(path, "-") || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)))
    return run_module(cover, path, "", 0);
  LLVMMemoryBufferRef buffer = read_file(path);
  if (!buffer)
    return false;
  const char *text = LLVMGetBufferStart(buffer);
  size_t size = LLVMGetBufferSize(buffer);
  size_t mark = starts_with(text, size, "\xef\xbb\xbf") ? 3 : 0;
  text += mark;
  size -= mark;
  bool taken =
      !size || starts_with(text, size, COVERAGE_FORMAT)
          ? read_coverage(&cover->coverage, text, size, get_display_name(path), !cover->target)
          : run_module(cover, path, text, size);
  LLVMDisposeMemoryBuffer(buffer);
  merge_coverage(&cover->coverage);
  return taken;
}

static int is_test(const struct dirent *entry) {
  const char *dot = strrchr(entry->d_name, '.');
  return dot && (!strcmp(dot, ".ll") || !strcmp(dot, ".bc"));
}

/* A directory argument selects the IR files in it. */
static bool process_argument(Cover *cover, const char *path) {
  struct dirent **entries;
  int count = scandir(path, &entries, is_test, alphasort);
  if (count < 0)
    return process_input(cover, path);
  bool taken = true;
  for (int i = 0; i < count; i++) {
    char file[PATH_MAX + sizeof entries[i]->d_name];
    snprintf(file, sizeof file, "%s/%s", path, entries[i]->d_name);
    taken &= process_input(cover, file);
    free(entries[i]);
  }
  free(entries);
  return taken;
}

static bool is_file_listed(const Coverage *coverage, const Record *record) {
  for (size_t i = 0; i < coverage->count; i++)
    if (coverage->items[i].listed && is_same_file(&coverage->items[i], record))
      return true;
  return false;
}

/* Keeps the coverage points that are asked about. A hit beside every coverage point of its file is
 * stale. */
static void select_coverage_points(Cover *cover) {
  Coverage kept = {0};
  Coverage dropped = {0};
  const Record *warned = nullptr;
  for (const Record *r = cover->coverage.items; r < cover->coverage.items + cover->coverage.count;
       r++) {
    if (!r->listed && !r->shipped && !(warned && is_same_file(warned, r)) &&
        is_file_listed(&cover->coverage, r)) {
      fprintf(stderr, "lathe: warning: some counts are for another version of '%s'\n", r->path);
      warned = r;
    }
    Coverage *to = r->listed && !(cover->own_only && r->shipped) ? &kept : &dropped;
    APPEND(*to, *r);
  }
  free(cover->coverage.items);
  free_coverage(&dropped);
  cover->coverage = kept;
}

typedef struct {
  const char *name;
  size_t fired, all;
} Totals;
enum { ROWS, RULES, OPCODES, ARMS, TALLIES };

static void add_to_totals(Totals *t, uint64_t count) {
  t->fired += count != 0;
  t->all++;
}

static void print_count(const Cover *cover, const Record *r, const char *what, const char *name,
                        uint64_t count) {
  if (cover->quiet || (count && !cover->counts))
    return;
  printf("%s:%u:%u: %s%s", r->path, r->line, r->column, what, name);
  if (count)
    printf(" fired %" PRIu64 " time%s\n", count, count == 1 ? "" : "s");
  else
    puts(" never fired");
}

static void list_coverage_points(const Cover *cover, Totals *tallies) {
  const Record *end = cover->coverage.items + cover->coverage.count;
  for (const Record *first = cover->coverage.items, *next; first < end; first = next) {
    uint64_t total;
    next = find_group_end(&cover->coverage, first, &total);
    bool is_set = next - first > 1;
    bool is_rule = !strcmp(first->kind, "rule");
    add_to_totals(&tallies[is_rule ? RULES : is_branch(first) ? ARMS : ROWS], total);
    if (is_rule)
      print_count(cover, first, "rule for ", is_set ? "a set of opcodes" : first->op, total);
    else
      print_count(cover, first, first->kind, is_branch(first) ? " arm" : "", total);
    for (const Record *r = first; is_set && r < next; r++) {
      add_to_totals(&tallies[OPCODES], r->count);
      if (total)
        print_count(cover, r, "opcode ", r->op, r->count);
    }
  }
}

/* Rounded down, so that 100.0% means all. */
static void print_totals(const Totals *t) {
  size_t tenths = t->all ? 1000 * t->fired / t->all : 1000;
  printf("%-8s %5zu of %-5zu %3zu.%zu%%\n", t->name, t->fired, t->all, tenths / 10, tenths % 10);
}

static bool report(const Cover *cover) {
  Totals tallies[TALLIES] = {
      {.name = "rows"}, {.name = "rules"}, {.name = "opcodes"}, {.name = "arms"}};
  Totals total = {.name = cover->strict ? "sites" : "rows and rules"};
  list_coverage_points(cover, tallies);
  for (int i = 0; i < TALLIES; i++) {
    if (!cover->silent)
      print_totals(&tallies[i]);
    total.fired += cover->strict || i <= RULES ? tallies[i].fired : 0;
    total.all += cover->strict || i <= RULES ? tallies[i].all : 0;
  }
  return 100.0 * (double)total.fired >= cover->threshold * (double)total.all ||
         !fail("%zu of %zu %s fired, which is under %g%%", total.fired, total.all, total.name,
               cover->threshold);
}

static void read_options(Cover *cover) {
  for (int option; (option = parse_next_option(&cover->arguments)) != -1;) {
    char *end = nullptr;
    switch (option) {
    case 'f':
      cover->threshold = strtod(optarg, &end);
      if (end == optarg || *end || !(cover->threshold >= 0 && cover->threshold <= 100))
        exit_with_usage_error(&cover_command, "--fail-under needs a number from 0 to 100, not '%s'",
                              optarg);
      break;
    case 'l': cover->lcov = optarg; break;
    case 'g': cover->directory = optarg; break;
    case 'w': cover->own_only = true; break;
    case 's': cover->strict = true; break;
    case 'c': cover->counts = true; break;
    default: cover->quiet = true;
    }
  }
  if (cover->directory && !cover->arguments.spec)
    exit_with_usage_error(&cover_command, "--generate needs a target: give one with -t");
  if (optind == cover->arguments.argc && !cover->arguments.spec)
    exit_with_usage_error(&cover_command, "give a target with -t, or files of coverage data");
  /* Data on standard output stands alone. */
  const char *outputs[] = {cover->lcov, cover->arguments.output};
  for (size_t i = 0; i < COUNT_OF(outputs); i++)
    cover->silent |= outputs[i] && !strcmp(outputs[i], "-");
  cover->quiet |= cover->silent;
}

static bool collect_counts(Cover *cover) {
  bool ok = true;
  initialize_reader();
  for (int i = optind; i < cover->arguments.argc; i++)
    ok &= process_argument(cover, cover->arguments.argv[i]);
  if (!ok ||
      (cover->target && !add_coverage(&cover->coverage, cover->target->bound.tables, cover->hits)))
    return false;
  merge_coverage(&cover->coverage);
  select_coverage_points(cover);
  return cover->coverage.count ||
         !fail(cover->own_only ? "--own leaves nothing: there are no rules but shipped ones"
               : cover->target
                   ? "the target has no rules"
                   : "recorded counts do not say what never fired; give the target with -t");
}

static int cover(int argc, char **argv) {
  Cover c = {.arguments = {.command = &cover_command, .argc = argc, .argv = argv}};
  read_options(&c);
  if (c.arguments.spec) {
    c.target = load_target(&c.arguments);
    c.hits = allocate_zeroed(c.target->bound.tables->sites_count, sizeof *c.hits);
  }
  bool done = collect_counts(&c) &&
              (!c.arguments.output || write_coverage(&c.coverage, c.arguments.output)) &&
              (!c.lcov || write_lcov(&c.coverage, c.lcov)) &&
              (!c.directory || generate_tests(&c.arguments, c.target, &c.coverage, c.directory,
                                              c.own_only, c.strict)) &&
              report(&c);
  free_coverage(&c.coverage);
  free(c.hits);
  lathe_dispose(c.target);
  return done ? LATHE_OK : LATHE_FAILED;
}

const Command cover_command = {
    "cover",
    "Count how often each row, rule, opcode and arm fires",
    "[-t SPEC] [OPTIONS] FILE...",
    "\n  FILE                   IR to run the target on, a directory of it, or coverage data to "
    "add\n" TARGET_HELP "  -o, --output DATA      write the merged counts\n"
    "  --lcov FILE            write a tracefile for genhtml\n"
    "  --generate DIR         write a lit test for each row and rule that never fired\n"
    "  --fail-under PERCENT   exit 1 if less of the rows and rules fired\n"
    "  --strict               opcodes and arms count too, for the two options above\n"
    "  --own                  leave out the built-in rules\n"
    "  --counts               list what fired too, and how often\n"
    "  -q, --quiet            print the totals only\n"
    "\nWith " COVERAGE_VARIABLE
    "=DATA in the environment, `lathe apply`, the library and every plugin\n"
    "add their counts to DATA.\n",
    "t:o:I:q",
    (const struct option[]){{"target", required_argument, nullptr, 't'},
                            {"output", required_argument, nullptr, 'o'},
                            {"lcov", required_argument, nullptr, 'l'},
                            {"generate", required_argument, nullptr, 'g'},
                            {"fail-under", required_argument, nullptr, 'f'},
                            {"strict", no_argument, nullptr, 's'},
                            {"own", no_argument, nullptr, 'w'},
                            {"counts", no_argument, nullptr, 'c'},
                            {"quiet", no_argument, nullptr, 'q'},
                            {0}},
    cover};
