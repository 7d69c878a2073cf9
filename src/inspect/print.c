#include "src/inspect/print.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MAX_CONSTANT = 160, MAX_ITEMS = 32, MAX_NAME = 200 };

#define PUT(...) fprintf(namer->out, __VA_ARGS__)

void print_padding(FILE *out, int length, int column) {
  fprintf(out, "%*s", length < column ? column - length : 1, "");
}

/* LLVM prints a named struct with its definition. */
static char *get_type_text(const Type *type) {
  char *text = LLVMPrintTypeToString(type->ref);
  char *definition = *text == '%' ? strstr(text, " = type ") : nullptr;
  if (definition)
    *definition = 0;
  return text;
}

int print_type(FILE *out, const Type *type) {
  char *text = get_type_text(type);
  int length = fprintf(out, "%s", text);
  LLVMDisposeMessage(text);
  return length;
}

/* Names ---------------------------------------------------------------------------------------- */

/* Reserves the function's own %t1, %t2 and so on, so that no node gets such a name. */
static void reserve_value_name(Namer *namer, LLVMValueRef value) {
  size_t length;
  const char *name = LLVMGetValueName2(value, &length);
  uint64_t taken = length && *name == 't' ? strtoul(name + 1, nullptr, 10) : 0;
  if (taken > namer->temporaries && taken < UINT32_MAX)
    namer->temporaries = taken;
  if (!length && LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMVoidTypeKind)
    map_put(&namer->numbers, value, (void *)(namer->numbers.count + 1)); // NOLINT(*-to-ptr)
}

static void reserve_function_names(Namer *namer) {
  LLVMValueRef function = namer->runtime->graph->function;
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    reserve_value_name(namer, LLVMGetParam(function, i));
  for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
       block = LLVMGetNextBasicBlock(block)) {
    reserve_value_name(namer, LLVMBasicBlockAsValue(block));
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
      reserve_value_name(namer, at);
  }
}

void reset_names(Namer *namer) {
  namer->temporaries = 0;
  map_clear(&namer->numbers);
  reserve_function_names(namer);
}

/* The number that LLVM prints for an unnamed value. */
static size_t get_value_number(Namer *namer, LLVMValueRef value) {
  if (!namer->numbers.count)
    reserve_function_names(namer);
  return (size_t)map_get(&namer->numbers, value) - 1;
}

/* `text` has a capacity of 3 * MAX_NAME + 4 characters. */
static void format_name(Namer *namer, LLVMValueRef value, char *text) {
  size_t length;
  const char *name = LLVMGetValueName2(value, &length);
  *text++ = LLVMIsAGlobalValue(value) ? '@' : '%';
  if (!length) {
    if (LLVMIsAGlobalValue(value))
      sprintf(text, "<unnamed>");
    else
      sprintf(text, "%zu", get_value_number(namer, value));
    return;
  }
  bool quoted = isdigit((unsigned char)*name);
  for (size_t i = 0; i < length; i++)
    quoted |= !isalnum((unsigned char)name[i]) && (!name[i] || !strchr("-$._", name[i]));
  text += sprintf(text, "%s", quoted ? "\"" : "");
  for (size_t i = 0; i < length && i < MAX_NAME; i++) {
    unsigned char c = (unsigned char)name[i];
    text += sprintf(text, isprint(c) && c != '"' && c != '\\' ? "%c" : "\\%02X", c);
  }
  sprintf(text, "%s", quoted ? "\"" : "");
}

int print_name(Namer *namer, LLVMValueRef value) {
  char name[3 * MAX_NAME + 4];
  format_name(namer, value, name);
  return PUT("%s", name);
}

bool has_name(Namer *namer, const Node *node) {
  return node->kind == NODE_CONSTANT || node->kind == NODE_EXTERNAL ||
         map_get(&namer->runtime->graph->observer_data, node);
}

static const char *assign_name(Namer *namer, Node *node, const char *stem, const char *suffix) {
  Graph *body = namer->runtime->graph;
  char *name = NEW(&body->arena, char, strlen(stem) + strlen(suffix) + 1);
  sprintf(name, "%s%s", stem, suffix);
  map_put(&body->observer_data, node, name);
  return name;
}

static void assign_part_names(Namer *namer, Node *node, const char *stem, const char *suffix) {
  if (has_name(namer, node))
    return;
  const char *name = assign_name(namer, node, stem, suffix);
  unsigned layout = node->type->action;
  for (uint64_t i = 0; node->kind == NODE_PARTS && i < node->type->parts; i++) {
    char index[24];
    sprintf(index, ".%" PRIu64, i);
    assign_part_names(namer, node->parts[i], name,
                      layout == KIND_PROMOTE  ? ".any"
                      : layout == KIND_SOFTEN ? ".bits"
                                              : index);
  }
}

