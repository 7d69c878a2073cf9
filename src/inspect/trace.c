/* `apply --trace`. An operation stands on a line with the rule that takes it. Indented below are
 * what the rule emits, with the rules that take those in turn, and last the result:
 *
 *   %r = add <2 x i24> %a, %b          ; split at rules/vectors.rules:9
 *     add i24 %a.0, %b.0               ; promote at rules/promote.rules:17
 *       %t1 = add i32 %a.0.any, %b.0.any
 *       => [%t1]
 *     ...
 *     => [[%t1], [%t2]] */
#include <inttypes.h>
#include <stdlib.h>

#include "engine/ir/operation.h"
#include "src/inspect/inspect.h"
#include "src/inspect/mismatch.h"

enum { RULE_COLUMN = 52, MAX_CONTEXT_DEPTH = 16 };

/* The trace's state for one graph. Like the names, it is kept in the graph and ends with it. */
typedef struct {
  size_t nodes, replaced; /* how many of each have been dealt with */
  const Node *forbidden;
  const Rule *forbidding;
  Abandoned *abandoned;
} Progress;

typedef struct {
  Namer namer;
  Sources sources;
  const char *only;
  LLVMValueRef function; /* the one whose heading was printed last */
  bool is_combining;
  int depth;
  Node *waiting; /* an operation whose rule has started, and may yet fit on one line with it */
  const Rule *waiting_rule;
  uint64_t rewrites;
  Map explained; /* hashes of what was said of the function's uncombined instructions */
} Trace;

static Progress *get_progress(Trace *trace) {
  Graph *body = trace->namer.runtime->graph;
  Progress *progress = map_get(&body->observer_data, trace);
  if (!progress)
    map_put(&body->observer_data, trace, progress = ZEROED(&body->arena, Progress, 1));
  return progress;
}

static int start_line(Trace *trace) {
  return fprintf(trace->namer.out, "%*s", 2 * trace->depth, "");
}
static void end_line(Trace *trace) { fputc('\n', trace->namer.out); }

static void start_comment(Trace *trace, int length) {
  print_padding(trace->namer.out, length, RULE_COLUMN);
  fputs("; ", trace->namer.out);
}

static void define_node(Trace *trace, Node *node);

static void define_operands(Trace *trace, const Node *op) {
  for (uint32_t i = 0; op->kind != NODE_PHI && op->kind != NODE_REGION && i < op->count; i++)
    define_node(trace, op->args[i]);
}

/* Prints the nodes of a value that have not been seen yet. */
static void define_node(Trace *trace, Node *node) {
  if (has_name(&trace->namer, node) || node->kind == NODE_ARGUMENT)
    return;
  if (node->kind == NODE_PARTS) {
    for (uint64_t i = 0; i < node->type->parts; i++)
      define_node(trace, node->parts[i]);
    return;
  }
  define_operands(trace, node);
  start_line(trace);
  print_definition(&trace->namer, node);
  end_line(trace);
}

/* Between instructions the engine works without rules: that is left out, but gives names. */
static void flush_pending_nodes(Trace *trace) {
  Graph *body = trace->namer.runtime->graph;
  Progress *progress = get_progress(trace);
  for (; progress->replaced < body->replaced.count; progress->replaced++) {
    Node *record = body->replaced.items[progress->replaced];
    assign_source_name(&trace->namer, record->result, record->ref);
  }
  for (; progress->nodes < body->nodes.count; progress->nodes++)
    if (trace->depth)
      define_node(trace, body->nodes.items[progress->nodes]);
}

static void start_function(Trace *trace) {
  Runtime *runtime = trace->namer.runtime;
  Graph *graph = runtime->graph;
  if (graph->function == trace->function && (graph->root != nullptr) == trace->is_combining)
    return;
  fprintf(trace->namer.out, "%s; %s ", trace->function ? "\n" : "",
          graph->root ? "Combining" : "Legalizing");
  trace->function = graph->function;
  trace->is_combining = graph->root;
  reset_names(&trace->namer);
  map_clear(&trace->explained);
  print_name(&trace->namer, trace->function);
  end_line(trace);
}

