/* Options, usage errors and messages, the same for every subcommand. */
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "gen/gen.h"
#include "src/support/arguments.h"

enum { MAX_LONG_OPTIONS = 32 };

__attribute__((format(printf, 1, 0))) static void print_error(const char *format,
                                                              va_list arguments) {
  fputs("lathe: error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
}

int fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_error(format, arguments);
  va_end(arguments);
  return LATHE_FAILED;
}

int flush_standard_output(int status) {
  if (status == LATHE_OK && (fflush(stdout) != 0 || ferror(stdout)))
    return fail("cannot write to standard output: %s", strerror(errno));
  return status;
}

static void print_usage(const Command *command, FILE *out) {
  fprintf(out, "usage: lathe %s%s%s\n", command->name, *command->usage ? " " : "", command->usage);
}

void print_command_help(const Command *command) {
  print_usage(command, stdout);
  printf("\n%s.\n%s", command->summary, command->details);
}

void exit_with_usage_error(const Command *command, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_error(format, arguments);
  va_end(arguments);
  print_usage(command, stderr);
  exit(LATHE_BAD_SPEC);
}

void print_diagnostic(void *data, const LatheDiagnostic *diagnostic) {
  if (strncmp(diagnostic->message, "error: ", strlen("error: ")) == 0)
    fprintf(stderr, "%s: %s\n", data ? (const char *)data : "lathe", diagnostic->message);
  else
    fprintf(stderr, "%s\n", diagnostic->message);
}

static _Noreturn void report_unknown_option(const Arguments *arguments,
                                            const struct option *known) {
  char *word = arguments->argv[optind - 1];
  /* Inside a cluster such as -Sxy, optind has not moved on yet. */
  if (optopt && !strchr(word, '='))
    exit_with_usage_error(arguments->command, "unknown option '-%c'", optopt);
  word[strcspn(word, "=")] = 0;
  Suggestion suggestion = {.word = word + strspn(word, "-")};
  for (; known->name; known++) {
    if (strcmp(suggestion.word, known->name) == 0)
      exit_with_usage_error(arguments->command, "the option '%s' takes no value", word);
    add_suggestion_candidate(&suggestion, known->name);
  }
  if (suggestion.best)
    exit_with_usage_error(arguments->command, "unknown option '%s'; did you mean '--%s'?", word,
                          suggestion.best);
  exit_with_usage_error(arguments->command, "unknown option '%s'", word);
}

static void set_spec(Arguments *arguments) {
  if (arguments->spec)
    exit_with_usage_error(arguments->command, "expected one target, but '%s' follows '%s'", optarg,
                          arguments->spec);
  arguments->spec = optarg;
}

static void add_include_dir(Arguments *arguments) {
  size_t count = 0;
  while (arguments->include_dirs[count])
    count++;
  if (count == MAX_INCLUDE_DIRS)
    exit_with_usage_error(arguments->command, "more than %d -I options", MAX_INCLUDE_DIRS);
  arguments->include_dirs[count] = optarg;
}

int parse_next_option(Arguments *arguments) {
  const Command *command = arguments->command;
  struct option known[MAX_LONG_OPTIONS] = {{"help", no_argument, nullptr, 'h'}};
  for (size_t i = 0; command->long_options && command->long_options[i].name; i++)
    known[i + 1] = command->long_options[i];
  char letters[MAX_LONG_OPTIONS];
  snprintf(letters, sizeof letters, ":h%s", command->short_options);
  for (;;) {
    /* As in LLVM's tools, a long option may have one dash. */
    int option = getopt_long_only(arguments->argc, arguments->argv, letters, known, nullptr);
    switch (option) {
    case 't': set_spec(arguments); break;
    case 'o': arguments->output = optarg; break;
    case 'I': add_include_dir(arguments); break;
    case 'h': print_command_help(command); exit(flush_standard_output(LATHE_OK));
    case ':':
      exit_with_usage_error(command, "the option '%s' needs a value", arguments->argv[optind - 1]);
    case '?': report_unknown_option(arguments, known);
    default: return option;
    }
  }
}

const char *get_only_file(const Arguments *arguments, const char *otherwise) {
  if (optind + 1 < arguments->argc)
    exit_with_usage_error(arguments->command, "expected one file, but '%s' follows '%s'",
                          arguments->argv[optind + 1], arguments->argv[optind]);
  if (optind == arguments->argc && !otherwise)
    exit_with_usage_error(arguments->command, "expected a file");
  return optind < arguments->argc ? arguments->argv[optind] : otherwise;
}

LatheTarget *load_target(const Arguments *arguments) {
  if (!arguments->spec)
    exit_with_usage_error(arguments->command, "give a target with -t; `lathe list` shows them");
  LatheTarget *target;
  LatheStatus status =
      lathe_load(&target, arguments->spec, arguments->include_dirs, print_diagnostic, nullptr);
  if (status != LATHE_OK)
    exit(status);
  return target;
}

LatheTarget *load_rules_file(const Arguments *arguments, const char *path) {
  Arguments with_path = *arguments;
  with_path.spec = path;
  return load_target(&with_path);
}