void assign_source_name(Namer *namer, Node *result, LLVMValueRef source) {
  char name[3 * MAX_NAME + 4];
  if (result->type->kind != TYPE_VOID) {
    format_name(namer, source, name);
    assign_part_names(namer, result, name, "");
  }
}

/* Without its '%'. */
static const char *get_node_name(Namer *namer, Node *node) {
  const char *name = map_get(&namer->runtime->graph->observer_data, node);
  char number[24];
  if (!name) {
    bool is_shown = node->type->kind != TYPE_VOID || node->kind == NODE_REGION;
    sprintf(number, "%" PRIu64, namer->temporaries += is_shown);
    name = assign_name(namer, node, "%t", number);
  }
  return name + 1;
}

/* Values --------------------------------------------------------------------------------------- */

static int print_constant(Namer *namer, const Node *node) {
  char *text = LLVMPrintValueToString(node->ref);
  char *type = get_type_text(node->type);
  size_t skipped = strncmp(text, type, strlen(type)) == 0 ? strlen(type) : 0;
  const char *value = text + skipped + (text[skipped] == ' ');
  int length = PUT("%.*s%s", MAX_CONSTANT, value, strlen(value) > MAX_CONSTANT ? "..." : "");
  LLVMDisposeMessage(text);
  LLVMDisposeMessage(type);
  return length;
}

int print_value(Namer *namer, Node *node) {
  if (node->kind == NODE_CONSTANT || node->kind == NODE_EXTERNAL)
    return !node->ref ? PUT("void")
           : LLVMIsAInstruction(node->ref) || LLVMIsAArgument(node->ref) ||
                   LLVMIsAGlobalValue(node->ref)
               ? print_name(namer, node->ref)
               : print_constant(namer, node);
  if (node->kind != NODE_PARTS || has_name(namer, node))
    return PUT("%%%s", get_node_name(namer, node));
  int length = PUT("[");
  for (uint64_t i = 0; i < node->type->parts && i < MAX_ITEMS; i++) {
    length += PUT("%s", i ? ", " : "");
    length += print_value(namer, node->parts[i]);
  }
  return length + PUT("%s]", node->type->parts > MAX_ITEMS ? ", ..." : "");
}

/* Operations ----------------------------------------------------------------------------------- */

int print_flags(FILE *out, unsigned flags) {
  int length = 0;
#define X(id, name, bits)                                                                          \
  if ((flags & (bits)) == (bits)) {                                                                \
    length += fprintf(out, " %s", name);                                                           \
    flags &= ~(unsigned)(bits);                                                                    \
  }
  FLAGS(X)
#undef X
  return length;
}

int print_kinds(FILE *out, unsigned kinds) {
  int length = 0;
#define X(id, name, bit)                                                                           \
  if (kinds & (bit))                                                                               \
    length += fprintf(out, "%s%s", length ? "|" : "", name);
  RULE_KINDS(X)
#undef X
  return length;
}

int print_opcode(FILE *out, const Tables *tables, unsigned op) {
  const Operation *operation = &tables->operations[op];
  return fprintf(out, "%s%s",
                 operation->traits & TRAIT_VIEW ? "."
                 : op >= OP_FIRST_NAMED         ? "@"
                                                : "",
                 operation->name);
}

int print_rule(FILE *out, const Tables *tables, const Rule *rule) {
  int length = print_kinds(out, rule->kinds);
  /* An unnamed rule is named after its source location. */
  if (!strchr(rule->name, ':'))
    length += fprintf(out, " %s", rule->name);
  return length + fprintf(out, " at %s:%u", tables->files[rule->file].path, rule->line);
}

const char *get_predicate_name(unsigned predicate) {
  static const char *const names[] = {
      [FCMP_BASE] = FCMP_PREDICATES, [ICMP_BASE] = ICMP_PREDICATES, [RMW_BASE] = RMW_PREDICATES};
  return names[predicate];
}

int print_predicate(FILE *out, const Node *op) {
  bool has_one = op->op == OP_ICMP || op->op == OP_FCMP || op->op == OP_ATOMICRMW;
  return has_one ? fprintf(out, " %s", get_predicate_name(op->predicate)) : 0;
}

/* The first `count` operands. LLVM states a type once where all share it, and none for the
 * indices of an aggregate. */
static int print_operands(Namer *namer, const Node *op, uint32_t count) {
  uint32_t typed = op->op == OP_EXTRACTVALUE  ? 1
                   : op->op == OP_INSERTVALUE ? 2
                   : op->kind == NODE_PHI || op->op == OP_PHI || op->op == OP_ICMP ||
                           op->op == OP_FCMP || (op->op >= OP_ADD && op->op <= OP_FREM)
                       ? 1
                       : op->count;
  int length = 0;
  for (uint32_t i = 0; i < count && i < MAX_ITEMS; i++) {
    length += PUT("%s", i ? ", " : "");
    if (i < typed) {
      length += print_type(namer->out, op->args[i]->type);
      length += PUT(" ");
    }
    length += print_value(namer, op->args[i]);
  }
  return length + PUT("%s", count > MAX_ITEMS ? ", ..." : "");
}

