#include "engine/pass/combine.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine/commit/dce.h"
#include "engine/commit/liveness.h"
#include "engine/commit/materialize.h"
#include "engine/commit/undef.h"
#include "engine/ir/operation.h"
#include "engine/llvm/cfg.h"
#include "engine/rewrite/match.h"
#include "engine/rewrite/rule.h"

enum { RECENT = 32, MAX_ROUNDS = 256 };

typedef struct {
  Runtime *runtime;
  LLVMValueRef function;
  ValueVector stack;
  BlockVector blocks;
  Map unreachable;
  size_t instructions, rewrites;
  const Rule *recent[RECENT];
} Combiner;

static bool has_rules(ModuleContext *context, LLVMValueRef instruction) {
  return get_operation(context,
                       get_opcode(context, instruction, LLVMGetInstructionOpcode(instruction)))
      ->matchers[PHASE_COMBINE];
}

/* A new instruction may lie where an erased one did. */
static void push_instruction(Combiner *combiner, LLVMValueRef instruction) {
  Runtime *runtime = combiner->runtime;
  if (map_get(&runtime->materializer->erased_set, instruction))
    map_put(&runtime->materializer->erased_set, instruction, nullptr);
  if (has_rules(runtime->context, instruction) &&
      !map_get(&combiner->unreachable, LLVMGetInstructionParent(instruction)))
    APPEND(combiner->stack, instruction);
}

/* Instructions count most; on a tie, fewer inserts are better. */
static int64_t get_cost(unsigned op) { return (INT64_C(1) << 32) + (op == OP_INSERTELEMENT); }

static bool are_all_users_dead(Graph *graph, const Node *node) {
  for (LLVMUseRef use = LLVMGetFirstUse(node->ref); use; use = LLVMGetNextUse(use)) {
    const Node *user = map_get(&graph->values, LLVMGetUser(use));
    if (!user || !(user->state & NODE_WILL_BE_DEAD))
      return false;
  }
  return true;
}

/* Whether the live nodes cost less than the instructions that become dead. */
static bool is_profitable(Materializer *materializer) {
  Graph *graph = materializer->graph;
  int64_t gain = 0;
  for (size_t i = 0; i < graph->nodes.count; i++)
    if (graph->nodes.items[i]->state & NODE_IS_LIVE)
      gain -= get_cost(graph->nodes.items[i]->op);
  graph->root->state |= NODE_WILL_BE_DEAD;
  APPEND(materializer->worklist, graph->root);
  while (materializer->worklist.count && gain <= 0) {
    Node *dying = materializer->worklist.items[--materializer->worklist.count];
    gain += get_cost(get_node_opcode(graph, dying));
    for (uint32_t i = 0; dying->op && i < import_operands(graph, dying)->count; i++) {
      Node *operand = dying->args[i];
      if (operand->kind == NODE_EXTERNAL &&
          !(operand->state & (NODE_IS_LIVE | NODE_WILL_BE_DEAD)) &&
          LLVMIsAInstruction(operand->ref) && llvm_is_removable(operand->ref) &&
          are_all_users_dead(graph, operand)) {
        operand->state |= NODE_WILL_BE_DEAD;
        APPEND(materializer->worklist, operand);
      }
    }
  }
  materializer->worklist.count = 0;
  return gain > 0;
}

static void clear_liveness(Runtime *runtime) {
  Graph *graph = runtime->graph;
  for (size_t i = 0; i < graph->nodes.count; i++)
    graph->nodes.items[i]->state &= (uint16_t)~NODE_IS_LIVE;
  for (size_t i = 0; i < graph->externals.count; i++)
    graph->externals.items[i]->state &= (uint16_t)~(NODE_IS_LIVE | NODE_WILL_BE_DEAD);
  graph->roots.count = runtime->erased.count = 0;
}

