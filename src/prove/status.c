/* From instances to rules: which rule a counterexample is against, and each rule's status. */
#include <string.h>

#include "src/prove/session.h"

enum { MIN_REDUCED_BITS = 4 /* a proof at fewer says too little */ };

static Instance *get_first_instance(const ProofSession *session) {
  return session->instances.items;
}
static Instance *get_instance_end(const ProofSession *session) {
  return get_first_instance(session) ? get_first_instance(session) + session->instances.count
                                     : nullptr;
}

static bool is_refuted(const Instance *instance) {
  return instance->check_result.status == REFUTED;
}

static bool has_fired(const Instance *instance, const RuleStatus *subject) {
  for (size_t i = 0; i < instance->fired.count; i++)
    if (instance->fired.items[i] == subject)
      return true;
  return false;
}

/* Few rules matter most. After that, a byte reads better than a bit or a long number. */
static size_t get_complexity(const Instance *instance) {
  return instance->fired.count * 10000 +
         (instance->bits < 8 ? 100 - instance->bits : instance->bits);
}

/* Of each rule's refuted instances, the one with the fewest rules is enough to follow. */
static Instance *find_simplest_failure(ProofSession *session, const RuleStatus *of) {
  Instance *simplest = nullptr;
  for (Instance *instance = get_first_instance(session); instance != get_instance_end(session);
       instance++)
    if (is_refuted(instance) && !instance->refuted_rule && (!of || instance->subject == of) &&
        (!simplest || get_complexity(instance) < get_complexity(simplest)))
      simplest = instance;
  return simplest;
}

bool find_suspects(ProofSession *session) {
  bool found = false;
  for (size_t i = 0; i < session->subjects.count; i++) {
    const Instance *failure = find_simplest_failure(session, session->subjects.items[i]);
    for (size_t k = 0; failure && k < failure->fired.count; k++) {
      RuleStatus *fired = failure->fired.items[k];
      found |= !fired->is_selected && !fired->candidate_model;
      fired->candidate_model = true;
    }
  }
  return found;
}

/* High for a rule that fires in many failures and in little else. A wrong rule fails under every
 * rule that uses it, and a right one also fires in instances that hold. */
static double compute_suspiciousness(ProofSession *session, const RuleStatus *subject) {
  double failures = 0, uses = 0;
  bool fails_itself = false;
  for (Instance *instance = get_first_instance(session); instance != get_instance_end(session);
       instance++) {
    if (instance->refuted_rule || !has_fired(instance, subject))
      continue;
    uses++;
    failures += is_refuted(instance);
    fails_itself |= is_refuted(instance) && instance->subject == subject;
  }
  return failures * failures / uses / (fails_itself ? 1 : (double)session->instances.count);
}

static void localize_faults(ProofSession *session) {
  for (Instance *failure; (failure = find_simplest_failure(session, nullptr));) {
    RuleStatus *refuted_rule = failure->subject;
    for (size_t i = 0; i < failure->fired.count; i++)
      if (compute_suspiciousness(session, failure->fired.items[i]) >
          compute_suspiciousness(session, refuted_rule))
        refuted_rule = failure->fired.items[i];
    const Instance *own = find_simplest_failure(session, refuted_rule);
    refuted_rule->status = REFUTED;
    refuted_rule->counterexample = own ? own : failure;
    refuted_rule->is_selected = true;
    failure->refuted_rule = refuted_rule;
    for (Instance *instance = get_first_instance(session); instance != get_instance_end(session);
         instance++)
      if (is_refuted(instance) && !instance->refuted_rule && has_fired(instance, refuted_rule))
        instance->refuted_rule = refuted_rule;
  }
}

bool is_simpler(const Instance *a, const Instance *b) {
  return a->bits < b->bits || (a->bits == b->bits && a->constants < b->constants);
}

/* Whether a smaller instance of the same opcode is proved, and not thanks to more constants. One
 * that was made for a branch counts as of any opcode. */
bool is_proved_smaller(const Instances *among, const Instance *tested) {
  for (size_t i = 0; i < among->count; i++) {
    const Instance *other = &among->items[i];
    if (other->subject == tested->subject && other->check_result.status == PROVED &&
        other->bits >= MIN_REDUCED_BITS && is_simpler(other, tested) &&
        other->constants <= tested->constants &&
        (!tested->operation || (other->operation && !strcmp(other->operation, tested->operation))))
      return true;
  }
  return false;
}

void assign_statuses(ProofSession *session) {
  localize_faults(session);
  for (Instance *instance = get_first_instance(session); instance != get_instance_end(session);
       instance++) {
    RuleStatus *subject = instance->subject;
    ProofStatus status = instance->check_result.status;
    if (instance->part_width && status != REFUTED) {
      subject->narrow += status == PROVED;
      continue;
    }
    subject->counts[status]++;
    if (status == REFUTED)
      status = UNKNOWN; /* unless it is the refuted rule itself */
    if (status == TESTED && is_proved_smaller(&session->instances, instance))
      status = REDUCED;
    if (status > subject->status) {
      subject->status = status;
      subject->counterexample = instance;
    }
  }
  for (size_t i = 0; i < session->subjects.count; i++) {
    RuleStatus *subject = session->subjects.items[i];
    if (session->stopped)
      subject->is_selected = subject->status == REFUTED || subject->counts[UNKNOWN];
    else if (subject->status == PROVED && !subject->counts[PROVED])
      subject->status = subject->file->shipped && !subject->named ? UNUSED : UNKNOWN;
  }
}
