/* The `lathe` command: picks a subcommand. */
#include <llvm/Config/llvm-config.h>
#include <signal.h>
#include <string.h>

#include "gen/gen.h"
#include "src/support/arguments.h"

#define COMMAND(name) extern const Command name##_command;
#include "src/command/commands.def"
#undef COMMAND

static const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "src/command/commands.def"
#undef COMMAND
    nullptr};

static void print_help(FILE *out) {
  fputs("usage: lathe COMMAND [ARGUMENTS]\n\n"
        "Rewrites LLVM IR by declarative rules, down to what a target allows.\n\n",
        out);
  for (const Command *const *command = commands; *command; command++)
    fprintf(out, "  %-8s %s\n", (*command)->name, (*command)->summary);
  fputs("\n`lathe COMMAND --help` describes a command; `lathe --version` gives the version.\n",
        out);
}

/* Reports an unknown name. */
static const Command *find_command(const char *name) {
  Suggestion suggestion = {.word = name};
  for (const Command *const *command = commands; *command; command++) {
    if (!strcmp(name, (*command)->name))
      return *command;
    add_suggestion_candidate(&suggestion, (*command)->name);
  }
  add_suggestion_candidate(&suggestion, "--help");
  add_suggestion_candidate(&suggestion, "--version");
  if (suggestion.best)
    fail("unknown command '%s'; did you mean '%s'?", name, suggestion.best);
  else if (*name == '-')
    fail("expected a command, such as 'apply', before '%s'; see `lathe --help`", name);
  else
    fail("unknown command '%s'; see `lathe --help`", name);
  return nullptr;
}

static bool is_word(const char *argument, const char *word) {
  return strcmp(argument + strspn(argument, "-"), word) == 0;
}

static int run(int argc, char **argv) {
  bool help = argc < 2 || is_word(argv[1], "help") || is_word(argv[1], "h");
  if (help && argc < 3) {
    print_help(argc == 2 ? stdout : stderr);
    return argc == 2 ? LATHE_OK : LATHE_BAD_SPEC;
  }
  if (is_word(argv[1], "version")) {
    printf("lathe %s (LLVM %s)\n", lathe_version(), LLVM_VERSION_STRING);
    return LATHE_OK;
  }
  const Command *command = find_command(argv[help ? 2 : 1]);
  if (!command)
    return LATHE_BAD_SPEC;
  if (!help)
    return command->run(argc - 1, argv + 1);
  print_command_help(command);
  return LATHE_OK;
}

int main(int argc, char **argv) {
  /* A closed pipe or a file size limit then shows as a failed write. */
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  return flush_standard_output(run(argc, argv));
}
