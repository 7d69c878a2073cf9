/* Writes a counterexample down: as text, and as a `main` that shows it. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/support/allocator.h"
#include "src/prove/query.h"

enum { MAX_SHOWN_BYTES = 64 };

static LLVMValueRef get_lane_index(LLVMTypeRef type, unsigned k) {
  return LLVMConstInt(LLVMInt32TypeInContext(LLVMGetTypeContext(type)), k, false);
}

LLVMValueRef merge_lanes(LLVMBuilderRef builder, LLVMTypeRef type, LLVMValueRef **lanes) {
  LLVMValueRef value = LLVMGetPoison(type);
  if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
    for (unsigned k = 0; k < count_lanes(type); k++)
      value = LLVMBuildInsertElement(builder, value,
                                     merge_lanes(builder, LLVMGetElementType(type), lanes),
                                     get_lane_index(type, k), "");
  } else if (get_member_count(type) || !count_lanes(type)) {
    for (unsigned i = 0; i < get_member_count(type); i++)
      value = LLVMBuildInsertValue(builder, value,
                                   merge_lanes(builder, get_member_type(type, i), lanes), i, "");
  } else {
    value = LLVMBuildCast(builder,
                          LLVMGetTypeKind(type) == LLVMPointerTypeKind ? LLVMIntToPtr : LLVMBitCast,
                          *(*lanes)++, type, "");
  }
  return value;
}

void unmerge_lanes(LLVMBuilderRef builder, LLVMValueRef value, LLVMValueRef **lanes) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
    for (unsigned k = 0; k < count_lanes(type); k++)
      unmerge_lanes(builder, LLVMBuildExtractElement(builder, value, get_lane_index(type, k), ""),
                    lanes);
  } else if (get_member_count(type) || !count_lanes(type)) {
    for (unsigned i = 0; i < get_member_count(type); i++)
      unmerge_lanes(builder, LLVMBuildExtractValue(builder, value, i, ""), lanes);
  } else {
    LLVMModuleRef module =
        LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder)));
    unsigned width = (unsigned)LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(module), type);
    *(*lanes)++ = LLVMBuildCast(
        builder, LLVMGetTypeKind(type) == LLVMPointerTypeKind ? LLVMPtrToInt : LLVMBitCast, value,
        LLVMIntTypeInContext(LLVMGetTypeContext(type), width), "");
  }
}

/* Each lane as an integer constant. */
static LLVMValueRef *get_lane_constants(Query *query, Z3_model model, Value value) {
  Z3_context z = query->smt.z;
  LLVMValueRef *constants = NEW(&query->smt.arena, LLVMValueRef, value.count + 1);
  for (unsigned k = 0; k < value.count; k++) {
    Lane x = value.lanes[k];
    unsigned width = get_term_width(z, x.bits);
    LLVMTypeRef type = LLVMIntTypeInContext(LLVMGetTypeContext(x.type), width);
    uint64_t words[count_words(width)];
    copy_to_words(z, evaluate_term(query, model, x.bits), words);
    constants[k] = is_true_in_model(query, model, x.poison)
                       ? LLVMGetPoison(type)
                       : LLVMConstIntOfArbitraryPrecision(type, count_words(width), words);
  }
  return constants;
}

typedef struct {
  Query *q;
  Z3_model model;
  LLVMBuilderRef builder;
} Example;

static LLVMValueRef get_model_constant(const Example *example, LLVMTypeRef type, Value value) {
  LLVMValueRef *lanes = get_lane_constants(example->q, example->model, value);
  return merge_lanes(example->builder, type, &lanes);
}

static void print_value(FILE *out, LLVMValueRef value) {
  char *text = LLVMPrintValueToString(value);
  fputs(text, out);
  LLVMDisposeMessage(text);
}

static void print_byte(const Example *example, FILE *out, const SymbolicState *state,
                       Term address) {
  Z3_context z = example->q->smt.z;
  Term poison, bits = access_byte(state, address, 0, &poison);
  uint64_t where = 0, byte = 0;
  Z3_get_numeral_uint64(z, evaluate_term(example->q, example->model, address), &where);
  Z3_get_numeral_uint64(z, evaluate_term(example->q, example->model, bits), &byte);
  fprintf(out, "[%" PRIu64 "] = ", where);
  if (is_true_in_model(example->q, example->model, is_zero(z, BV(not, poison))))
    fputs("poison", out);
  else
    fprintf(out, "0x%02" PRIx64, byte);
}

