/* The pending error, and the diagnostics made from it. */
#ifndef LATHE_ENGINE_IR_DIAGNOSTIC_H
#define LATHE_ENGINE_IR_DIAGNOSTIC_H

#include "engine/ir/context.h"

/* Returns false. */
__attribute__((cold)) bool report_fuel_exhausted(ModuleContext *context);

/* Records that the input cannot be legalized, unless an error is pending. Returns nullptr. */
__attribute__((cold, format(printf, 2, 3))) void *report_unsupported(ModuleContext *context,
                                                                     const char *format, ...);

/* Records an error in a rule, unless an error is pending. Returns nullptr. */
__attribute__((cold, format(printf, 2, 3))) void *report_rule_error(ModuleContext *context,
                                                                    const char *format, ...);

/* Records an error that ends the run. Returns nullptr. */
__attribute__((cold)) void *report_limit_exceeded(ModuleContext *context, const char *message);

/* Keeps the first location, which is the innermost one. */
void set_failure_location(ModuleContext *context, const Rule *rule, uint32_t line);

void clear_failure(ModuleContext *context);

/* Sends the pending error about `where`, if it is one to report, and clears it. */
void flush_failure(ModuleContext *context, LLVMValueRef where);

/* Returns false, with an error, once the module's budget is exhausted. */
static inline bool consume_node_budget(ModuleContext *context, uint64_t count) {
  context->budget.node_count -= (int64_t)count;
  return context->budget.node_count >= 0 ||
         report_limit_exceeded(
             context, "the output would grow past the limit of 3145728 operations, and 256 for "
                      "each input instruction");
}

/* Returns false, with an error, once the instruction's fuel is exhausted. */
static inline bool consume_fuel(ModuleContext *context, uint64_t steps) {
  context->budget.fuel -= steps < MAX_FUEL ? (int64_t)steps : MAX_FUEL + 1;
  return context->budget.fuel >= 0 || report_fuel_exhausted(context);
}

#endif
