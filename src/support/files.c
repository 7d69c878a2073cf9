/* Reads modules, and writes files so that a failure leaves the old one as it was. */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/Support.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/support/arguments.h"
#include "src/support/files.h"
#include "src/support/reader.h"

const char *get_display_name(const char *input) {
  return strcmp(input, "-") == 0 ? "<stdin>" : input;
}

/* LLVM's readers give up this way on some input. */
static void on_fatal_error(const char *reason) { _exit(fail("%s", reason)); }

void initialize_reader(void) {
  LLVMInstallFatalErrorHandler(on_fatal_error);
  /* LLVM's upgrade of debug info aborts on invalid IR; read_module does that step itself. */
  LLVMParseCommandLineOptions(2, (const char *[]){"lathe", "-disable-auto-upgrade-debug-info"},
                              nullptr);
}

LLVMMemoryBufferRef read_file(const char *path) {
  LLVMMemoryBufferRef buffer;
  char *problem;
  if (!(strcmp(path, "-") == 0 ? LLVMCreateMemoryBufferWithSTDIN(&buffer, &problem)
                               : LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &problem)))
    return buffer;
  fail("cannot read '%s': %s", get_display_name(path), problem);
  LLVMDisposeMessage(problem);
  return nullptr;
}

static void on_reader_crash(int number) {
  static const char message[] =
      "lathe: error: LLVM cannot read the input: it is damaged, or nests too deeply\n";
  (void)number;
  (void)!write(STDERR_FILENO, message, sizeof message - 1);
  _exit(LATHE_FAILED);
}

/* LLVM's readers trust a bitcode file's indices, and recurse as deep as the text nests. */
static LLVMModuleRef parse_guarded(LLVMContextRef context, LLVMMemoryBufferRef buffer) {
  char signal_stack[1 << 16];
  stack_t old_stack;
  struct sigaction old_action;
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, &old_stack);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_reader_crash, .sa_flags = SA_ONSTACK},
            &old_action);
  LLVMModuleRef module = reader_parse(context, buffer);
  sigaction(SIGSEGV, &old_action, nullptr);
  sigaltstack(&old_stack, nullptr);
  return module;
}

LLVMModuleRef read_module(LLVMContextRef context, const char *path) {
  LLVMMemoryBufferRef buffer = read_file(path);
  if (!buffer)
    return nullptr;
  char *problem = nullptr;
  LLVMModuleRef module = parse_guarded(context, buffer);
  LLVMDisposeMemoryBuffer(buffer);
  if (!module)
    return nullptr;
  if (LLVMGetModuleDebugMetadataVersion(module) != LLVMDebugMetadataVersion() &&
      LLVMStripModuleDebugInfo(module))
    fprintf(stderr, "%s: warning: ignoring debug info without a valid version\n",
            get_display_name(path));
  if (LLVMVerifyModule(module, LLVMReturnStatusAction, &problem)) {
    fprintf(stderr, "%s: error: the input is not valid IR:\n%s", get_display_name(path), problem);
    LLVMDisposeModule(module);
    module = nullptr;
  }
  LLVMDisposeMessage(problem);
  return module;
}

static bool write_and_close(FILE *file, const char *bytes, size_t size) {
  bool written = file && fwrite(bytes, 1, size, file) == size;
  return file && (file == stdout ? fflush(file) : fclose(file)) == 0 && written;
}

/* Writes beside `path`, then renames. A link is followed, and the old file's mode kept. */
static bool replace_file(const char *path, const struct stat *old, const char *bytes, size_t size) {
  char real[PATH_MAX];
  char temporary[PATH_MAX + 16];
  if (old && (access(path, W_OK) != 0 || !(path = realpath(path, real))))
    return false;
  const char *slash = strrchr(path, '/');
  snprintf(temporary, sizeof temporary, "%.*s.lathe-XXXXXX", slash ? (int)(slash + 1 - path) : 0,
           path);
  int descriptor = mkstemp(temporary);
  if (descriptor < 0)
    return false;
  mode_t mask = umask(0);
  umask(mask);
  fchmod(descriptor, old ? old->st_mode : 0666 & ~mask);
  if (write_and_close(fdopen(descriptor, "wb"), bytes, size) && rename(temporary, path) == 0)
    return true;
  int problem = errno;
  unlink(temporary);
  errno = problem;
  return false;
}

const char *get_install_prefix(char *buffer) {
  if (realpath("/proc/self/exe", buffer))
    return dirname(dirname(buffer));
  fail("cannot find where lathe is installed: %s", strerror(errno));
  return nullptr;
}

static bool is_standard_output(const char *path) {
  return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

bool is_terminal(const char *output) {
  if (is_standard_output(output))
    return isatty(STDOUT_FILENO);
  struct stat status;
  bool is_device = stat(output, &status) == 0 && S_ISCHR(status.st_mode);
  int device = is_device ? open(output, O_WRONLY | O_NOCTTY | O_NONBLOCK) : -1;
  if (device < 0)
    return false;
  bool terminal = isatty(device);
  close(device);
  return terminal;
}

bool write_file(const char *path, const char *bytes, size_t size) {
  struct stat old;
  bool is_stream = is_standard_output(path);
  bool exists = !is_stream && (stat(path, &old) == 0 || lstat(path, &old) == 0);
  bool written = is_stream ? write_and_close(stdout, bytes, size)
                 : exists && !S_ISREG(old.st_mode)
                     ? write_and_close(fopen(path, "wb"), bytes, size)
                     : replace_file(path, exists ? &old : nullptr, bytes, size);
  if (!written && is_stream)
    fail("cannot write to standard output: %s", strerror(errno));
  else if (!written)
    fail("cannot write '%s': %s", path, strerror(errno));
  return written;
}

bool write_printed(const char *path, void (*print)(const void *data, FILE *out), const void *data) {
  char *text = nullptr;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  if (out)
    print(data, out);
  bool done = out && fclose(out) == 0 ? write_file(path, text, size) : !fail("%s", strerror(errno));
  free(text);
  return done;
}
