/* The command-line parsing and the error messages that the subcommands share. */
#ifndef LATHE_ARGUMENTS_H
#define LATHE_ARGUMENTS_H

#include <getopt.h>
#include <stdio.h>

#include "src/library.h"

/* The exit statuses are those of LatheStatus: 0, 1 for invalid or unsupported input, and 2 for a
 * usage error. */
typedef struct {
  const char *name, *summary;
  const char *usage;   /* what follows "lathe NAME" */
  const char *details; /* the rest of --help */
  const char *short_options;
  const struct option *long_options; /* without --help, which every command has */
  int (*run)(int argc, char **argv);
} Command;

/* The lines of --help for -t and -I. */
#define TARGET_HELP                                                                                \
  "  -t, --target SPEC      a name from `lathe list` or a .rules file, then options after ';'\n"   \
  "  -I DIR                 look for imported rules in DIR too\n"

enum { MAX_INCLUDE_DIRS = 64 };
typedef struct {
  const Command *command;
  int argc;
  char **argv;
  const char *spec, *output;                      /* -t and -o */
  const char *include_dirs[MAX_INCLUDE_DIRS + 1]; /* -I */
} Arguments;

/* Returns the next option other than -t, -o, -I and --help, or -1 when only files remain, from
 * `optind` on. Exits after --help or a usage error. */
int parse_next_option(Arguments *arguments);

[[noreturn, gnu::format(printf, 2, 3)]] void exit_with_usage_error(const Command *command,
                                                                   const char *format, ...);

/* Returns the one remaining argument, or `otherwise` if there is none. Having neither is a usage
 * error. */
const char *get_only_file(const Arguments *arguments, const char *otherwise);

/* Loads the target that -t names. Exits on failure. */
LatheTarget *load_target(const Arguments *arguments);

/* Loads a spec that was given as a file argument. Exits on failure. */
LatheTarget *load_rules_file(const Arguments *arguments, const char *path);

/* `data` is a file name or nullptr. */
void print_diagnostic(void *data, const LatheDiagnostic *diagnostic);

/* Prints an error and returns 1. */
[[gnu::format(printf, 1, 2)]] int fail(const char *format, ...);

/* Returns `status`, or 1 if writing to standard output failed. */
int flush_standard_output(int status);

void print_command_help(const Command *command);

#endif
