/* Each promise of lathe.h. It runs among the files of api.test. */
#include "client.h"

static bool shows(LLVMModuleRef module, const char *function, const char *part) {
  char *text = LLVMPrintValueToString(LLVMGetNamedFunction(module, function));
  bool found = strstr(text, part);
  LLVMDisposeMessage(text);
  return found;
}

static void by_name(LLVMContextRef context) {
  LatheTarget *target = load("scalarize;load-store");
  EXPECT(equal(lathe_name(target), "scalarize") && !lathe_is_whole(target));
  LLVMModuleRef module = read_module(context, "in.ll");
  bool changed = false;
  EXPECT(lathe_apply(target, module, &changed, NULL, NULL) == LATHE_OK && changed);
  EXPECT(is_valid(module) && shows(module, "first", "load i32") && !shows(module, "second", "<2"));
  EXPECT(lathe_apply(target, module, &changed, NULL, NULL) == LATHE_OK && !changed);
  lathe_dispose(target);
}

/* Two targets of one name do not share options. */
static void options(LLVMContextRef context) {
  LatheTarget *with = load("scalarize;load-store"), *without = load("scalarize");
  LLVMModuleRef module = read_module(context, "in.ll");
  EXPECT(lathe_apply(without, module, NULL, NULL, NULL) == LATHE_OK);
  EXPECT(shows(module, "first", "load <2 x i32>"));
  lathe_dispose(without);
  EXPECT(lathe_apply(with, module, NULL, NULL, NULL) == LATHE_OK);
  EXPECT(!shows(module, "first", "load <2 x i32>"));
  lathe_dispose(with);
}

static void expect_doubling(LatheTarget *target, LLVMContextRef context) {
  LLVMModuleRef module = read_module(context, "in.ll");
  EXPECT(equal(lathe_name(target), "mine"));
  EXPECT(lathe_apply(target, module, NULL, NULL, NULL) == LATHE_OK);
  EXPECT(shows(module, "twice", "shl i32 %x, 1"));
  lathe_dispose(target);
}

static void by_path(LLVMContextRef context) {
  LatheTarget *target;
  Heard heard = {0};
  EXPECT(lathe_load(&target, "mine.rules", NULL, hear, &heard) == LATHE_FAILED && !target);
  EXPECT(strstr(heard.message, "cannot find 'double.rules'"));
  const char *folders[] = {"nowhere", "shared", NULL};
  EXPECT(lathe_load(&target, "mine.rules", folders, NULL, NULL) == LATHE_OK);
  expect_doubling(target, context);
}

/* The text has no terminator and is gone before the target is used. */
static void by_text(LLVMContextRef context) {
  char text[] = "import \"double.rules\"\npass mine {}?", spec[] = "shared/virtual.rules";
  LatheTarget *target;
  EXPECT(lathe_load_text(&target, spec, text, strlen(text) - 1, NULL, NULL, NULL) == LATHE_OK);
  explicit_bzero(text, sizeof text);
  explicit_bzero(spec, sizeof spec);
  expect_doubling(target, context);

  /* Empty text is not a request for the built-in target. */
  LatheStatus status = lathe_load_text(&target, "scalar32", NULL, 0, NULL, NULL, NULL);
  EXPECT(status != LATHE_OK || !lathe_is_whole(target));
  lathe_dispose(target);
}

static void expect_no_target(const char *spec, LatheStatus status, const char *part) {
  Heard heard = {0};
  LatheTarget *target = (LatheTarget *)&heard;
  EXPECT(lathe_load(&target, spec, NULL, hear, &heard) == status && !target);
  EXPECT(heard.count > 0 && strstr(heard.message, part) && strstr(heard.message, heard.text));
  EXPECT(!heard.function && !heard.instruction && heard.message[strlen(heard.message) - 1] != '\n');
  EXPECT(lathe_load(&target, spec, NULL, NULL, NULL) == status && !target);
}

static void bad_specs(void) {
  expect_no_target("", LATHE_BAD_SPEC, "unknown target");
  expect_no_target("scalarise", LATHE_BAD_SPEC, "did you mean 'scalarize'");
  expect_no_target("scalarize;load-stor", LATHE_BAD_SPEC, "did you mean 'load-store'");
  expect_no_target("scalarize;min-bits=many", LATHE_BAD_SPEC, "needs a number");
  expect_no_target("invalid.rules;fast", LATHE_BAD_SPEC, "no option 'fast'");
  expect_no_target("missing.rules", LATHE_FAILED, "No such file");
  expect_no_target("broken.rules", LATHE_FAILED, "broken.rules:2:");
}