/* Returns the root's replacement, with liveness computed, or nullptr if the rule does not apply. */
static Node *try_combine(Runtime *runtime, const RuleCandidate *candidate) {
  ModuleContext *context = runtime->context;
  Graph *graph = runtime->graph;
  Node *result = try_rule(runtime, graph->root, candidate);
  result = result ? get_merged_value(graph, result) : nullptr;
  if (!result || result == graph->root)
    return nullptr;
  mark_live(result);
  compute_liveness(runtime->materializer);
  if (candidate->kinds == KIND_SHRINK)
    return !(graph->root->state & NODE_IS_LIVE) && is_profitable(runtime->materializer) ? result
                                                                                        : nullptr;
  if (!(graph->root->state & NODE_IS_LIVE))
    return result;
  report_rule_error(context, "the result uses the value that it replaces");
  set_failure_location(context, &context->tables->rules[candidate->rule],
                       context->tables->rules[candidate->rule].line);
  return nullptr;
}

static void commit_rewrite(Combiner *combiner, Node *result) {
  Runtime *runtime = combiner->runtime;
  Graph *graph = runtime->graph;
  Materializer *materializer = runtime->materializer;
  LLVMValueRef root = graph->root->ref;
  materialize_graph(materializer);
  for (LLVMUseRef use = LLVMGetFirstUse(root); use; use = LLVMGetNextUse(use))
    push_instruction(combiner, LLVMGetUser(use));
  for (size_t i = graph->nodes.count; i-- > 0;) {
    const Node *node = graph->nodes.items[i];
    if (node->ref && LLVMIsAInstruction(node->ref))
      push_instruction(combiner, node->ref);
  }
  for (size_t i = 0; i < graph->externals.count; i++)
    if (result->ref == root && graph->externals.items[i] != graph->root)
      APPEND(materializer->dead, graph->externals.items[i]->ref);
  if (result->ref != root) {
    if (result->kind >= NODE_OPERATION && LLVMIsAInstruction(result->ref))
      move_name(root, result->ref);
    if (graph->root->type->kind != TYPE_VOID)
      LLVMReplaceAllUsesWith(root, result->ref);
    erase_instruction(materializer, root);
  }
  for (size_t i = 0; i < runtime->erased.count; i++)
    if (!map_get(&materializer->erased_set, runtime->erased.items[i]->ref))
      erase_instruction(materializer, runtime->erased.items[i]->ref);
  runtime->erased.count = 0;
  erase_dead_instructions(materializer);
  runtime->context->result.changed = true;
}

static void combine_instruction(Combiner *combiner, LLVMValueRef instruction) {
  Runtime *runtime = combiner->runtime;
  ModuleContext *context = runtime->context;
  Graph *graph = runtime->graph;
  Materializer *materializer = runtime->materializer;
  if (context->run->remaining_rewrites && !*context->run->remaining_rewrites)
    return;
  if (!LLVMGetFirstUse(instruction) && llvm_is_removable(instruction)) {
    erase_instruction(materializer, instruction);
    erase_dead_instructions(materializer);
    context->result.changed = true;
    return;
  }
  begin_function(runtime->lowering, combiner->function);
  InsertPoint *insert_point = LLVMIsAPHINode(instruction)
                                  ? get_insert_point_after(graph, instruction)
                                  : create_insert_point(graph, instruction, ++graph->scopes);
  LLVMValueRef next = LLVMGetNextInstruction(instruction);
  if (!insert_point || (next && LLVMIsAReturnInst(next) && is_musttail(instruction)))
    return;
  begin_instruction(graph, insert_point);
  graph->root = context->constants.void_node; /* importing depends on whether there is a root */
  graph->root = import_operands(graph, import_value(graph, instruction));
  bool is_load_or_store = graph->root->op == OP_LOAD || graph->root->op == OP_STORE;
  if (graph->root->state &
      (NODE_HAS_BUNDLES | (is_load_or_store ? NODE_IS_VOLATILE | NODE_IS_ATOMIC : 0)))
    return;
  Candidates candidates;
  find_candidates(graph, graph->root, PHASE_COMBINE, &candidates);
  for (const RuleCandidate *candidate;
       !context->diagnostics.stopped &&
       (candidate = pop_candidate(&candidates, KIND_COMBINE | KIND_SHRINK));) {
    Expansion expansion = begin_expansion(graph, graph->root);
    Node *result = try_combine(runtime, candidate);
    if (result) {
      end_expansion(graph, expansion, graph->root, result);
      graph->insert_point = insert_point;
      freeze_repeated_operands(materializer);
      count_coverage_point(context, candidate->site);
      notify_observer(runtime, EVENT_COMBINED, graph->root, candidate, result);
      if (context->run->remaining_rewrites)
        --*context->run->remaining_rewrites;
      combiner->recent[combiner->rewrites++ % RECENT] = &context->tables->rules[candidate->rule];
      commit_rewrite(combiner, result);
      return;
    }
    context->diagnostics.stopped |= context->diagnostics.failure == FAILURE_ERROR;
    if (has_failed(context))
      flush_failure(context, instruction);
    clear_liveness(runtime);
  }
  notify_observer(runtime, EVENT_UNCOMBINED, graph->root, nullptr, nullptr);
}

