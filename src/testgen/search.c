/* Searches for the test cases of one coverage point. A view or a conditional branch is reached
 * through the rules that use it. */
#include "src/testgen/search.h"

#include <stdlib.h>

enum {
  MAX_DRAFTS = 6000,    /* consecutive candidates that do not match */
  MAX_TRIALS = 120,     /* consecutive test cases that do not count */
  FIRST_TOURNAMENT = 3, /* the first test cases are small, with the plain byte order and options */
  LARGE_SET = 16,       /* of opcodes: many are often shadowed, so each gets fewer attempts */
  MAX_HIDDEN = 12,
  FIRST_TRIES = 2,
  SMALL_TRIES = 8, /* after these, types of any size are equally likely */
  RIVALS = 6       /* candidates, of which the one with the most new features is used */
};

typedef struct {
  TestSuite *w;
  uint32_t site;
  Indices user_rules; /* coverage points of rules */
  Generator generator;
  Nodes literals;
  Map features, tried; /* sets of hashes */
  unsigned drafts, shadowed;
  bool in_large_set, varies_denormal_mode;
  bool reached; /* some test run reached the rule, so nothing shadows it */
} Search;

const Rule *get_rule_at(const TestSuite *suite, uint32_t site) {
  return suite->entries[site] ? &suite->tables->rules[suite->entries[site]->rule] : nullptr;
}

static void add_user_rules(Search *search, uint32_t site, unsigned depth) {
  const Tables *tables = search->w->tables;
  const Rule *rule = get_rule_at(search->w, site);
  search->varies_denormal_mode |=
      rule && contains_expr(tables, rule, EXPR_BUILTIN, BUILTIN_DENORMAL_MODE);
  if (rule && rule->kinds != KIND_VIEW) {
    APPEND(search->user_rules, site);
    return;
  }
  int32_t which =
      rule ? tables->sites[site].op : (int32_t)site - (tables->sites[site].kind == COVERAGE_ELSE);
  const Rule *last = nullptr;
  bool uses = false;
  for (uint32_t i = 0; depth < 2 && i < tables->sites_count; i++) {
    const Rule *user_rule = get_rule_at(search->w, i);
    if (user_rule && user_rule != last)
      uses = contains_expr(tables, last = user_rule, rule ? EXPR_VIEW : EXPR_CONDITIONAL, which);
    if (user_rule && uses)
      add_user_rules(search, i, depth + 1);
  }
}

static unsigned count_new_features(Search *search, const Node *node, uint64_t path, bool keep) {
  uint64_t shape = mix_hash(path, hash_type_shape(node->type));
  uint64_t features[] = {
      shape,
      mix_hash(shape, search->generator.configuration->big_endian),
      mix_hash(path, node->op << 8 | node->kind),
      mix_hash(path + 1, node->predicate),
      mix_hash(path + 2, node->flags & ~FLAG_FAST),
      mix_hash(path + 3, node->state & (NODE_IS_VOLATILE | NODE_IS_ATOMIC)),
      mix_hash(path + 4, node->state & NODE_IS_INT ? (uint64_t)node->number : 0),
  };
  unsigned count = 0;
  for (size_t i = 0; i < COUNT_OF(features); i++)
    count += is_new(&search->features, features[i], keep) * (i == 3 ? 4 : 1);
  bool has_history = node->kind == NODE_PENDING && path == 1;
  for (uint32_t i = 0; has_history && i < node->count; i++)
    count += count_new_features(search, node->args[i], 16 * (i + 1), keep);
  return count;
}

static Node *generate_for_rule(Search *search, TargetConfiguration *configuration,
                               uint32_t user_rule) {
  const Tables *tables = search->w->tables;
  const Rule *rule = get_rule_at(search->w, user_rule);
  unsigned op = tables->sites[user_rule].op;
  Generator *generator = &search->generator;
  generator->kinds = rule->kinds;
  reset_generator(generator, configuration, rule, op);
  bool in_memory = generator->adjacent_accesses && (op == OP_STORE || op == OP_INSERTELEMENT);
  Node *root = in_memory && random_chance(generator, 2)
                   ? generate_adjacent_accesses(generator, op)
                   : generate_operation(generator, &tables->nodes[rule->pattern], op, nullptr);
  /* The prover cannot relate a math function at two precisions, so intrinsics keep the default. */
  generator->flushes_floats =
      search->varies_denormal_mode && op < OP_FIRST_NAMED && random_chance(generator, 2);
  return root && may_trigger_rule(generator, search->w->entries[user_rule], root) ? root : nullptr;
}

