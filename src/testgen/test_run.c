/* Runs the engine on a printed candidate, and records the outcome. */
#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/engine.h"
#include "engine/ir/operation.h"
#include "src/testgen/search.h"

typedef struct {
  TestRun *test_run;
  const Runtime *runtime; /* from the first event on */
  LLVMValueRef root;
  uint32_t site;
} RunObserver;

void update_rule_stack(void *stack, Runtime *runtime, Event event, Node *op,
                       const RuleCandidate *candidate, Node *result) {
  ModuleContext *context = runtime->context;
  (void)result;
  RuleStack *rule_stack = stack;
  if (rule_stack->failed)
    return;
  rule_stack->failed = has_failed(context) || event == EVENT_UNMATCHED;
  if (event == EVENT_UNMATCHED) {
    rule_stack->unmatched_op = op->op;
    rule_stack->unmatched_layouts = get_rule_kinds(context, op, &(Type *){nullptr});
  } else if (event == EVENT_FIRING) {
    rule_stack->entries[rule_stack->count++] = candidate;
    rule_stack->forbid = candidate->kinds == KIND_FORBID ? &context->tables->rules[candidate->rule]
                                                         : rule_stack->forbid;
  } else if (event == EVENT_FIRED && !rule_stack->failed && rule_stack->count) {
    rule_stack->count--;
  }
}

/* Whether the one rule that was running failed by its own `keep`. */
static bool is_kept(const Runtime *runtime, const RuleStack *stack) {
  return stack->count == 1 && !stack->unmatched_op &&
         contains_expr(runtime->context->tables,
                       &runtime->context->tables->rules[stack->entries[0]->rule], EXPR_KEEP, 0);
}

static void observe_event(void *data, Runtime *runtime, Event event, Node *op,
                          const RuleCandidate *candidate, Node *result) {
  RunObserver *observer = data;
  TestRun *test_run = observer->test_run;
  observer->runtime = runtime;
  /* A failure that was not reported is over: a pass or a combine rule gave up. */
  if (test_run->stack.failed && !test_run->message && !has_failed(runtime->context) &&
      runtime->context->budget.depth <= 1)
    test_run->stack = (RuleStack){0};
  update_rule_stack(&test_run->stack, runtime, event, op, candidate, result);
  if (!candidate)
    return;
  test_run->entered |=
      candidate->site == observer->site && (event == EVENT_FIRING || has_failed(runtime->context));
  bool rewrites = event == EVENT_COMBINED || (event == EVENT_FIRING && !runtime->graph->root &&
                                              runtime->context->budget.depth == 1);
  bool on_root = op->source_instruction == observer->root || op->ref == observer->root;
  test_run->test_case.abandoned |= on_root && event == EVENT_FIRED && !runtime->graph->root &&
                                   runtime->context->budget.depth == 1 &&
                                   has_failed(runtime->context) &&
                                   !is_kept(runtime, &test_run->stack);
  test_run->declined |= on_root && event == EVENT_MISMATCH && runtime->context->budget.depth == 1 &&
                        candidate->site == observer->site;
  if (rewrites && on_root && (!test_run->first || test_run->first->kinds == KIND_FORBID))
    test_run->first = candidate;
}

static void observe_diagnostic(void *data, const Diagnostic *diagnostic) {
  RunObserver *observer = data;
  TestRun *test_run = observer->test_run;
  const Runtime *runtime = observer->runtime;
  if (test_run->message)
    return;
  test_run->message = strdup(diagnostic->text);
  test_run->reason = strdup(runtime ? runtime->context->diagnostics.reason : diagnostic->text);
  test_run->test_case.outcome = runtime && runtime->context->diagnostics.failure == FAILURE_ERROR
                                    ? TEST_FAULT
                                : test_run->stack.unmatched_op ? TEST_UNMATCHED
                                                               : TEST_REFUSED;
  test_run->stack.failed = true;
  test_run->failed_rule = runtime ? runtime->context->diagnostics.failed_rule : nullptr;
  test_run->failed_line = runtime ? runtime->context->diagnostics.failed_line : 0;
}

LLVMModuleRef parse_test_source(TestSuite *suite, const Source *source) {
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange(source->text, strlen(source->text), "witness", true);
  LLVMModuleRef module = nullptr;
  char *message = nullptr;
  bool failed = LLVMParseIRInContext2(suite->context, buffer, &module, &message);
  LLVMDisposeMessage(message);
  LLVMDisposeMemoryBuffer(buffer);
  return failed ? nullptr : module;
}

static LLVMValueRef get_instruction_at(LLVMValueRef function, unsigned position) {
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block))
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
      if (!position--)
        return at;
  return nullptr;
}

static void verify_output(TestSuite *suite, TestRun *test_run) {
  char *problems = nullptr;
  if (LLVMVerifyModule(test_run->test_case.after, LLVMReturnStatusAction, &problems) &&
      asprintf(&test_run->message, "the rules made invalid IR: %.*s", (int)strcspn(problems, "\n"),
               problems) >= 0) {
    test_run->test_case.outcome = TEST_FAULT;
    test_run->reason = strdup(test_run->message);
    test_run->failed_rule =
        test_run->first ? &suite->tables->rules[test_run->first->rule] : nullptr;
    test_run->failed_line = test_run->failed_rule ? test_run->failed_rule->line : 0;
  }
  LLVMDisposeMessage(problems);
}

bool run_test(TestSuite *suite, const TargetConfiguration *configuration, const Source *source,
              uint32_t site, TestRun *test_run) {
  LLVMModuleRef module = parse_test_source(suite, source);
  if (!module)
    return false;
  if (LLVMVerifyModule(module, LLVMReturnStatusAction, nullptr)) {
    LLVMDisposeModule(module);
    return false;
  }
  *test_run = (TestRun){.test_case = {source->text, source->instruction, configuration->options,
                                      .after = module, .hits = suite->hits,
                                      .big_endian = configuration->big_endian}};
  LLVMValueRef function = LLVMGetNamedFunction(module, TEST_FUNCTION);
  RunObserver observer = {test_run, nullptr, get_instruction_at(function, source->position), site};
  memset(suite->hits, 0, suite->tables->sites_count * sizeof *suite->hits);
  RunOptions run = {.report = observe_diagnostic,
                    .data = &observer,
                    .counters = suite->hits,
                    .observe = observe_event,
                    .observer = &observer,
                    .assumes_no_undef = suite->options.assumes_no_undef};
  if (engine_apply(&configuration->target, module, &run).changed && !test_run->message)
    verify_output(suite, test_run);
  test_run->test_case.message = test_run->message;
  return true;
}

void free_test_run(TestRun *test_run) {
  if (test_run->test_case.before)
    LLVMDisposeModule(test_run->test_case.before);
  LLVMDisposeModule(test_run->test_case.after);
  free(test_run->message);
  free(test_run->reason);
}