static void one_function(LLVMContextRef context) {
  LatheTarget *pass = load("scalarize"), *whole = load("scalar32");
  LLVMModuleRef module = read_module(context, "in.ll");
  LLVMValueRef first = LLVMGetNamedFunction(module, "first");
  Heard heard = {0};
  bool changed = true;
  EXPECT(lathe_apply_function(whole, first, &changed, hear, &heard) == LATHE_BAD_SPEC);
  EXPECT(!changed && heard.count == 1 && shows(module, "first", "add <2 x i32>"));
  EXPECT(lathe_apply_function(pass, first, &changed, NULL, NULL) == LATHE_OK && changed);
  EXPECT(shows(module, "first", "add i32") && shows(module, "second", "mul <2 x i32>"));
  LLVMValueRef declared = LLVMGetNamedFunction(module, "declared");
  EXPECT(lathe_apply_function(pass, declared, &changed, NULL, NULL) == LATHE_OK && !changed);
  EXPECT(is_valid(module));
  lathe_dispose(pass);
  lathe_dispose(whole);
}

static void verifying(LLVMContextRef context) {
  LatheTarget *target = load("scalar32");
  LLVMModuleRef module = read_module(context, "in.ll");
  Heard before = {0}, after = {0};
  EXPECT(lathe_is_whole(target));
  EXPECT(lathe_verify(target, module, NULL, NULL) == LATHE_FAILED);
  EXPECT(lathe_verify(target, module, hear, &before) == LATHE_FAILED && before.count > 1);
  EXPECT(shows(module, "first", "add <2 x i32>"));
  EXPECT(lathe_apply(target, module, NULL, hear, &after) == LATHE_OK);
  EXPECT(lathe_verify(target, module, hear, &after) == LATHE_OK && after.count == 0);
  lathe_dispose(target);
}

static void refusal(LLVMContextRef context) {
  LatheTarget *target = load("picky.rules");
  LLVMModuleRef module = read_module(context, "refused.ll");
  Heard heard = {0};
  EXPECT(lathe_apply(target, module, NULL, hear, &heard) == LATHE_FAILED && heard.count == 1);
  EXPECT(equal(heard.file, "kernel.c") && heard.line == 7 && heard.column == 3);
  EXPECT(strstr(heard.message, "kernel.c:7:3: error: ") == heard.message);
  EXPECT(strstr(heard.text, "no dividing here") && !strstr(heard.text, "error:"));
  EXPECT(heard.function && heard.instruction && is_valid(module));
  EXPECT(lathe_apply(target, module, NULL, NULL, NULL) == LATHE_FAILED && is_valid(module));
  EXPECT(lathe_apply(target, read_module(context, "in.ll"), NULL, NULL, NULL) == LATHE_OK);
  lathe_dispose(target);
}

/* Rules that loop, or that make what LLVM rejects, end in a status too. */
static void expect_failure(LLVMContextRef context, const char *spec, const char *part) {
  LatheTarget *target = load(spec);
  LLVMModuleRef module = read_module(context, "in.ll");
  Heard heard = {0};
  EXPECT(lathe_apply(target, module, NULL, hear, &heard) == LATHE_FAILED);
  EXPECT(strstr(heard.text, part));
  EXPECT(is_valid(module) || strstr(heard.text, "made invalid IR"));
  lathe_dispose(target);
}

/* A clone shares its named struct types with the original. */
static void test_clone_keeps_struct_names(LLVMContextRef context) {
  LatheTarget *target = load("scalar64");
  LLVMModuleRef original = read_module(context, "struct.ll");
  char *before = LLVMPrintModuleToString(original);
  bool changed;
  EXPECT(lathe_apply(target, LLVMCloneModule(original), &changed, NULL, NULL) == LATHE_OK);
  char *after = LLVMPrintModuleToString(original);
  EXPECT(changed && equal(before, after));
  LLVMDisposeMessage(before);
  LLVMDisposeMessage(after);
  lathe_dispose(target);
}

int main(void) {
  EXPECT(equal(lathe_version(), LATHE_VERSION));
  LLVMContextRef context = LLVMContextCreate();
  by_name(context);
  options(context);
  by_path(context);
  by_text(context);
  bad_specs();
  one_function(context);
  verifying(context);
  refusal(context);
  test_clone_keeps_struct_names(context);
  expect_failure(context, "looping.rules", "looping.rules:");
  expect_failure(context, "invalid.rules", "bswap");
  lathe_dispose(NULL);
  LLVMContextDispose(context);
  return 0;
}