/* The operation's line, up to its comment. `result` is nullptr, or stands on the same line. */
static void start_operation(Trace *trace, Node *op, Node *result) {
  int length = start_line(trace);
  if (!trace->depth && op->source_instruction && op->type->kind != TYPE_VOID) {
    length += print_name(&trace->namer, op->source_instruction);
    length += fprintf(trace->namer.out, " = ");
  }
  length += print_operation(&trace->namer, op);
  if (result) {
    length += fprintf(trace->namer.out, " => ");
    length += print_value(&trace->namer, result);
  }
  start_comment(trace, length);
  Progress *progress = get_progress(trace);
  if (op == progress->forbidden) {
    print_rule(trace->namer.out, trace->sources.tables, progress->forbidding);
    fputs(", then ", trace->namer.out);
  }
}

static void print_waiting(Trace *trace, Node *result) {
  start_operation(trace, trace->waiting, result);
  print_rule(trace->namer.out, trace->sources.tables, trace->waiting_rule);
  end_line(trace);
}

static void print_result(Trace *trace, Node *result) {
  if (result && result->type->kind == TYPE_VOID)
    return;
  if (result)
    define_node(trace, result);
  start_line(trace);
  fputs("=> ", trace->namer.out);
  if (result)
    print_value(&trace->namer, result);
  else
    fprintf(trace->namer.out, "refused: %s", trace->namer.runtime->context->diagnostics.reason);
  end_line(trace);
}

static void print_unmatched(Trace *trace, Node *op) {
  Type *illegal_type = nullptr;
  unsigned kinds = get_rule_kinds(trace->namer.runtime->context, op, &illegal_type) | KIND_LOWER;
  define_operands(trace, op);
  start_operation(trace, op, nullptr);
  fputs("no rule applies\n", trace->namer.out);
  if (!print_mismatches(&trace->namer, &trace->sources, op, kinds, nullptr, 2 * trace->depth + 2)) {
    start_line(trace);
    fputs("  there is no ", trace->namer.out);
    print_kinds(trace->namer.out, kinds);
    fputs(" rule for this operation\n", trace->namer.out);
  }
}

static void trace_legalization(Trace *trace, Event event, Node *op, const Rule *rule,
                               Node *result) {
  if (rule && rule->kinds == KIND_FORBID) {
    get_progress(trace)->forbidden = op;
    get_progress(trace)->forbidding = rule;
    return;
  }
  if (trace->waiting && event == EVENT_FIRED && result && result->type->kind != TYPE_VOID &&
      get_progress(trace)->nodes == trace->namer.runtime->graph->nodes.count) {
    define_node(trace, result);
    /* A view of a constant says nothing. */
    if (trace->waiting_rule->kinds != KIND_VIEW || result->kind != NODE_CONSTANT)
      print_waiting(trace, result);
    trace->waiting = nullptr;
    return;
  }
  if (trace->waiting) {
    print_waiting(trace, nullptr);
    trace->waiting = nullptr;
    trace->depth++;
  }
  if (!trace->depth)
    start_function(trace);
  flush_pending_nodes(trace);
  if (!rule) {
    print_unmatched(trace, op);
  } else if (event == EVENT_FIRING) {
    define_operands(trace, op);
    trace->waiting = op;
    trace->waiting_rule = rule;
  } else {
    print_result(trace, result);
    trace->depth--;
  }
}

/* The instructions that patterns looked into. */
static void print_context(Trace *trace, const Node *op, Map *shown, int depth) {
  for (uint32_t i = 0; i < op->count && depth < MAX_CONTEXT_DEPTH; i++) {
    Node *operand = op->args[i];
    if (operand->kind != NODE_EXTERNAL || !(operand->state & NODE_HAS_OPERANDS) ||
        map_get(shown, operand))
      continue;
    map_put(shown, operand, operand);
    start_line(trace);
    fputs("where ", trace->namer.out);
    print_definition(&trace->namer, operand);
    end_line(trace);
    print_context(trace, operand, shown, depth + 1);
  }
}

