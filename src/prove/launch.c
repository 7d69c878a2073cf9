/* `lathe prove` hands over to libexec/lathe-prove, so that no other command loads Z3 or a JIT. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "src/prove/usage.h"
#include "src/support/files.h"

static int launch(int argc, char **argv) {
  (void)argc;
  char room[PATH_MAX], prover[PATH_MAX + sizeof "/libexec/lathe-prove"];
  const char *prefix = get_install_prefix(room);
  if (!prefix)
    return LATHE_FAILED;
  snprintf(prover, sizeof prover, "%s/libexec/lathe-prove", prefix);
  execv(prover, argv);
  return fail("cannot run '%s': %s", prover, strerror(errno));
}

const Command prove_command = {PROVE_USAGE, .run = launch};
