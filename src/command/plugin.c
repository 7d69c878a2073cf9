/* `lathe plugin`: writes the tables as C, and has the C compiler link them with the engine. */
#include <errno.h>
#include <limits.h>
#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "src/command/compiler.h"
#include "src/command/gen.h"
#include "src/support/arguments.h"
#include "src/support/files.h"

extern const Command plugin_command;

enum { MAX_NAME = 100, LONG_PATH = PATH_MAX + 64 };

typedef struct {
  char runtime_directory[LONG_PATH], runtime[LONG_PATH + 16],
      exports[LONG_PATH + 16]; /* in lib/lathe */
  char scratch[PATH_MAX], source[LONG_PATH], library[LONG_PATH];
} Paths;

/* The name goes into pass pipelines and option names, where most punctuation has a meaning. */
static void check_name(const char *name) {
  static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
  if (!*name || *name == '-' || name[strspn(name, allowed)] || strlen(name) > MAX_NAME)
    exit_with_usage_error(
        &plugin_command,
        "'%s' cannot name a pass; give --name up to %d letters, digits, '_', '.' and "
        "inner '-'",
        name, MAX_NAME);
  if (strcmp(name, "lathe") == 0)
    exit_with_usage_error(&plugin_command,
                          "lathe.so has the pass name 'lathe'; give --name another");
}

static bool find_runtime_directory(Paths *paths) {
  char room[PATH_MAX];
  const char *prefix = get_install_prefix(room);
  if (!prefix)
    return false;
  snprintf(paths->runtime_directory, sizeof paths->runtime_directory, "%s/lib/lathe", prefix);
  snprintf(paths->runtime, sizeof paths->runtime, "%s/runtime.o", paths->runtime_directory);
  snprintf(paths->exports, sizeof paths->exports, "%s/exports.map", paths->runtime_directory);
  return access(paths->runtime, R_OK) == 0 ||
         !fail("cannot read '%s', which is part of Lathe: %s", paths->runtime, strerror(errno));
}

static bool create_temporary_directory(Paths *paths) {
  const char *directory = getenv("TMPDIR");
  directory = directory && *directory ? directory : P_tmpdir;
  /* The compiler must not take a relative path for an option. */
  snprintf(paths->scratch, sizeof paths->scratch, "%s%s/lathe-XXXXXX",
           *directory == '/' ? "" : "./", directory);
  if (!mkdtemp(paths->scratch))
    return !fail("cannot make a temporary directory in '%s': %s", directory, strerror(errno));
  snprintf(paths->source, sizeof paths->source, "%s/tables.c", paths->scratch);
  snprintf(paths->library, sizeof paths->library, "%s/plugin.so", paths->scratch);
  return true;
}

/* -Wl would cut a path at its commas. */
static bool compile(Paths *paths) {
  char *const arguments[MAX_COMPILER_ARGUMENTS] = {"-shared",
                                                   "-fPIC",
                                                   "-Wl,--gc-sections",
                                                   "-Xlinker",
                                                   "--version-script",
                                                   "-Xlinker",
                                                   paths->exports,
                                                   "-I",
                                                   paths->runtime_directory,
                                                   paths->source,
                                                   paths->runtime,
                                                   "-o",
                                                   paths->library,
                                                   nullptr};
  char problem[LONG_PATH];
  return run_compiler(arguments, problem, sizeof problem) || !fail("%s", problem);
}

static bool copy_file(const char *from, const char *to) {
  LLVMMemoryBufferRef bytes = read_file(from);
  if (!bytes)
    return false;
  bool written = write_file(to, LLVMGetBufferStart(bytes), LLVMGetBufferSize(bytes));
  LLVMDisposeMemoryBuffer(bytes);
  return written;
}

static bool build(const Tables *tables, const char *name, const char *output) {
  Paths paths;
  if (!find_runtime_directory(&paths) || !create_temporary_directory(&paths))
    return false;
  char definition[MAX_NAME + 64];
  snprintf(definition, sizeof definition, "const char plugin_name[] = \"%s\";\n", name);
  bool built = write_tables(tables, definition, paths.source) && compile(&paths) &&
               copy_file(paths.library, output);
  unlink(paths.source);
  unlink(paths.library);
  rmdir(paths.scratch);
  return built;
}

static int plugin(int argc, char **argv) {
  Arguments arguments = {.command = &plugin_command, .argc = argc, .argv = argv};
  const char *name = nullptr;
  while (parse_next_option(&arguments) != -1)
    check_name(name = optarg);
  if (arguments.output && is_terminal(arguments.output))
    exit_with_usage_error(&plugin_command, "the plugin would go to the terminal; give -o a file");
  LatheTarget *target = load_tables(&arguments);
  if (!name)
    check_name(name = lathe_name(target));
  char named[MAX_NAME + sizeof ".so"];
  snprintf(named, sizeof named, "%s.so", name);
  bool built = build(target->bound.tables, name, arguments.output ? arguments.output : named);
  lathe_dispose(target);
  return built ? LATHE_OK : LATHE_FAILED;
}

const Command plugin_command = {
    "plugin",
    "Build a rules file into a pass plugin of its own",
    "FILE.rules [--name NAME] [-o NAME.so]",
    "\n  --name NAME            the name of the pass; that of the file's table by default\n"
    "  -o, --output FILE      where to write; NAME.so by default\n"
    "  -I DIR                 look for imported rules in DIR too\n"
    "\nIt needs a C compiler: CC, or else cc. The plugin needs neither Lathe nor the rules:\n"
    "  opt-22 -load-pass-plugin=./NAME.so -passes='NAME<option;...>'\n",
    "o:I:",
    (const struct option[]){{"name", required_argument, nullptr, 'n'},
                            {"output", required_argument, nullptr, 'o'},
                            {0}},
    plugin};
