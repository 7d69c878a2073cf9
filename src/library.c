/* Runs a loaded target. */
#include "src/library.h"

#include <llvm-c/Analysis.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/engine.h"

const char *lathe_version(void) { return LATHE_VERSION; }
const char *lathe_name(const LatheTarget *target) { return target->bound.tables->name; }
bool lathe_is_whole(const LatheTarget *target) {
  return target->bound.tables->settings.is_module_target;
}

static void forward(void *data, const Diagnostic *from) {
  const Reporter *to = data;
  char *message;
  int length = !from->file ? asprintf(&message, "error: %s", from->text)
               : from->column
                   ? asprintf(&message, "%s:%u:%u: error: %s", from->file, from->line, from->column,
                              from->text)
                   : asprintf(&message, "%s:%u: error: %s", from->file, from->line, from->text);
  if (to->report)
    to->report(to->data,
               &(LatheDiagnostic){length < 0 ? from->text : message, from->text, from->function,
                                  from->instruction, from->file, from->line, from->column});
  if (length >= 0)
    free(message);
}

void report_error(const Reporter *to, const char *format, ...) {
  char text[4096];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  forward((void *)to, &(Diagnostic){.text = text});
}

/* The engine checks each operation's types, but a rule can still violate another IR invariant. */
static bool output_is_valid(const LatheTarget *target, LLVMModuleRef module, LLVMValueRef function,
                            const Reporter *to) {
  if (function && !LLVMVerifyFunction(function, LLVMReturnStatusAction))
    return true;
  char *problems = nullptr;
  bool broken = LLVMVerifyModule(module, LLVMReturnStatusAction, &problems);
  if (broken)
    report_error(to, "the rules of '%s' made invalid IR: %.*s", lathe_name(target),
                 (int)strlen(problems) - 1, problems);
  LLVMDisposeMessage(problems);
  return !broken;
}

LatheStatus target_apply(const LatheTarget *target, LLVMModuleRef module, LLVMValueRef function,
                         RunOptions run, bool *changed, const Reporter *to) {
  run.report = forward;
  run.data = (void *)to;
  if (changed)
    *changed = false;
  if (function && lathe_is_whole(target)) {
    report_error(to, "'%s' is a module target: it needs the module, not one function",
                 lathe_name(target));
    return LATHE_BAD_SPEC;
  }
  bool records = target->coverage && !run.counters;
  if (records)
    run.counters = calloc(target->bound.tables->sites_count + 1, sizeof *run.counters);
  RunResult outcome = function ? engine_apply_function(&target->bound, function, &run)
                               : engine_apply(&target->bound, module, &run);
  if (changed)
    *changed = outcome.changed;
  if (records) {
    outcome.errors += !record_coverage(target, run.counters, to);
    free(run.counters);
  }
  bool valid = target->trusted || !outcome.changed || output_is_valid(target, module, function, to);
  return valid && !outcome.errors ? LATHE_OK : LATHE_FAILED;
}

LatheStatus lathe_apply(const LatheTarget *target, LLVMModuleRef module, bool *changed,
                        LatheReport report, void *data) {
  return target_apply(target, module, nullptr, (RunOptions){0}, changed, &(Reporter){report, data});
}

LatheStatus lathe_apply_function(const LatheTarget *target, LLVMValueRef function, bool *changed,
                                 LatheReport report, void *data) {
  return target_apply(target, LLVMGetGlobalParent(function), function, (RunOptions){0}, changed,
                      &(Reporter){report, data});
}

LatheStatus lathe_verify(const LatheTarget *target, LLVMModuleRef module, LatheReport report,
                         void *data) {
  RunOptions run = {.report = forward, .data = &(Reporter){report, data}};
  return engine_verify(&target->bound, module, &run).errors ? LATHE_FAILED : LATHE_OK;
}
