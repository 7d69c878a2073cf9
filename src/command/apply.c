/* `lathe apply` and `lathe verify`. */
#include <errno.h>
#include <llvm-c/BitWriter.h>
#include <stdlib.h>
#include <string.h>

#include "src/inspect/inspect.h"
#include "src/support/arguments.h"
#include "src/support/files.h"

extern const Command apply_command, verify_command;

#define INPUT_HELP                                                                                 \
  "\n  IN                     IR as text or bitcode; '-' or nothing for standard "                 \
  "input\n" TARGET_HELP

typedef struct {
  bool as_text, trace, stats, is_limited;
  const char *traced; /* the one function to trace, or nullptr */
  uint64_t max_rewrites;
} Options;

static bool write_module(LLVMModuleRef module, const char *path, bool as_text) {
  if (as_text) {
    char *text = LLVMPrintModuleToString(module);
    bool written = write_file(path, text, strlen(text));
    LLVMDisposeMessage(text);
    return written;
  }
  LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
  bool written = write_file(path, LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode));
  LLVMDisposeMemoryBuffer(bitcode);
  return written;
}

/* Freeing a large module takes as long as rewriting it, so the context is leaked at exit. */
static LLVMContextRef create_leaked_context(void) {
  static volatile LLVMContextRef context;
  initialize_reader();
  return context = LLVMContextCreate();
}

static uint64_t parse_count(const char *text) {
  errno = 0;
  uint64_t count = strtoull(text, nullptr, 10);
  if (!*text || text[strspn(text, "0123456789")] || errno)
    exit_with_usage_error(&apply_command, "--max-rewrites needs a number from 0 up, not '%s'",
                          text);
  return count;
}

static Options parse_options(Arguments *arguments) {
  Options options = {0};
  for (int option; (option = parse_next_option(arguments)) != -1;)
    if (option == 'S') {
      options.as_text = true;
    } else if (option == 's') {
      options.stats = true;
    } else if (option == 'T') {
      options.trace = true;
      options.traced = optarg ? optarg + (*optarg == '@') : nullptr;
    } else {
      options.is_limited = true;
      options.max_rewrites = parse_count(optarg);
    }
  return options;
}

static bool rewrite_module(const LatheTarget *target, LLVMModuleRef module, const char *input,
                           Options options) {
  const Tables *tables = target->bound.tables;
  RunOptions run = {.remaining_rewrites = options.is_limited ? &options.max_rewrites : nullptr};
  if (options.traced && !LLVMGetNamedFunction(module, options.traced))
    return !fail("'%s' has no function '%s' to trace", input, options.traced);
  if (options.trace) {
    setvbuf(stderr, nullptr, _IOLBF, BUFSIZ);
    begin_trace(&run, tables, options.traced, stderr);
  }
  Stats stats = options.stats ? begin_stats(&run, tables, module) : (Stats){0};
  LatheStatus status = target_apply(target, module, nullptr, run, nullptr,
                                    &(Reporter){print_diagnostic, (void *)input});
  if (options.trace)
    finish_trace(&run);
  if (options.stats)
    finish_stats(stats, &run, tables, module, stderr);
  return status == LATHE_OK;
}

static int apply(int argc, char **argv) {
  Arguments arguments = {.command = &apply_command, .argc = argc, .argv = argv, .output = "-"};
  Options options = parse_options(&arguments);
  const char *input = get_only_file(&arguments, "-");
  if (arguments.spec && !options.as_text && is_terminal(arguments.output))
    exit_with_usage_error(&apply_command,
                          "bitcode would go to the terminal; use -S for text, or -o for a file");
  LatheTarget *target = load_target(&arguments);
  LLVMModuleRef module = read_module(create_leaked_context(), input);
  bool done = module && rewrite_module(target, module, get_display_name(input), options) &&
              write_module(module, arguments.output, options.as_text);
  lathe_dispose(target);
  return done ? LATHE_OK : LATHE_FAILED;
}

static int verify(int argc, char **argv) {
  Arguments arguments = {.command = &verify_command, .argc = argc, .argv = argv};
  parse_next_option(&arguments);
  const char *input = get_only_file(&arguments, "-");
  LatheTarget *target = load_target(&arguments);
  LLVMModuleRef module = read_module(create_leaked_context(), input);
  LatheStatus status =
      module ? lathe_verify(target, module, print_diagnostic, (void *)get_display_name(input))
             : LATHE_FAILED;
  lathe_dispose(target);
  return (int)status;
}

const Command apply_command = {
    "apply",
    "Rewrite a module for a target",
    "-t SPEC [-S] [IN] [-o OUT]",
    INPUT_HELP "  -o, --output OUT       where to write; standard output by default\n"
               "  -S                     write text, not bitcode\n"
               "  --trace[=FUNCTION]     show each rule that fires, and where none does, why not\n"
               "  --stats                count the instructions and the rules that fired\n"
               "  --max-rewrites N       stop combining after N rewrites, to bisect a miscompile\n"
               "\nOn failure nothing is written, and an existing OUT stays as it was.\n",
    "t:o:I:S",
    (const struct option[]){{"target", required_argument, nullptr, 't'},
                            {"output", required_argument, nullptr, 'o'},
                            {"trace", optional_argument, nullptr, 'T'},
                            {"stats", no_argument, nullptr, 's'},
                            {"max-rewrites", required_argument, nullptr, 'm'},
                            {0}},
    apply};

const Command verify_command = {
    "verify",       "List everything in a module that a target does not allow",
    "-t SPEC [IN]", INPUT_HELP "\nExits 1 if there is anything.\n",
    "t:I:",         (const struct option[]){{"target", required_argument, nullptr, 't'}, {0}},
    verify};