static bool can_reach(const TargetConfiguration *configuration, const Rule *rule,
                      const Operation *operation) {
  if (rule->kinds & KIND_TYPE_ACTIONS)
    return configuration->layouts & rule->kinds;
  return !(rule->kinds & (KIND_LOWER | KIND_FOLD)) || configuration->layouts ||
         operation->matchers[PHASE_FORBID];
}

/* The candidate that the seed gives, if it fits. */
static Node *generate_from_seed(Search *search, uint64_t seed) {
  TestSuite *suite = search->w;
  Generator *generator = &search->generator;
  generator->random = seed;
  uint32_t user_rule = search->user_rules.items[random_below(generator, search->user_rules.count)];
  TargetConfiguration *configuration =
      open_configuration(suite, generator->tournament == FIRST_TOURNAMENT
                                    ? 0
                                    : random_below(generator, suite->configurations.count));
  const Operation *operation = &suite->tables->operations[suite->tables->sites[user_rule].op];
  if (!configuration->usable || !can_reach(configuration, get_rule_at(suite, user_rule), operation))
    return nullptr;
  return generate_for_rule(search, configuration, user_rule);
}

static Node *generate_next(Search *search, unsigned candidate_count) {
  uint64_t best_seed = 0;
  int best = -1;
  unsigned max_attempts = search->generator.tournament > 1 ? MAX_DRAFTS / 12 : MAX_DRAFTS;
  max_attempts /= search->in_large_set ? 4 : 1;
  for (unsigned misses = 0; candidate_count && misses < max_attempts;) {
    uint64_t seed = mix_hash(mix_hash(search->w->options.seed, search->site), search->drafts++);
    Node *root = generate_from_seed(search, seed);
    int score = root ? (int)count_new_features(search, root, 1, false) : -1;
    if (score > best) {
      best = score;
      best_seed = seed;
    }
    candidate_count -= root != nullptr;
    misses += !root;
  }
  return best < 0 ? nullptr : generate_from_seed(search, best_seed);
}

static uint64_t hash_text(const char *text, uint64_t hash) {
  while (*text)
    hash = mix_hash(hash, (unsigned char)*text++);
  return hash;
}

static bool has_higher_priority(const RuleCandidate *a, const RuleCandidate *b) {
  /* Each of these kinds has a list of its own. */
  static const unsigned lists[] = {KIND_FORBID, KIND_FOLD, KIND_TYPE_ACTIONS | KIND_LOWER,
                                   KIND_COMBINE | KIND_SHRINK};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    if (a->kinds & lists[i] && b->kinds & lists[i])
      return a->order < b->order;
  return a->kinds == KIND_FOLD && b->kinds & (KIND_TYPE_ACTIONS | KIND_LOWER);
}

/* The way past another rule is likely to lie near the numbers that it names. */
static void record_shadowing_rule(Search *search, const TestRun *test_run) {
  TestSuite *suite = search->w;
  const RuleCandidate *own = suite->entries[search->site];
  const RuleCandidate *other = test_run->first;
  search->reached |= test_run->declined || test_run->entered;
  if (!own || !other || other->rule == own->rule || !has_higher_priority(other, own))
    return;
  const Rule *rule = &suite->tables->rules[other->rule];
  search->shadowed++;
  if (rule->guard && is_new(&search->tried, mix_hash(other->rule, 0), true))
    collect_literals(suite->tables, &(Rule){.guard = rule->guard}, &search->literals);
  /* A fold takes only special cases, so another rule is the better explanation. */
  if (suite->shadowing_rule &&
      (suite->shadowing_rule->kinds != KIND_FOLD || rule->kinds == KIND_FOLD))
    return;
  suite->shadowing_rule = rule;
  free(suite->shadowed);
  suite->shadowed = strdup(test_run->test_case.instruction);
}

static bool is_one_fragment(const Node *root, unsigned kinds) {
  uint64_t most = 0;
  for (uint32_t i = 0; i <= root->count; i++) {
    const Type *type = i < root->count ? root->args[i]->type : root->type;
    uint64_t pieces = kinds == KIND_SPLIT ? type->parts : type->lanes;
    most = type->kind == TYPE_VECTOR && pieces > most ? pieces : most;
  }
  return most == 1;
}