static char *describe_inputs(const Example *example, const LLVMValueRef *arguments) {
  Query *query = example->q;
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  for (unsigned i = 0; i < query->argument_count; i++) {
    size_t size;
    fprintf(out, "%s%%%s = ", i ? ", " : "",
            LLVMGetValueName2(LLVMGetParam(query->functions[0], i), &size));
    print_value(out, arguments[i]);
  }
  SymbolicState untouched = create_state(&query->smt, nullptr);
  for (size_t i = 0; i < query->before.accesses.count && i < MAX_SHOWN_BYTES; i++) {
    const Access *a = &query->before.accesses.items[i];
    if (!a->writes && (!i || a->address != a[-1].address) &&
        is_true_in_model(query, example->model, a->guard)) {
      fputs(", ", out);
      print_byte(example, out, &untouched, a->address);
    }
  }
  fclose(out);
  return text;
}

static char *describe_result(const Example *example, const SymbolicState *state, Value result,
                             Term address) {
  LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(example->q->functions[0]));
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  if (is_true_in_model(example->q, example->model, state->undefined))
    fputs("undefined behaviour", out);
  else if (address)
    print_byte(example, out, state, address);
  else if (result.count)
    print_value(out, get_model_constant(example, type, result));
  else
    fputs("no value", out);
  fclose(out);
  return text;
}

/* Returns 0 if every lane of the result that is not poison is as expected. */
static void build_main(const Example *example, LLVMValueRef *arguments) {
  Query *query = example->q;
  LLVMValueRef function = query->functions[0];
  LLVMTypeRef type = LLVMGlobalGetValueType(function);
  LLVMValueRef result =
      LLVMBuildCall2(example->builder, type, function, arguments, query->argument_count, "");
  LLVMValueRef *expected = get_lane_constants(query, example->model, query->before.result);
  LLVMValueRef *lanes = NEW(&query->smt.arena, LLVMValueRef, query->before.result.count + 1),
               *end = lanes;
  unmerge_lanes(example->builder, result, &end);
  LLVMValueRef zero = get_lane_index(type, 0), status = zero;
  for (unsigned k = 0; k < query->before.result.count; k++)
    if (!LLVMIsPoison(expected[k]))
      status = LLVMBuildSelect(
          example->builder, LLVMBuildICmp(example->builder, LLVMIntEQ, lanes[k], expected[k], ""),
          status, get_lane_index(type, 1), "");
  LLVMBuildRet(example->builder, status);
}

CheckResult create_refutation(Query *query, Z3_model model, const char *what, Term address,
                              const Value *found) {
  LLVMModuleRef module = LLVMGetGlobalParent(query->functions[0]);
  LLVMContextRef context = LLVMGetModuleContext(module);
  Example example = {query, model, LLVMCreateBuilderInContext(context)};
  LLVMValueRef main = LLVMAddFunction(
      module, "main", LLVMFunctionType(LLVMInt32TypeInContext(context), nullptr, 0, 0));
  LLVMPositionBuilderAtEnd(example.builder, LLVMAppendBasicBlockInContext(context, main, ""));
  LLVMValueRef *arguments = NEW(&query->smt.arena, LLVMValueRef, query->argument_count + 1);
  for (unsigned i = 0; i < query->argument_count; i++)
    arguments[i] = get_model_constant(&example, LLVMTypeOf(LLVMGetParam(query->functions[0], i)),
                                      query->arguments[i]);
  CheckResult check_result = {
      REFUTED,
      strdup(what),
      describe_inputs(&example, arguments),
      describe_result(&example, &query->before, query->before.result, address),
      describe_result(&example, &query->after, found ? *found : query->after.result, address),
      nullptr};
  build_main(&example, arguments);

  char *text = LLVMPrintValueToString(main);
  check_result.reproducer = strdup(text);
  LLVMDisposeMessage(text);
  LLVMDeleteFunction(main);
  LLVMDisposeBuilder(example.builder);
  return check_result;
}

CheckResult create_unknown_result(const char *reason, const char *detail) {
  CheckResult check_result = {.status = UNKNOWN};
  if (asprintf(&check_result.reason, "%s%s", reason, detail) < 0)
    check_result.reason = nullptr;
  return check_result;
}

void free_check_result(CheckResult *check_result) {
  char *strings[] = {check_result->reason, check_result->inputs, check_result->expected,
                     check_result->found, check_result->reproducer};
  for (size_t i = 0; i < COUNT_OF(strings); i++)
    free(strings[i]);
}
