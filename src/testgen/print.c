/* Prints a candidate as a module. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine/ir/constant.h"
#include "src/inspect/print.h"
#include "src/testgen/search.h"

enum { MAX_RESULTS = 17 };

typedef struct {
  Generator *d;
  Runtime *runtime;
  FILE *parameters, *body, *declarations;
  Map names;
  unsigned arguments, values, instructions;
  bool is_strict;
  Node *root;
  long root_start;
  unsigned root_position;
} TestPrinter;

__attribute__((format(printf, 2, 3))) static char *format_text(TestPrinter *printer,
                                                               const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(nullptr, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = NEW(&printer->runtime->graph->arena, char, size);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

static const char *get_type_text(TestPrinter *printer, const Type *type) {
  char *text = map_get(&printer->names, type);
  if (!text) {
    char *printed = LLVMPrintTypeToString(type->ref);
    map_put(&printer->names, type, text = format_text(printer, "%s", printed));
    LLVMDisposeMessage(printed);
  }
  return text;
}

static const char *get_value_name(TestPrinter *printer, Node *node);

static void print_operand(TestPrinter *printer, const char *before, Node *node) {
  fprintf(printer->body, "%s%s %s", before, get_type_text(printer, node->type),
          get_value_name(printer, node));
}

/* LLVM's floating-point intrinsics end in a predicate or a rounding mode, then how they trap. */
static const char *get_metadata_operand(TestPrinter *printer, const Node *call, uint32_t i) {
  const char *name = get_operation(printer->runtime->context, call->op)->name;
  if (i + 1 == call->count &&
      get_operation(printer->runtime->context, call->op)->traits & TRAIT_EFFECT) {
    printer->is_strict = true;
    return "fpexcept.strict";
  }
  static const char *const modes[] = {"round.tonearest",  "round.upward",        "round.downward",
                                      "round.towardzero", "round.tonearestaway", "round.dynamic"};
  return strstr(name, ".fcmp")
             ? get_predicate_name(LLVMRealOEQ +
                                  (unsigned)random_below(printer->d, LLVMRealUNE - LLVMRealOEQ + 1))
         : strstr(name, ".icmp")
             ? get_predicate_name(LLVMIntEQ +
                                  (unsigned)random_below(printer->d, LLVMIntSLE - LLVMIntEQ + 1))
             : DRAW_FROM(printer->d, modes);
}

static void print_test_call(TestPrinter *printer, Node *node) {
  Runtime *runtime = printer->runtime;
  const char *callee = node->op == OP_CALL ? format_text(printer, "callee%u", printer->instructions)
                                           : get_operation(runtime->context, node->op)->name;
  fputs("call", printer->body);
  print_flags(printer->body, node->flags);
  fprintf(printer->body, " %s @%s(",
          get_type_text(printer, node->accessed ? node->accessed : node->type), callee);
  for (uint32_t i = 0; i < node->count; i++)
    if (node->args[i]->type->kind == TYPE_OTHER)
      fprintf(printer->body, "%smetadata !\"%s\"", i ? ", " : "",
              get_metadata_operand(printer, node, i));
    else if (node->alignment && node->args[i]->type->lane->kind == TYPE_PTR)
      fprintf(printer->body, "%s%s align %" PRIu64 " %s", i ? ", " : "",
              get_type_text(printer, node->args[i]->type), get_alignment(node),
              get_value_name(printer, node->args[i]));
    else
      print_operand(printer, i ? ", " : "", node->args[i]);
  fputs(printer->is_strict ? ") strictfp" : ")", printer->body);
  if (node->op != OP_CALL)
    return;
  fprintf(printer->declarations, "declare %s @%s(", get_type_text(printer, node->type), callee);
  for (uint32_t i = 0; i < node->count; i++)
    fprintf(printer->declarations, "%s%s", i ? ", " : "",
            get_type_text(printer, node->args[i]->type));
  fputs(")\n", printer->declarations);
}

static void print_switch(TestPrinter *printer, Node *node) {
  print_operand(printer, "switch ", node->args[0]);
  fputs(", label %case0 [", printer->body);
  for (uint32_t i = 1; i < node->count; i++) {
    print_operand(printer, " ", node->args[i]);
    fprintf(printer->body, ", label %%case%u", i);
  }
  fputs(" ]", printer->body);
  for (uint32_t i = 0; i < node->count; i++)
    fprintf(printer->body, "\ncase%u:\n  ret i32 %u", i, i);
}

