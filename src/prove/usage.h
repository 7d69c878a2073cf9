/* `lathe prove` as a Command, but for its `run`: the command and the prover both describe it. */
#ifndef LATHE_PROVE_USAGE_H
#define LATHE_PROVE_USAGE_H

#include "src/support/arguments.h"

extern const Command prove_command;

#define PROVE_USAGE                                                                                \
  .name = "prove", .summary = "Show with a solver that each rule's output refines its input",      \
  .usage = "-t SPEC [--rule NAME]... [--json]",                                                    \
  .details =                                                                                       \
      "\n" TARGET_HELP                                                                             \
      "  --rule NAME            only this rule (an unnamed one is FILE.rules:LINE), or this file\n" \
      "  --also SPEC            prove what the targets before it never use under this one\n"       \
      "  --instances N          how many instances to seek for each rule; 8 by default\n"         \
      "  --effort N             multiply the solver's limit by N\n"                                \
      "  --fail-fast            stop at the first failure; blame is then only a guess\n" \
      "  -j, --jobs N           threads; one for each core by default\n"                           \
      "  -v, --verbose          list each instance on standard error\n" \
      "  --json                 print the verdicts as JSON\n"                                      \
      "  -o, --output DIR       where to save counterexamples; the current directory by default\n"    \
      "\nExits 1 if a rule is refuted or unknown.\n"

#endif
