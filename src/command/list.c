/* `lathe list`. */
#include <string.h>

#include "src/builtin.h"
#include "src/support/arguments.h"

extern const Command list_command;

/* A built-in target's file starts with a comment that says what it is. */
static void print_summary(const Tables *tables) {
  const BuiltinFile *file = builtin_files;
  while (strcmp(file->path, tables->files[0].path) != 0)
    file++;
  const char *line = file->text + strspn(file->text, "; ");
  printf("  %-19s%.*s\n", tables->name, (int)strcspn(line, "\n"), line);
}

static void print_options(const Tables *tables) {
  for (const Option *option = tables->options; option < tables->options + tables->options_count;
       option++)
    if (option->is_flag)
      printf("%21s;%s  ;no-%s  (default: %s)\n", "", option->name, option->name,
             option->initial ? "on" : "off");
    else
      printf("%21s;%s=N  (default: %d)\n", "", option->name, option->initial);
}

static void print_group(const char *title, bool whole) {
  puts(title);
  for (const Tables *const *tables = builtin_targets; *tables; tables++)
    if ((*tables)->settings.is_module_target == whole) {
      print_summary(*tables);
      print_options(*tables);
    }
}

static int list(int argc, char **argv) {
  Arguments arguments = {.command = &list_command, .argc = argc, .argv = argv};
  parse_next_option(&arguments);
  if (optind < argc)
    exit_with_usage_error(&list_command, "unexpected '%s'", argv[optind]);
  print_group("Passes change function bodies, and leave what they have no rule for:", false);
  print_group("\nModule targets leave nothing illegal in the module:", true);
  puts("\nOptions of every module target:\n"
       "  ;keep-symbols      Do not rename functions whose signature changes.\n"
       "  ;keep-external     Keep the signature of every function that outside code can call.");
  return LATHE_OK;
}

const Command list_command = {
    "list", "Show the built-in targets and their options", "", "", "", nullptr, list};
