/* `lathe explain`: the action that legalizes a type, and the type rules that choose it. */
#include <inttypes.h>

#include "engine/ir/memory_type.h"
#include "engine/probe.h"
#include "src/inspect/print.h"
#include "src/inspect/quote.h"
#include "src/support/arguments.h"
#include "src/support/reader.h"

extern const Command explain_command;

enum { ROW_COLUMN = 40 };

static int write_action(const Type *type) {
  if (!type->action)
    return printf(" is legal");
  if (type->action == TYPE_ACTION_UNSUPPORTED)
    return printf(" is refused");
  if (type->action == KIND_UNPACK)
    return printf(" is unpacked into %" PRIu64 " member%s", type->parts,
                  get_plural_suffix(type->parts));
  int length = type->action == KIND_PROMOTE  ? printf(" is promoted to ")
               : type->action == KIND_SOFTEN ? printf(" is softened to ")
               : type->action == KIND_EXPAND
                   ? printf(" is expanded into %" PRIu64 " x ", type->parts)
               : type->parts == 1 && type->part_lanes > type->lanes
                   ? printf(" is widened to ")
                   : printf(" is split into %" PRIu64 " x ", type->parts);
  return length + print_type(stdout, type->part);
}

static void write_type_rule(Sources *sources, const Type *type) {
  if (!type->type_rule) {
    puts(is_aggregate(type) ? "; by its members"
         : type->action     ? "; no row matches"
                            : "; by default");
    return;
  }
  char quote[MAX_QUOTE];
  quote_type_rule(sources, type->type_rule, quote);
  printf("; %s:%u: %s\n", sources->tables->files[type->type_rule->file].path, type->type_rule->line,
         quote);
}

/* Each type is printed once, which also ends a cycle of type actions. */
static void write_steps(Sources *sources, Map *shown, Type *type, int depth) {
  if (map_get(shown, type))
    return;
  map_put(shown, type, type);
  int length = printf("%*s", 2 * depth, "");
  length += print_type(stdout, type);
  length += write_action(type);
  print_padding(stdout, length, ROW_COLUMN);
  write_type_rule(sources, type);
  for (uint64_t i = 0; type->action && i < (type->members ? type->parts : 1); i++)
    if (get_part_type(type, i)->action != TYPE_ACTION_UNRESOLVED)
      write_steps(sources, shown, get_part_type(type, i), depth + 1);
}

static void write_legal_parts(Runtime *runtime, Type *type) {
  Type **leaves = NEW(&runtime->context->arena, Type *, type->leaves);
  Type **end = list_leaf_types(type, leaves);
  printf("As a value: %s", leaves == end ? "nothing" : "");
  for (Type **run = leaves, **next = run; run < end; run = next) {
    while (next < end && *next == *run)
      next++;
    fputs(run == leaves ? "" : ", ", stdout);
    if (next - run > 1)
      printf("%td x ", next - run);
    print_type(stdout, *run);
  }
  puts(type->is_padded ? ", with padding lanes" : "");
}

static void write_memory_type(Runtime *runtime, Type *type) {
  ModuleContext *context = runtime->context;
  Type *storage = get_memory_type(context, type);
  fputs("In memory:  ", stdout);
  if (storage) {
    print_type(stdout, storage);
    printf(", %" PRIu64 " byte%s\n", get_alloc_size(context, storage),
           get_plural_suffix(get_alloc_size(context, storage)));
  } else {
    puts(context->diagnostics.reason);
  }
  clear_failure(context);
}

static bool explain_type(Runtime *runtime, Sources *sources, const char *text) {
  ModuleContext *context = runtime->context;
  LLVMTypeRef ref = reader_parse_type(context->module, text);
  if (!ref)
    return false;
  if (!LLVMTypeIsSized(ref))
    return !fail("'%s' has no size, so it has no layout", text);
  Type *type = get_type(context, ref);
  Map shown = {0};
  write_steps(sources, &shown, type, 0);
  map_free(&shown);
  if (type->action == TYPE_ACTION_UNSUPPORTED || type->is_too_big) {
    report_illegal_type(context, type);
    fflush(stdout);
    fail("%s", context->diagnostics.reason);
    clear_failure(context);
    return false;
  }
  write_legal_parts(runtime, type);
  write_memory_type(runtime, type);
  return true;
}

static void report(void *data, const Diagnostic *diagnostic) {
  (void)data;
  fail("%s", diagnostic->text);
}

static bool explain_all(const Target *target, LLVMModuleRef module, char **types) {
  RunOptions run = {.report = report};
  Sources sources = {.tables = target->tables};
  Runtime *runtime = open_module(target, module, &run, false);
  bool ready = !runtime->context->result.errors;
  bool explained = true;
  for (char **type = types; ready && *type; type++) {
    fputs(type == types ? "" : "\n", stdout);
    fflush(stdout);
    explained &= explain_type(runtime, &sources, *type);
  }
  free_sources(&sources);
  return !close_module(runtime).errors && explained;
}

static int explain(int argc, char **argv) {
  Arguments arguments = {.command = &explain_command, .argc = argc, .argv = argv};
  const char *layout = "";
  while (parse_next_option(&arguments) != -1)
    layout = optarg;
  if (optind == argc)
    exit_with_usage_error(&explain_command, "expected a type, such as '<3 x i24>'");
  LatheTarget *target = load_target(&arguments);
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", context);
  int status = !reader_set_layout(module, layout)                   ? LATHE_BAD_SPEC
               : explain_all(&target->bound, module, argv + optind) ? LATHE_OK
                                                                    : LATHE_FAILED;
  LLVMContextDispose(context);
  lathe_dispose(target);
  return status;
}

const Command explain_command = {
    "explain",
    "Show how a target lays out a type, and by which rows",
    "-t SPEC TYPE...",
    "\n  TYPE                   in LLVM's syntax, such as '<3 x i24>'\n" TARGET_HELP
    "  --layout STRING        the data layout, such as e-p:32:32; LLVM's own by default\n"
    "\nExits 1 if the target refuses a type.\n",
    "t:I:",
    (const struct option[]){{"target", required_argument, nullptr, 't'},
                            {"layout", required_argument, nullptr, 'l'},
                            {0}},
    explain};
