/* A run of `lathe prove`: the rules, their instances, and what became of them. */
#ifndef LATHE_SESSION_H
#define LATHE_SESSION_H

#include <stdatomic.h>
#include <stdio.h>

#include "engine/support/vector.h"
#include "src/library.h"
#include "src/prove/checker.h"

typedef struct Instance Instance;

/* A rule, whichever tables hold it. */
typedef struct {
  const Rule *rule;
  const RulesFile *file;
  char *real_path;
  bool needs_many; /* instances: it may be wrong for a few constants, or right only under a flag */
  bool is_selected, named; /* the second: by --rule itself */
  bool candidate_model;    /* it fired in a refuted instance */
  ProofStatus status;
  unsigned counts[STATUS_COUNT];  /* of its instances at real widths */
  unsigned narrow;                /* proved instances with narrow parts */
  const Instance *counterexample; /* why it is refuted or unknown */
  char *saved;                    /* where the counterexample is */
} RuleStatus;

typedef VECTOR(RuleStatus *) RuleStatusVector;

struct Instance {
  RuleStatus *subject;
  const char *operation; /* of the rule's coverage point; nullptr if it was made for a branch of a
                            condition */
  unsigned bits;         /* its widest value */
  unsigned constants;    /* among its operands */
  unsigned part_width;   /* of a narrow table, or 0 */
  CheckResult check_result;
  RuleStatusVector fired;
  char *instruction, *text, *spec;
  RuleStatus *refuted_rule; /* if it is refuted */
};

typedef VECTOR(Instance) Instances;

enum { NARROW_TABLES = 2 };

typedef struct {
  LatheTarget *target; /* nullptr if a narrow table did not load */
  const char *spec;
  unsigned part_width;
  RuleStatus *
      *subjects; /* for each coverage point; nullptr unless it is a rule's that gives code */
  bool *visited; /* for each coverage point: searched, or for a branch, reached */
} Table;

/* A target, then the same rules with narrow parts. */
typedef struct {
  Table tables[1 + NARROW_TABLES];
} TargetVariants;

typedef struct {
  VECTOR(TargetVariants) target_variants;
  RuleStatusVector subjects;
  Instances instances;
  unsigned jobs, effort, instances_per_rule;
  bool shows_progress, lists_instances;
  bool fails_fast;
  atomic_bool stopped; /* by that */
} ProofSession;

/* selection.c. The session takes ownership of the target. */
void add_target(ProofSession *session, LatheTarget *target, const char *spec,
                const char *const *include_dirs);
/* Wants the rule of that name, or all in the file of that name. Returns whether there is any. */
bool select_rule(ProofSession *session, const char *name);
void free_session(ProofSession *session);

/* scheduler.c. Checks instances of the selected and the suspected rules that are not checked yet.
 */
void run_session(ProofSession *session);

/* status.c */
bool is_simpler(const Instance *a, const Instance *b);
bool is_proved_smaller(const Instances *among, const Instance *tested);
bool find_suspects(ProofSession *session); /* returns whether there are new ones */
void assign_statuses(ProofSession *session);

/* report.c */
extern const char *const verdict_names[STATUS_COUNT];
bool save_counterexamples(ProofSession *session, const char *directory);
void print_report(const ProofSession *session, FILE *out);
void print_json(const ProofSession *session, FILE *out);

#endif
