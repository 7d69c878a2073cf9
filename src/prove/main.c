/* lathe-prove, which `lathe prove` runs. */
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "gen/gen.h"
#include "src/prove/session.h"
#include "src/prove/usage.h"

enum {
  EFFORT_UNIT = 2000000,
  DEFAULT_INSTANCES = 8,
  MAX_COUNT = 250 /* a raised effort fits in 32 bits */
};
enum {
  OPTION_RULE = 256,
  OPTION_ALSO,
  OPTION_INSTANCES,
  OPTION_EFFORT,
  OPTION_FAIL_FAST,
  OPTION_JSON
};

typedef VECTOR(const char *) Words;

static unsigned count_given(const char *option, long least) {
  char *end;
  long count = strtol(optarg, &end, 10);
  if (*end || count < least || count > MAX_COUNT)
    exit_with_usage_error(&prove_command, "%s needs a number from %ld to %d, not '%s'", option,
                          least, MAX_COUNT, optarg);
  return (unsigned)count;
}

static unsigned get_core_count(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) ? 1 : (unsigned)CPU_COUNT(&cores);
}

static bool select_rules(ProofSession *session, const Words *names) {
  if (!names->count)
    select_rule(session, nullptr);
  for (size_t i = 0; i < names->count; i++) {
    if (select_rule(session, names->items[i]))
      continue;
    Suggestion suggestion = {.word = names->items[i]};
    for (size_t k = 0; k < session->subjects.count; k++)
      add_suggestion_candidate(&suggestion, session->subjects.items[k]->rule->name);
    if (suggestion.best)
      fail("no rule that gives code is called '%s'; did you mean '%s'?", suggestion.word,
           suggestion.best);
    else
      fail("no rule that gives code is called '%s'", suggestion.word);
    return false;
  }
  return true;
}

static int prove_selected(ProofSession *session, const char *directory, bool as_json) {
  initialize_checker();
  do
    run_session(session);
  while (!session->stopped && find_suspects(session));
  assign_statuses(session);
  bool holds = save_counterexamples(session, directory);
  (as_json ? print_json : print_report)(session, stdout);
  for (size_t i = 0; i < session->subjects.count; i++)
    holds &=
        !session->subjects.items[i]->is_selected || session->subjects.items[i]->status < UNKNOWN;
  return holds ? LATHE_OK : LATHE_FAILED;
}

static int prove(int argc, char **argv) {
  Arguments arguments = {.command = &prove_command, .argc = argc, .argv = argv, .output = "."};
  ProofSession session = {.jobs = get_core_count(),
                          .effort = EFFORT_UNIT,
                          .instances_per_rule = DEFAULT_INSTANCES,
                          .shows_progress = isatty(STDERR_FILENO)};
  Words names = {0}, others = {0};
  bool as_json = false;
  for (int option; (option = parse_next_option(&arguments)) != -1;)
    switch (option) {
    case OPTION_RULE: APPEND(names, optarg); break;
    case OPTION_ALSO: APPEND(others, optarg); break;
    case OPTION_INSTANCES: session.instances_per_rule = count_given("--instances", 2); break;
    case OPTION_EFFORT: session.effort = EFFORT_UNIT * count_given("--effort", 1); break;
    case OPTION_FAIL_FAST: session.fails_fast = true; break;
    case 'j': session.jobs = count_given("--jobs", 1); break;
    case 'v':
      session.lists_instances = true;
      session.shows_progress = false;
      break;
    default: as_json = true;
    }
  if (optind < argc)
    exit_with_usage_error(&prove_command, "unexpected '%s'; give the rules with -t", argv[optind]);
  add_target(&session, load_target(&arguments), arguments.spec, arguments.include_dirs);
  for (size_t i = 0; i < others.count; i++)
    add_target(&session, load_rules_file(&arguments, others.items[i]), others.items[i],
               arguments.include_dirs);
  int status = select_rules(&session, &names) ? prove_selected(&session, arguments.output, as_json)
                                              : LATHE_BAD_SPEC;
  free_session(&session);
  free(names.items);
  free(others.items);
  return status;
}

const Command prove_command = {
    PROVE_USAGE, .short_options = "t:I:o:j:v",
    .long_options =
        (const struct option[]){{"target", required_argument, nullptr, 't'},
                                {"output", required_argument, nullptr, 'o'},
                                {"jobs", required_argument, nullptr, 'j'},
                                {"verbose", no_argument, nullptr, 'v'},
                                {"rule", required_argument, nullptr, OPTION_RULE},
                                {"also", required_argument, nullptr, OPTION_ALSO},
                                {"instances", required_argument, nullptr, OPTION_INSTANCES},
                                {"effort", required_argument, nullptr, OPTION_EFFORT},
                                {"fail-fast", no_argument, nullptr, OPTION_FAIL_FAST},
                                {"json", no_argument, nullptr, OPTION_JSON},
                                {0}},
    .run = prove};

int main(int argc, char **argv) { return flush_standard_output(prove(argc, argv)); }
