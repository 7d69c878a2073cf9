#include "src/command/compiler.h"

#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* CC is a program's path, or as in "ccache gcc" a program and its arguments. */
static char **split_words(char *text, char **words) {
  const char *blanks = access(text, X_OK) == 0 ? "" : " \t";
  char **end = words;
  for (char *word; (word = strsep(&text, blanks));)
    if (*word)
      *end++ = word;
  if (end == words)
    *end++ = "cc";
  return end;
}

bool run_compiler(char *const *arguments, char *problem, size_t size) {
  const char *chosen = getenv("CC");
  char text[PATH_MAX];
  snprintf(text, sizeof text, "%s", chosen ? chosen : "");
  char *words[sizeof text / 2 + MAX_COMPILER_ARGUMENTS];
  for (char **end = split_words(text, words); (*end++ = *arguments++);)
    continue;
  pid_t child;
  int status;
  int error = posix_spawnp(&child, words[0], nullptr, nullptr, words, environ);
  if (!error && waitpid(child, &status, 0) == child && status == 0)
    return true;
  if (error)
    snprintf(problem, size, "cannot run the C compiler '%s': %s; CC chooses another", words[0],
             strerror(error));
  else
    snprintf(problem, size, "the C compiler '%s' failed", words[0]);
  return false;
}
