/* Any text either compiles, or gives errors that have a position, a source line and a caret. */
#include <llvm-c/Core.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "src/builtin.h"

static void check_error(void *count, const char *message) {
  ++*(unsigned *)count;
  bool about_the_file = strstr(message, "not a text file") || strstr(message, "UTF-16") ||
                        strstr(message, "too many errors");
  require(about_the_file || (strstr(message, ": error: ") && message[strlen(message) - 1] == '^'),
          message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (names_a_path(data, size))
    return -1;
  unsigned errors = 0;
  const Tables *tables = gen_compile(&(GenInput){.path = "fuzz.rules",
                                                 .text = (const char *)data,
                                                 .length = size,
                                                 .shipped = builtin_files,
                                                 .intrinsic_id = LLVMLookupIntrinsicID,
                                                 .report = check_error,
                                                 .data = &errors});
  require(!tables == (errors > 0), "there must be tables or errors, and not both");
  if (tables) {
    FILE *out = fopen("/dev/null", "w");
    if (!out)
      abort();
    gen_write_c(tables, "fuzz", out);
    fclose(out);
    gen_free(tables);
  }
  return 0;
}
