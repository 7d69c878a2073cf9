/* Test cases: small functions at concrete types on which the real engine fires a given coverage
 * point.
 *
 *   define { i24, i32, i32 } @witness(i32 %x0, i32 %x1) {
 *     %v0 = trunc i32 %x0 to i24         ; operands whose padding bits are arbitrary
 *     %v1 = trunc i32 %x1 to i24
 *     %r = udiv i24 %v0, %v1             ; the operation that the rule matches
 *     %v2 = zext i24 %r to i32           ; a false `is zext` or `is sext` shows here
 *     %v3 = sext i24 %r to i32
 *     ...                                ; all three are returned
 *
 * The engine runs with `keep-external`, so the function has one signature before and after. It may
 * take and return any type, and reaches memory only through its pointer arguments. Padding lanes
 * enter as poison. The search is seeded by the coverage point, so it repeats exactly. */
#ifndef LATHE_TEST_CASE_H
#define LATHE_TEST_CASE_H

#include "engine/ir/target.h"

#define TEST_FUNCTION "witness"

/* Zero gives each field's default. */
typedef struct {
  uint32_t max_width; /* of an integer or a lane of one */
  uint32_t max_lanes;
  uint32_t max_bits; /* of a whole value */
  bool little_endian_only;
  bool ieee_only;
  bool plain;            /* no fast-math flag, and no operand more special than the pattern asks */
  bool vary_options;     /* also try values other than the target's */
  bool assumes_no_undef; /* as in Run */
  uint64_t seed;
} TestOptions;

typedef enum {
  TEST_REWRITTEN, /* the engine reported nothing; a pass may still have kept the operation */
  TEST_REFUSED,   /* by a `reject`, or for a type without a type action */
  TEST_UNMATCHED, /* a module target has no rule for some operation */
  TEST_FAULT      /* a rule is ill-typed, loops or made invalid IR */
} TestOutcome;

/* All of it lasts until the callback returns. */
typedef struct {
  const char *text;            /* the module `before`, with its data layout */
  const char *instruction;     /* the line of `%r` */
  const char *options;         /* what to add to the spec to repeat the run: "" or ";a;b=1" */
  LLVMModuleRef before, after; /* in one context; the callback may change them */
  TestOutcome outcome;
  const char *message;  /* the engine's first diagnostic, or nullptr */
  const uint64_t *hits; /* of this run, for each coverage point */
  unsigned
      constants; /* how many operands are constants or operations that the rule does not ask for */
  bool big_endian;
  bool one_piece; /* its vectors have one lane each, or under a split rule one part */
  bool abandoned; /* a pass could not legalize what its rule made, and left the operation alone */
} TestCase;

/* Returns whether the test case counts toward the limit. */
typedef bool (*TestCaseCallback)(void *data, const TestCase *test_case);

/* Has its own LLVM context, so each thread needs one. `target` must outlast it. */
typedef struct TestSuite TestSuite;
TestSuite *create_test_suite(const Target *target, const TestOptions *options);
void free_test_suite(TestSuite *suite);

/* Offers different test cases that fire `site`, an index into Tables.sites of any kind, until
 * `limit` have counted or the search gives up; returns how many counted. Small types come first,
 * and each test case is chosen to differ from the earlier ones in as much as possible: type
 * actions, predicates, flags, constants, known extensions, byte order and options. */
unsigned find_test_cases(TestSuite *suite, uint32_t site, unsigned limit, TestCaseCallback found,
                         void *data);

/* The rule that a COVERAGE_RULE belongs to; nullptr for another coverage point. */
const Rule *get_rule_at(const TestSuite *suite, uint32_t site);

#endif