/* One block for each input of a phi. Returns what their labels start with. */
static const char *print_predecessors(TestPrinter *printer, const Node *phi) {
  const char *label = format_text(printer, "edge%u.", printer->instructions);
  fprintf(printer->body, "  br label %%%s0\n", label);
  for (uint32_t i = 0; i + 1 < phi->count; i++)
    fprintf(
        printer->body, "%s%u:\n  br i1 %s, label %%%send, label %%%s%u\n", label, i,
        get_value_name(printer, generate_argument(printer->d, printer->runtime->context->types.i1)),
        label, label, i + 1);
  fprintf(printer->body, "%s%u:\n  br label %%%send\n%send:\n", label, phi->count - 1, label,
          label);
  printer->instructions += phi->count + 1;
  return label;
}

static void print_test_instruction(TestPrinter *printer, Node *node, const char *edges) {
  FILE *out = printer->body;
  unsigned op = node->op;
  fputs(get_operation(printer->runtime->context, op)->name, out);
  fputs(node->state & NODE_IS_ATOMIC && op <= OP_STORE ? " atomic" : "", out);
  fputs(node->state & NODE_IS_VOLATILE ? " volatile" : "", out);
  print_flags(printer->body, node->flags);
  print_predicate(out, node);
  if (op == OP_LOAD || op == OP_GETELEMENTPTR || op == OP_ALLOCA || op == OP_PHI)
    fprintf(out, " %s%s",
            get_type_text(printer, op == OP_LOAD || edges ? node->type : node->accessed),
            edges ? "" : ",");
  bool one_type = op <= OP_FREM || op == OP_ICMP || op == OP_FCMP;
  uint32_t values = op == OP_EXTRACTVALUE ? 1 : op == OP_INSERTVALUE ? 2 : node->count;
  for (uint32_t i = 0; i < node->count; i++)
    if (edges)
      fprintf(out, "%s [ %s, %%%s%u ]", i ? "," : "", get_value_name(printer, node->args[i]), edges,
              i);
    else if (i >= values || (i && one_type))
      fprintf(out, ", %s", get_value_name(printer, node->args[i]));
    else
      print_operand(printer, i ? ", " : " ", node->args[i]);
  if ((op >= OP_TRUNC && op <= OP_BITCAST) || op == OP_VA_ARG)
    fprintf(out, "%s %s", op == OP_VA_ARG ? "," : " to", get_type_text(printer, node->type));
  for (uint32_t k = 0; op == OP_SHUFFLEVECTOR && k < node->type->lanes; k++) {
    fputs(k ? ", i32 " : format_text(printer, ", <%u x i32> <i32 ", node->type->lanes), out);
    fputs(node->mask[k] < 0 ? "poison" : format_text(printer, "%d", node->mask[k]), out);
    fputs(k + 1 == node->type->lanes ? ">" : "", out);
  }
  if (node->state & NODE_IS_ATOMIC)
    fputs(op == OP_CMPXCHG ? " seq_cst seq_cst" : " seq_cst", out);
  if (node->alignment)
    fprintf(out, ", align %" PRIu64, get_alignment(node));
}

/* An assumption's only illegal operands are in its bundles. */
static void print_bundle(TestPrinter *printer) {
  Type *type = pick_scalar_type(printer->d, CLASS_INDEX);
  print_operand(printer, " [ \"align\"(",
                generate_argument(printer->d, printer->runtime->context->types.slot_pointer));
  print_operand(printer, ", ",
                generate_argument(printer->d, type ? type : printer->runtime->context->types.i32));
  fputs(") ]", printer->body);
}

static char *define_value(TestPrinter *printer, Node *node) {
  for (uint32_t i = 0; i < node->count; i++)
    if (node->args[i]->type->kind != TYPE_OTHER)
      get_value_name(printer, node->args[i]);
  const char *edges = node->op == OP_PHI ? print_predecessors(printer, node) : nullptr;
  char *name = node == printer->root ? "%r" : format_text(printer, "%%v%u", printer->values++);
  if (node == printer->root) {
    printer->root_start = ftell(printer->body);
    printer->root_position = printer->instructions;
  }
  fputs("  ", printer->body);
  if (node->type->kind != TYPE_VOID)
    fprintf(printer->body, "%s = ", name);
  if (node->op >= OP_CALL)
    print_test_call(printer, node);
  else if (node->op == OP_SWITCH)
    print_switch(printer, node);
  else
    print_test_instruction(printer, node, edges);
  if (node->op == printer->runtime->context->target->assume_op && printer->d->kinds == KIND_LOWER)
    print_bundle(printer);
  fputc('\n', printer->body);
  printer->instructions++;
  return name;
}

