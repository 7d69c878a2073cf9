/* Rules that compile leave valid IR, whether they succeed or fail, and a target that succeeds
 * leaves legal IR. The input is module.ll, in the current directory. */
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>

#include "harness.h"
#include "src/lathe.h"

static LLVMModuleRef read_module(LLVMContextRef context) {
  LLVMMemoryBufferRef buffer;
  LLVMModuleRef module = NULL;
  char *problem = NULL;
  bool failed = LLVMCreateMemoryBufferWithContentsOfFile("module.ll", &buffer, &problem) ||
                LLVMParseIRInContext2(context, buffer, &module, &problem);
  require(!failed, problem);
  LLVMDisposeMemoryBuffer(buffer);
  return module;
}

static void fail(void *data, const LatheDiagnostic *diagnostic) {
  (void)data;
  require(false, diagnostic->message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  LatheTarget *target;
  if (names_a_path(data, size) ||
      lathe_load_text(&target, "fuzz.rules", (const char *)data, size, NULL, NULL, NULL))
    return -1;
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = read_module(context);
  LatheStatus status = lathe_apply(target, module, NULL, NULL, NULL);
  require(!LLVMVerifyModule(module, LLVMPrintMessageAction, NULL), "the output is not valid IR");
  if (status == LATHE_OK && lathe_is_whole(target))
    lathe_verify(target, module, fail, NULL);
  LLVMDisposeModule(module);
  LLVMContextDispose(context);
  lathe_dispose(target);
  return 0;
}
