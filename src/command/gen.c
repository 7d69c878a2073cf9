/* `lathe gen`. */
#include <string.h>

#include "gen/gen.h"
#include "src/command/gen.h"
#include "src/support/arguments.h"
#include "src/support/files.h"

extern const Command gen_command;

LatheTarget *load_tables(const Arguments *arguments) {
  const char *path = get_only_file(arguments, nullptr);
  const char *options = strrchr(path, ';');
  if (options && !strstr(options, ".rules"))
    exit_with_usage_error(arguments->command, "options such as '%s' are given when the target runs",
                          options);
  return load_rules_file(arguments, path);
}

typedef struct {
  const Tables *tables;
  const char *more;
} Output;

static void print_output(const void *data, FILE *out) {
  const Output *output = data;
  gen_write_c(output->tables, "lathe_tables", out);
  fputs(output->more, out);
}

bool write_tables(const Tables *tables, const char *more, const char *path) {
  return write_printed(path, print_output, &(Output){tables, more});
}

static int generate(int argc, char **argv) {
  Arguments arguments = {.command = &gen_command, .argc = argc, .argv = argv, .output = "-"};
  parse_next_option(&arguments);
  LatheTarget *target = load_tables(&arguments);
  bool done = write_tables(target->bound.tables, "", arguments.output);
  lathe_dispose(target);
  return done ? LATHE_OK : LATHE_FAILED;
}

const Command gen_command = {
    "gen",
    "Compile a rules file to C tables",
    "FILE.rules [-o FILE.c]",
    "\n  -o, --output FILE.c    where to write; standard output by default\n"
    "  -I DIR                 look for imported rules in DIR too\n"
    "\nThe C defines `const Tables lathe_tables`, in the format of engine/tables.h.\n",
    "o:I:",
    (const struct option[]){{"output", required_argument, nullptr, 'o'}, {0}},
    generate};