/* Prints whatever defines the value, the first time. */
static const char *get_value_name(TestPrinter *printer, Node *node) {
  char *name = map_get(&printer->names, node);
  if (name)
    return name;
  if (node->kind == NODE_CONSTANT) {
    char *printed = LLVMPrintValueToString(node->ref);
    name = format_text(printer, "%s", printed + strlen(get_type_text(printer, node->type)) + 1);
    LLVMDisposeMessage(printed);
  } else if (node->kind == NODE_ARGUMENT) {
    name = format_text(printer, "%%x%u", printer->arguments);
    fprintf(printer->parameters, "%s%s %s", printer->arguments++ ? ", " : "",
            get_type_text(printer, node->type), name);
  } else {
    name = define_value(printer, node);
  }
  map_put(&printer->names, node, name);
  return name;
}

/* The root's value, with both extensions of whatever in it is promoted. */
static Node *create_observed_value(TestPrinter *printer, Node *root) {
  Runtime *runtime = printer->runtime;
  ModuleContext *context = runtime->context;
  Graph *graph = runtime->graph;
  Node *results[MAX_RESULTS] = {root};
  Type *types[MAX_RESULTS] = {root->type};
  uint32_t count = 1;
  bool members = root->type->members;
  for (uint64_t i = 0; i < (members ? root->type->parts : 1) && count < MAX_RESULTS; i++) {
    Node *node = members ? OP(graph, OP_EXTRACTVALUE, root->type->members[i], root,
                              get_constant(context, context->types.i32, (int64_t)i))
                         : root;
    Type *container = printer->d->bare ? nullptr : get_promoted_type(runtime, node->type);
    for (unsigned op = OP_ZEXT; container && op <= OP_SEXT; op++) {
      types[count] = container;
      results[count++] = OP(graph, op, container, node);
    }
  }
  if (count == 1)
    return root;
  Node *all = get_poison(context, get_struct_type(context, types, count));
  for (uint32_t i = 0; i < count; i++) {
    get_value_name(printer, results[i]);
    all = OP(graph, OP_INSERTVALUE, all->type, all, results[i],
             get_constant(context, context->types.i32, i));
  }
  return all;
}

Source print_test_source(Generator *generator, Node *root) {
  Runtime *runtime = generator->runtime;
  char *parameters, *body, *declarations;
  size_t sizes[4];
  TestPrinter printer = {generator,
                         runtime,
                         open_memstream(&parameters, &sizes[0]),
                         open_memstream(&body, &sizes[1]),
                         open_memstream(&declarations, &sizes[2]),
                         .root = root};
  clear_failure(runtime->context);
  for (size_t i = 0; i < generator->effects.count; i++)
    get_value_name(&printer, generator->effects.items[i]);
  get_value_name(&printer, root);
  Node *result = root->type->kind >= TYPE_VOID ? nullptr : create_observed_value(&printer, root);
  if (result) {
    get_value_name(&printer, result);
    print_operand(&printer, "  ret ", result);
  } else if (root->op != OP_SWITCH) {
    fputs("  ret void", printer.body);
  }
  fclose(printer.parameters);
  fclose(printer.body);
  fclose(printer.declarations);
  const char *line = body + printer.root_start + strlen("  ");
  Source source = {.instruction = strndup(line, strcspn(line, "\n")),
                   .position = printer.root_position};
  FILE *out = open_memstream(&source.text, &sizes[3]);
  fprintf(out, "target datalayout = \"%s\"\n\n%sdefine %s @" TEST_FUNCTION "(%s) %s%s%s{\n%s%s}\n",
          generator->configuration->data_layout, declarations,
          result                  ? get_type_text(&printer, result->type)
          : root->op == OP_SWITCH ? "i32"
                                  : "void",
          parameters, printer.is_strict ? "strictfp " : "",
          generator->flushes_floats ? "\"denormal-fp-math-f32\"=\"preserve-sign,preserve-sign\" "
                                    : "",
          runtime->context->tables->settings.kernels_only ? "!kernel_arg_addr_space !{} " : "",
          body, root->op == OP_SWITCH ? "" : "\n");
  fclose(out);
  free(parameters);
  free(body);
  free(declarations);
  map_free(&printer.names);
  return source;
}

void free_source(Source *source) {
  free(source->text);
  free(source->instruction);
}
