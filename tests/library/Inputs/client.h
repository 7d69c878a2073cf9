/* What the library's test programs share. They use only what is installed. */
#include <lathe.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition)                                                                          \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      fprintf(stderr, "%s:%d: expected %s\n", __FILE__, __LINE__, #condition);                     \
      exit(1);                                                                                     \
    }                                                                                              \
  } while (0)

/* The diagnostics so far, and a copy of the last. */
typedef struct {
  int count;
  char message[1024], text[1024], file[64];
  LLVMValueRef function, instruction;
  unsigned line, column;
} Heard;

static inline void hear(void *data, const LatheDiagnostic *diagnostic) {
  Heard *heard = data;
  heard->count++;
  snprintf(heard->message, sizeof heard->message, "%s", diagnostic->message);
  snprintf(heard->text, sizeof heard->text, "%s", diagnostic->text);
  snprintf(heard->file, sizeof heard->file, "%s", diagnostic->file ? diagnostic->file : "");
  heard->function = diagnostic->function;
  heard->instruction = diagnostic->instruction;
  heard->line = diagnostic->line;
  heard->column = diagnostic->column;
}

static inline bool equal(const char *a, const char *b) { return strcmp(a, b) == 0; }

static inline bool is_valid(LLVMModuleRef module) {
  return !LLVMVerifyModule(module, LLVMReturnStatusAction, NULL);
}

/* Disposing of the context frees the module. */
static inline LLVMModuleRef read_module(LLVMContextRef context, const char *path) {
  LLVMMemoryBufferRef buffer;
  LLVMModuleRef module;
  char *problem;
  EXPECT(!LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &problem));
  EXPECT(!LLVMParseIRInContext2(context, buffer, &module, &problem));
  LLVMDisposeMemoryBuffer(buffer);
  EXPECT(is_valid(module));
  return module;
}

static inline LatheTarget *load(const char *spec) {
  LatheTarget *target;
  EXPECT(lathe_load(&target, spec, NULL, NULL, NULL) == LATHE_OK);
  return target;
}