static int print_call(Namer *namer, const Node *call) {
  int length = PUT("call");
  length += print_flags(namer->out, call->flags);
  length += PUT(" ");
  length += print_type(namer->out, call->type);
  length += PUT(" ");
  uint32_t count = call->count;
  length += call->kind == NODE_CALL
                ? print_value(namer, call->args[--count])
                : print_opcode(namer->out, namer->runtime->context->tables, call->op);
  length += PUT("(");
  length += print_operands(namer, call, count);
  return length + PUT(")");
}

static int print_mask(Namer *namer, const Node *shuffle) {
  int length = PUT(", <%u x i32> <", shuffle->type->lanes);
  for (uint32_t k = 0; k < shuffle->type->lanes && k < MAX_ITEMS; k++) {
    length += PUT("%si32 ", k ? ", " : "");
    length += shuffle->mask[k] < 0 ? PUT("poison") : PUT("%d", shuffle->mask[k]);
  }
  return length + PUT("%s>", shuffle->type->lanes > MAX_ITEMS ? ", ..." : "");
}

static int print_instruction(Namer *namer, const Node *op) {
  unsigned code = op->op;
  int length =
      PUT("%s%s%s",
          op->kind == NODE_PHI      ? "phi"
          : op->kind == NODE_RETURN ? "ret"
          : code                    ? get_operation(namer->runtime->context, code)->name
                                    : "...",
          op->state & NODE_IS_ATOMIC && (code == OP_LOAD || code == OP_STORE) ? " atomic" : "",
          op->state & NODE_IS_VOLATILE ? " volatile" : "");
  length += print_flags(namer->out, op->flags);
  length += print_predicate(namer->out, op);
  length += PUT(" ");
  if (code == OP_LOAD || code == OP_GETELEMENTPTR || code == OP_ALLOCA) {
    length += print_type(namer->out, code == OP_LOAD ? op->type : op->accessed);
    length += PUT("%s", op->count ? ", " : "");
  }
  length += print_operands(namer, op, op->count);
  if ((code >= OP_TRUNC && code <= OP_BITCAST) || code == OP_VA_ARG) {
    length += PUT("%s", code == OP_VA_ARG ? ", " : " to ");
    length += print_type(namer->out, op->type);
  }
  if (code == OP_SHUFFLEVECTOR)
    length += print_mask(namer, op);
  return length + (op->alignment ? PUT(", align %" PRIu64, get_alignment(op)) : 0);
}

/* An instruction that rules cannot name, such as `ret`. Only LLVM knows its syntax. */
static int print_source(Namer *namer, const Node *op) {
  char *text = LLVMPrintValueToString(op->source_instruction);
  const char *name_end = op->type->kind == TYPE_VOID ? nullptr : strstr(text, " = ");
  const char *start = name_end ? name_end + strlen(" = ") : text + strspn(text, " ");
  int length = PUT("%.*s", (int)strcspn(start, "\n"), start);
  LLVMDisposeMessage(text);
  return length;
}

int print_operation(Namer *namer, const Node *op) {
  if (op->kind < NODE_PHI && op->source_instruction && (op->op == OP_NONE || op->op == OP_CALL))
    return print_source(namer, op);
  if (op->op >= OP_FIRST_NAMED &&
      get_operation(namer->runtime->context, op->op)->traits & TRAIT_VIEW) {
    int length = print_operands(namer, op, op->count);
    return length + print_opcode(namer->out, namer->runtime->context->tables, op->op);
  }
  return op->kind == NODE_CALL || op->op >= OP_FIRST_NAMED ? print_call(namer, op)
                                                           : print_instruction(namer, op);
}

static int print_region(Namer *namer, Node *node, const char *name) {
  if (node->region->is_loop)
    return PUT("br label %%%s.loop", name);
  int length = PUT("br i1 ");
  length += print_value(namer, node->args[0]);
  return length + PUT(", label %%%s.then, label %%%s.else", name, name);
}

int print_definition(Namer *namer, Node *node) {
  const char *name = node->kind == NODE_EXTERNAL ? nullptr : get_node_name(namer, node);
  Node *region = name && node->insert_point ? node->insert_point->region : nullptr;
  int length = !region ? 0
                       : PUT("%s.%s: ", get_node_name(namer, region),
                             region->region->is_loop   ? "loop"
                             : node->insert_point->arm ? "else"
                                                       : "then");
  if (node->kind == NODE_REGION)
    return length + print_region(namer, node, name);
  if (node->type->kind != TYPE_VOID) {
    length += print_value(namer, node);
    length += PUT(" = ");
  }
  return length + print_operation(namer, node);
}