static void report_loop(Combiner *combiner) {
  Runtime *runtime = combiner->runtime;
  ModuleContext *context = runtime->context;
  char names[sizeof context->diagnostics.reason] = "";
  size_t length = 0;
  for (size_t i = 0; i < RECENT && combiner->recent[i] && length < sizeof names; i++) {
    const Rule *rule = combiner->recent[i];
    size_t first = 0;
    while (combiner->recent[first] != rule)
      first++;
    if (first == i)
      length +=
          (size_t)snprintf(names + length, sizeof names - length, "%s'%s' (%s:%u)", i ? ", " : "",
                           rule->name, context->tables->files[rule->file].path, rule->line);
  }
  report_rule_error(context, "combine rules loop without end: %s", names);
  context->diagnostics.stopped = true;
  flush_failure(context, combiner->function);
}

/* Stacks the instructions that have rules so that they come off in program order. */
static void start_round(Combiner *combiner) {
  Runtime *runtime = combiner->runtime;
  size_t reachable = order_blocks(combiner->function, &combiner->blocks);
  map_clear(&runtime->materializer->erased_set);
  map_clear(&combiner->unreachable);
  for (size_t i = reachable; i < combiner->blocks.count; i++)
    map_put(&combiner->unreachable, combiner->blocks.items[i], runtime);
  size_t count = 0;
  for (size_t i = reachable; i-- > 0;)
    for (LLVMValueRef at = LLVMGetLastInstruction(combiner->blocks.items[i]); at;
         at = LLVMGetPreviousInstruction(at), count++)
      if (has_rules(runtime->context, at))
        APPEND(combiner->stack, at);
  combiner->instructions = combiner->instructions ? combiner->instructions : count;
}

/* Returns false if the rules loop. */
static bool run_round(Combiner *combiner) {
  start_round(combiner);
  size_t low_water = combiner->stack.count;
  size_t last_progress = combiner->rewrites;
  while (combiner->stack.count && !combiner->runtime->context->diagnostics.stopped) {
    LLVMValueRef instruction = combiner->stack.items[--combiner->stack.count];
    if (combiner->stack.count < low_water) {
      low_water = combiner->stack.count;
      last_progress = combiner->rewrites;
    }
    if (!map_get(&combiner->runtime->materializer->erased_set, instruction))
      combine_instruction(combiner, instruction);
    if (combiner->rewrites - last_progress > 10000 + 4 * combiner->instructions ||
        combiner->rewrites > 100000 + 100 * combiner->instructions)
      return false;
  }
  return true;
}

void combine_function(Runtime *runtime, LLVMValueRef function) {
  Combiner combiner = {.runtime = runtime, .function = function};
  bool reports_unsupported = runtime->context->diagnostics.reports_unsupported;
  runtime->context->diagnostics.reports_unsupported = false;
  for (size_t rounds = 0, before = SIZE_MAX;
       before != combiner.rewrites && !runtime->context->diagnostics.stopped; rounds++) {
    before = combiner.rewrites;
    if (rounds == MAX_ROUNDS || !run_round(&combiner))
      report_loop(&combiner);
  }
  runtime->context->diagnostics.reports_unsupported = reports_unsupported;
  runtime->graph->root = nullptr;
  free(combiner.blocks.items);
  map_clear(&runtime->materializer->erased_set);
  map_free(&combiner.unreachable);
  free(combiner.stack.items);
}
