#include "engine/ir/diagnostic.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_SHOWN = 400 };

bool report_fuel_exhausted(ModuleContext *context) {
  return report_limit_exceeded(context,
                               "step limit (8388608) exceeded while rewriting one instruction");
}

__attribute__((format(printf, 3, 0))) static void
set_failure(ModuleContext *context, Failure failure, const char *format, va_list arguments) {
  if (has_failed(context))
    return;
  context->diagnostics.failure = failure;
  vsnprintf(context->diagnostics.reason, sizeof context->diagnostics.reason, format, arguments);
}

void *report_unsupported(ModuleContext *context, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  set_failure(context, FAILURE_UNSUPPORTED, format, arguments);
  va_end(arguments);
  return nullptr;
}

void *report_rule_error(ModuleContext *context, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  set_failure(context, FAILURE_ERROR, format, arguments);
  va_end(arguments);
  return nullptr;
}

void *report_limit_exceeded(ModuleContext *context, const char *message) {
  context->diagnostics.stopped = true;
  return report_rule_error(context, "%s", message);
}

void set_failure_location(ModuleContext *context, const Rule *rule, uint32_t line) {
  if (!context->diagnostics.failed_rule) {
    context->diagnostics.failed_rule = rule;
    context->diagnostics.failed_line = line;
  }
}

void clear_failure(ModuleContext *context) {
  context->diagnostics.failure = FAILURE_NONE;
  context->diagnostics.failed_rule = nullptr;
}

static void write_subject(FILE *out, LLVMValueRef global) {
  size_t length;
  const char *name = LLVMGetValueName2(global, &length);
  fprintf(out, "in %s '%.*s': ", LLVMIsAFunction(global) ? "function" : "global", (int)length,
          name);
}

static void write_instruction(ModuleContext *context, FILE *out, LLVMValueRef instruction) {
  if (!context->diagnostics.printer)
    context->diagnostics.printer = llvm_create_printer(context->module);
  char *printed = llvm_print_value(context->diagnostics.printer, instruction);
  size_t length = strcspn(printed, "\n");
  fprintf(out, "\n%.*s%s", length > MAX_SHOWN ? MAX_SHOWN : (int)length, printed,
          length > MAX_SHOWN ? "..." : "");
  LLVMDisposeMessage(printed);
}

static void set_source_location(ModuleContext *context, LLVMValueRef where,
                                Diagnostic *diagnostic) {
  bool has_insert_point =
      diagnostic->instruction || diagnostic->function || LLVMIsAGlobalVariable(where);
  unsigned length = 0;
  const char *file = has_insert_point ? LLVMGetDebugLocFilename(where, &length) : nullptr;
  if (!length)
    return;
  diagnostic->file = memcpy(ZEROED(&context->scratch, char, length + 1), file, length);
  diagnostic->line = LLVMGetDebugLocLine(where);
  diagnostic->column = diagnostic->instruction ? LLVMGetDebugLocColumn(where) : 0;
}

static void send_diagnostic(ModuleContext *context, LLVMValueRef where) {
  Diagnostic diagnostic = {.instruction = LLVMIsAInstruction(where)};
  LLVMValueRef global =
      diagnostic.instruction ? LLVMGetBasicBlockParent(LLVMGetInstructionParent(where)) : where;
  diagnostic.function = LLVMIsAFunction(global);
  char *text = nullptr;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  if (out) {
    if (global) {
      set_source_location(context, where, &diagnostic);
      write_subject(out, global);
    }
    fputs(context->diagnostics.reason, out);
    if (context->diagnostics.failure == FAILURE_ERROR && context->diagnostics.failed_rule)
      fprintf(out, " (at %s:%u)",
              context->tables->files[context->diagnostics.failed_rule->file].path,
              context->diagnostics.failed_line);
    if (diagnostic.instruction)
      write_instruction(context, out, where);
    fclose(out);
  }
  diagnostic.text = text ? text : context->diagnostics.reason;
  context->run->report(context->run->data, &diagnostic);
  free(text);
  context->result.errors++;
}

void flush_failure(ModuleContext *context, LLVMValueRef where) {
  if (context->diagnostics.failure == FAILURE_ERROR || context->diagnostics.reports_unsupported)
    send_diagnostic(context, where);
  clear_failure(context);
}
