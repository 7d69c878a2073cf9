/* Makes a target of tables and the options after its name. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "gen/gen.h"
#include "src/library.h"

static bool set_value(const Option *option, int32_t *value, const char *given, bool negated,
                      const Reporter *to) {
  if (option->is_flag) {
    *value = !negated;
    if (given)
      report_error(to, "the option '%s' takes no value; 'no-%s' turns it off", option->name,
                   option->name);
    return !given;
  }
  char *end;
  errno = 0;
  long number = given ? strtol(given, &end, 10) : -1;
  if (negated || number < 0 || number > INT32_MAX || errno || end == given || *end) {
    report_error(to, "the option '%s' needs a number, as in '%s=%d'", option->name, option->name,
                 option->initial);
    return false;
  }
  *value = (int32_t)number;
  return true;
}

static bool set_option(Target *target, char *word, const Reporter *to) {
  static const Option linking[] = {{.name = "keep-symbols", .is_flag = true},
                                   {.name = "keep-external", .is_flag = true}};
  const Tables *tables = target->tables;
  char *given = word;
  const char *name = strsep(&given, "=");
  const char *positive = strncmp(name, "no-", 3) == 0 ? name + 3 : name;
  Suggestion suggestion = {.word = positive};
  for (uint32_t i = 0; i < tables->options_count + (tables->settings.is_module_target ? 2 : 0);
       i++) {
    bool own = i < tables->options_count;
    const Option *option = own ? &tables->options[i] : &linking[i - tables->options_count];
    add_suggestion_candidate(&suggestion, option->name);
    bool negated = strcmp(option->name, name) != 0;
    int32_t value;
    if (negated && strcmp(option->name, positive) != 0)
      continue;
    if (!set_value(option, &value, given, negated, to))
      return false;
    if (own)
      target->options[i] = value;
    else
      *(option == linking ? &target->keep_symbols : &target->keep_external) = value;
    return true;
  }
  if (suggestion.best)
    report_error(to, "'%s' has no option '%s'; did you mean '%s'?", tables->name, name,
                 suggestion.best);
  else
    report_error(to, "'%s' has no option '%s'", tables->name, name);
  return false;
}

static LatheStatus set_options(Target *target, const char *options, const Reporter *to) {
  char *words = strdup(options);
  bool ok = words;
  for (char *word, *rest = words; (word = strsep(&rest, ";"));)
    ok &= !*word || set_option(target, word, to);
  free(words);
  return ok ? LATHE_OK : LATHE_BAD_SPEC;
}

LatheStatus target_from_tables(LatheTarget **target, const Tables *tables, const char *options,
                               const Reporter *to) {
  *target = calloc(1, sizeof **target);
  if (!*target) {
    report_error(to, "out of memory");
    return LATHE_FAILED;
  }
  const char *coverage = secure_getenv(COVERAGE_VARIABLE);
  (*target)->coverage = coverage && *coverage ? strdup(coverage) : nullptr;
  const Operation *unknown = bind_target(&(*target)->bound, tables);
  if (unknown)
    report_error(to, "%s:%u: LLVM has no intrinsic '@%s'; name it without its types",
                 tables->files[unknown->file].path, unknown->line, unknown->name);
  LatheStatus status = unknown ? LATHE_FAILED : set_options(&(*target)->bound, options, to);
  if (status != LATHE_OK) {
    lathe_dispose(*target);
    *target = nullptr;
  }
  return status;
}

void lathe_dispose(LatheTarget *target) {
  if (!target)
    return;
  if (target->release)
    target->release(target->bound.tables);
  release_target(&target->bound);
  free(target->coverage);
  free(target);
}
