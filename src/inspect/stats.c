/* `apply --stats`: how often each rule fired on each opcode. */
#include <inttypes.h>
#include <stdlib.h>

#include "src/inspect/inspect.h"
#include "src/inspect/print.h"

enum { RULE_COLUMN = 34 };

typedef struct {
  uint64_t count;
  const RuleCandidate *entry;
} RuleCount;

static uint64_t count_instructions(LLVMModuleRef module) {
  uint64_t count = 0;
  for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(f); b; b = LLVMGetNextBasicBlock(b))
      for (LLVMValueRef at = LLVMGetFirstInstruction(b); at; at = LLVMGetNextInstruction(at))
        count++;
  return count;
}

Stats begin_stats(RunOptions *run, const Tables *tables, LLVMModuleRef module) {
  run->counters = allocate_zeroed(tables->sites_count, sizeof *run->counters);
  return (Stats){count_instructions(module)};
}

static int compare_counts(const void *left, const void *right) {
  const RuleCount *a = left;
  const RuleCount *b = right;
  if (a->count != b->count)
    return a->count > b->count ? -1 : 1;
  return (a->entry->site > b->entry->site) - (a->entry->site < b->entry->site);
}

void finish_stats(Stats stats, RunOptions *run, const Tables *tables, LLVMModuleRef module,
                  FILE *out) {
  VECTOR(RuleCount) rule_counts = {0};
  uint64_t fired = 0;
  uint64_t rewrites = 0;
  for (uint32_t i = 0; i < tables->entries_count; i++) {
    const RuleCandidate *candidate = &tables->entries[i];
    uint64_t count = candidate->kinds == KIND_FORBID ? 0 : run->counters[candidate->site];
    run->counters[candidate->site] = 0; /* a commutative rule has several entries */
    *(candidate->kinds & (KIND_COMBINE | KIND_SHRINK) ? &rewrites : &fired) += count;
    if (count)
      APPEND(rule_counts, ((RuleCount){count, candidate}));
  }
  fprintf(out,
          "%9" PRIu64 " instructions before\n%9" PRIu64 " instructions after\n"
          "%9" PRIu64 " rules fired to legalize or fold\n%9" PRIu64 " combine rewrites\n",
          stats.instructions, count_instructions(module), fired, rewrites);
  if (rule_counts.count) {
    qsort(rule_counts.items, rule_counts.count, sizeof *rule_counts.items, compare_counts);
    fputc('\n', out);
  }
  for (size_t i = 0; i < rule_counts.count; i++) {
    const RuleCandidate *candidate = rule_counts.items[i].entry;
    int length = fprintf(out, "%9" PRIu64 " ", rule_counts.items[i].count);
    length += print_opcode(out, tables, tables->sites[candidate->site].op);
    print_padding(out, length, RULE_COLUMN);
    print_rule(out, tables, &tables->rules[candidate->rule]);
    fputc('\n', out);
  }
  free(rule_counts.items);
  free(run->counters);
}