static void print_combined(Trace *trace, Node *root, const Rule *rule, Node *result) {
  Runtime *runtime = trace->namer.runtime;
  Graph *graph = runtime->graph;
  start_function(trace);
  start_comment(trace, print_definition(&trace->namer, root));
  fprintf(trace->namer.out, "rewrite %" PRIu64 ": ", trace->rewrites);
  print_rule(trace->namer.out, trace->sources.tables, rule);
  end_line(trace);
  trace->depth++;
  Map shown = {0};
  print_context(trace, root, &shown, 0);
  map_free(&shown);
  for (size_t i = 0; i < graph->nodes.count; i++)
    if (graph->nodes.items[i]->state & NODE_IS_LIVE)
      define_node(trace, graph->nodes.items[i]);
  print_result(trace, result);
  trace->depth--;
  map_clear(&trace->namer.numbers);
}

/* Each round tries every instruction again, so the same words are printed only once. */
static void print_uncombined(Trace *trace, Node *root) {
  FILE *out = trace->namer.out;
  char *text = nullptr;
  size_t size = 0;
  start_function(trace);
  if ((trace->namer.out = open_memstream(&text, &size))) {
    start_comment(trace, print_definition(&trace->namer, root));
    fputs("no rule applies\n", trace->namer.out);
    print_mismatches(&trace->namer, &trace->sources, root, KIND_COMBINE | KIND_SHRINK,
                     get_progress(trace)->abandoned, 2);
    fclose(trace->namer.out);
  }
  trace->namer.out = out;
  uintptr_t hash = 0;
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ (unsigned char)text[i]) * 0x100000001b3U;
  const void *key = (const void *)(hash | 1); // NOLINT(performance-no-int-to-ptr)
  if (text && !map_get(&trace->explained, key))
    fputs(text, out);
  map_put(&trace->explained, key, trace);
  free(text);
}

/* Should the rule's result be used after all, this is never read. */
static void record_abandoned(Trace *trace, const Rule *rule, const Node *result) {
  Runtime *runtime = trace->namer.runtime;
  ModuleContext *context = runtime->context;
  Abandoned *note = NEW(&runtime->graph->arena, Abandoned, 1);
  const char *reason =
      !result ? memcpy(NEW(&runtime->graph->arena, char, sizeof context->diagnostics.reason),
                       context->diagnostics.reason, sizeof context->diagnostics.reason)
      : rule->kinds == KIND_SHRINK ? "its result saves no instruction"
                                   : "its result is the instruction itself, or uses it";
  *note = (Abandoned){get_progress(trace)->abandoned, rule, reason};
  get_progress(trace)->abandoned = note;
}

static bool is_selected(const Trace *trace, LLVMValueRef function) {
  return function &&
         (!trace->only || strcmp(LLVMGetValueName2(function, &(size_t){0}), trace->only) == 0);
}

/* A helper's graph belongs to no function yet, so the trace shows only its call. */
static void on_event(void *observer, Runtime *runtime, Event event, Node *op,
                     const RuleCandidate *candidate, Node *result) {
  Trace *trace = observer;
  const Rule *rule = candidate ? &runtime->context->tables->rules[candidate->rule] : nullptr;
  trace->namer.runtime = runtime;
  trace->rewrites += event == EVENT_COMBINED;
  if (event == EVENT_MISMATCH || runtime->context->types.rule_depth ||
      !is_selected(trace, runtime->graph->function))
    return;
  if (!runtime->graph->root)
    trace_legalization(trace, event, op, rule, result);
  else if (!rule)
    print_uncombined(trace, op);
  else if (event == EVENT_COMBINED)
    print_combined(trace, op, rule, result);
  else if (event == EVENT_FIRED && rule->kinds & (KIND_COMBINE | KIND_SHRINK))
    record_abandoned(trace, rule, result);
}

void begin_trace(RunOptions *run, const Tables *tables, const char *function, FILE *out) {
  Trace *trace = lathe_reallocate(nullptr, sizeof *trace);
  *trace = (Trace){.namer = {.out = out}, .sources = {.tables = tables}, .only = function};
  run->observe = on_event;
  run->observer = trace;
}

void finish_trace(RunOptions *run) {
  Trace *trace = run->observer;
  if (!trace->function)
    fputs("; No rule was tried.\n", trace->namer.out);
  free_sources(&trace->sources);
  map_free(&trace->namer.numbers);
  map_free(&trace->explained);
  free(trace);
}