static bool try_candidate(Search *search, Node *root, TestCaseCallback found, void *data) {
  const TargetConfiguration *configuration = search->generator.configuration;
  Source source = print_test_source(&search->generator, root);
  TestRun test_run;
  bool counts = false;
  if (is_new(&search->tried, hash_text(configuration->options, hash_text(source.text, 0)), true) &&
      run_test(search->w, configuration, &source, search->site, &test_run)) {
    /* A rule whose guard fails, or a combine rule whose body does, is not counted as fired. */
    if (search->w->hits[search->site] ||
        (test_run.entered && test_run.test_case.outcome == TEST_FAULT)) {
      count_new_features(search, root, 1, true);
      test_run.test_case.before = parse_test_source(search->w, &source);
      test_run.test_case.constants = search->generator.constants;
      test_run.test_case.one_piece = is_one_fragment(root, search->generator.kinds);
      counts = found(data, &test_run.test_case);
    } else {
      record_shadowing_rule(search, &test_run);
    }
    free_test_run(&test_run);
  }
  free_source(&source);
  return counts;
}

static unsigned search_rules(Search *search, unsigned limit, TestCaseCallback found, void *data) {
  const Tables *tables = search->w->tables;
  const Rule *first = get_rule_at(search->w, search->user_rules.items[0]);
  collect_literals(tables, first, &search->literals);
  const RuleExpr *head = &tables->nodes[tables->nodes[first->pattern].first];
  search->in_large_set = search->user_rules.count == 1 && tables->sets[head->value] > LARGE_SET;
  search->generator.adjacent_accesses =
      contains_expr(tables, first, EXPR_BUILTIN, BUILTIN_ADJACENT);
  unsigned count = 0;
  for (unsigned misses = 0; count < limit && misses < MAX_TRIALS;) {
    if (!count && search->in_large_set && search->shadowed >= MAX_HIDDEN)
      break;
    unsigned tries = count + misses;
    search->generator.tournament = tries < FIRST_TRIES   ? FIRST_TOURNAMENT
                                   : tries < SMALL_TRIES ? 2
                                                         : 1;
    Node *root = generate_next(search, count && misses < SMALL_TRIES ? RIVALS : 1);
    if (!root && search->generator.tournament == 1)
      break;
    if (!root) {
      misses = tries < FIRST_TRIES ? FIRST_TRIES : SMALL_TRIES;
      continue;
    }
    bool counts = try_candidate(search, root, found, data);
    count += counts;
    misses = counts ? 0 : misses + 1;
  }
  return count;
}

/* Any operation lays its type out. */
static unsigned search_types(Search *search, unsigned limit, TestCaseCallback found, void *data) {
  Generator *generator = &search->generator;
  unsigned count = 0;
  generator->bare = true;
  for (size_t i = 0; i < search->w->configurations.count && count < limit; i++) {
    TargetConfiguration *configuration = open_configuration(search->w, i);
    for (size_t k = 0; k < configuration->used_types.count && count < limit; k++) {
      Type *type = configuration->used_types.items[k];
      if (!type->type_rule || type->type_rule->site != search->site)
        continue;
      reset_generator(generator, configuration, nullptr, OP_FREEZE);
      count += try_candidate(
          search,
          OP(generator->runtime->graph, OP_FREEZE, type, generate_argument(generator, type)), found,
          data);
    }
  }
  return count;
}

unsigned find_test_cases(TestSuite *suite, uint32_t site, unsigned limit, TestCaseCallback found,
                         void *data) {
  Search search = {
      .w = suite, .site = site, .generator = {.owner = suite, .literals = &search.literals}};
  bool is_row = suite->tables->sites[site].kind == COVERAGE_TYPE_RULE;
  suite->shadowing_rule = nullptr;
  if (!is_row)
    add_user_rules(&search, site, 0);
  unsigned count = is_row                    ? search_types(&search, limit, found, data)
                   : search.user_rules.count ? search_rules(&search, limit, found, data)
                                             : 0;
  suite->shadowing_rule = search.reached ? nullptr : suite->shadowing_rule;
  free(search.user_rules.items);
  free(search.literals.items);
  free(search.generator.effects.items);
  map_free(&search.features);
  map_free(&search.tried);
  return count;
}
