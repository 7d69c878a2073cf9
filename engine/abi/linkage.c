#include "engine/abi/linkage.h"

#include "engine/abi/variadic.h"
#include "engine/llvm/escape.h"
#include "engine/llvm/opcode.h"

#define ADVICE                                                                                     \
  "; use the option 'keep-external' to keep its type, or 'keep-symbols' if all the code is "       \
  "legalized"

typedef struct {
  CallLowering *lowering;
  EscapeAnalysis *analysis; /* computed on first use, which most modules never reach */
} LinkageChecker;

static const EscapeAnalysis *get_analysis(LinkageChecker *checker) {
  if (!checker->analysis)
    checker->analysis = analyze_escapes(checker->lowering->context->module);
  return checker->analysis;
}

static void report_unprotected(ModuleContext *context, LLVMValueRef where, const char *reason) {
  report_unsupported(context, "%s" ADVICE, reason);
  flush_failure(context, where);
}

static void check_symbol(LinkageChecker *checker, LLVMValueRef symbol) {
  if (llvm_is_interposable(symbol))
    report_unprotected(checker->lowering->context, symbol,
                       "its type changes and it is weak, so a definition that was not legalized "
                       "would be ignored");
  else if (LLVMIsAFunction(symbol) && is_address_taken(symbol) &&
           may_escape(get_analysis(checker), symbol))
    report_unprotected(checker->lowering->context, symbol,
                       "its type changes and its address may reach code outside the module");
}

static void check_call(LinkageChecker *checker, LLVMValueRef call) {
  CallLowering *lowering = checker->lowering;
  LLVMValueRef callee = LLVMGetCalledValue(call);
  bool is_direct = LLVMIsAFunction(callee);
  if (is_direct && (!llvm_is_interposable(callee) ||
                    LLVMGlobalGetValueType(callee) == LLVMGetCalledFunctionType(call)))
    return;
  const Signature *signature = get_call_signature(lowering->abi, call);
  if (!signature || !signature->changed || signature->unsupported_type)
    return;
  if (is_direct)
    report_unprotected(lowering->context, call, "the type of this call of a weak function changes");
  else if (may_call_external_code(get_analysis(checker), call))
    report_unprotected(lowering->context, call,
                       "the type of this indirect call changes and it may reach code outside the "
                       "module");
}

void check_linkage(CallLowering *lowering) {
  ModuleContext *context = lowering->context;
  Abi *abi = lowering->abi;
  if (context->target->keep_symbols || context->target->keep_external ||
      !context->platform->links_system_libraries)
    return;
  LinkageChecker checker = {lowering, nullptr};
  for (LLVMValueRef function = LLVMGetFirstFunction(context->module); function;
       function = LLVMGetNextFunction(function)) {
    const Signature *signature = get_function_signature(abi, function);
    if (signature && !signature->is_kernel && !signature->unsupported_type &&
        (signature->changed || has_split_variadic_arguments(abi, function)))
      check_symbol(&checker, function);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
        if (is_call(LLVMGetInstructionOpcode(at)))
          check_call(&checker, at);
  }
  for (size_t i = 0; i < abi->aliases.count; i++)
    check_symbol(&checker, abi->aliases.items[i]);
  free_escape_analysis(checker.analysis);
}
