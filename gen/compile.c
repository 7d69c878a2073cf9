/* Runs the compiler's stages. */
#include <stdlib.h>

#include "gen/codegen/decision_tree.h"
#include "gen/core/arena.h"
#include "gen/core/diagnostic.h"
#include "gen/gen.h"
#include "gen/sema/declarations.h"
#include "gen/sema/definitions.h"
#include "gen/sema/rules.h"
#include "gen/sema/table.h"
#include "gen/syntax/sources.h"

static const char *get_file_stem(Compiler *compiler, const char *path) {
  const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  return copy_text(compiler, name, strcspn(name, "."));
}

static int compare_labels(const void *left, const void *right) {
  const Token *a = left;
  const Token *b = right;
  int order = strcmp(a->text, b->text);
  return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

/* Reports and coverage tell rules apart by their labels. */
static void check_labels(Compiler *compiler, const Source *source) {
  Tokens labels = {0};
  for (const Ast *ast = source->declarations->first; ast; ast = ast->next)
    if (ast->kind == A_RULE && ast->first->kind == A_NAME)
      PUSH(compiler, labels, *ast->first->token);
  if (labels.count)
    qsort(labels.items, labels.count, sizeof(Token), compare_labels);
  for (uint32_t i = 1; i < labels.count; i++)
    if (is_same_text(labels.items[i].text, labels.items[i - 1].text))
      report_error_at(compiler, &labels.items[i], "'%s' already labels the rule on line %u",
                      labels.items[i].text, labels.items[i - 1].line);
}

static void compile_rules(Compiler *compiler, const Source *source) {
  check_labels(compiler, source);
  uint32_t next_def = source->first_def;
  for (const Ast *ast = source->declarations->first; ast; ast = ast->next)
    if (ast->kind == A_RULE)
      compile_rule(compiler, ast, ast->first->next);
    else if (ast->kind == A_TABLE)
      compile_table(compiler, ast);
    else if (ast->kind == A_DEF && compiler->defs.items[next_def++].state == DEF_NEW)
      compile_definition(compiler, next_def - 1);
}

static bool compile(Compiler *compiler) {
  if (setjmp(compiler->out_of_memory)) {
    compiler->input->report(compiler->input->data, "error: out of memory while compiling rules");
    return false;
  }
  PUSH(compiler, compiler->nodes, (RuleExpr){0});
  load_sources(compiler);
  declare_all(compiler);
  for (uint32_t i = 0; i < compiler->sources.count; i++)
    declare_definitions(compiler, compiler->sources.items[i]);
  for (uint32_t i = 0; i < compiler->sources.count; i++)
    compile_rules(compiler, compiler->sources.items[i]);
  check_unused_sets(compiler);
  if (!compiler->errors)
    check_table(compiler);
  flush_errors(compiler);
  if (compiler->errors)
    return false;
  build_decision_trees(compiler);
  if (!compiler->tables.name)
    compiler->tables.name = get_file_stem(compiler, compiler->input->path);
#define X(type, field)                                                                             \
  compiler->tables.field = compiler->field.items;                                                                \
  compiler->tables.field##_count = compiler->field.count;
  TABLE_ARRAYS(X)
#undef X
  return true;
}

const Tables *gen_compile(const GenInput *input) {
  Compiler *compiler = calloc(1, sizeof *compiler);
  if (!compiler) {
    input->report(input->data, "error: out of memory while compiling rules");
    return nullptr;
  }
  compiler->input = input;
  compiler->compile_callee = compile_definition;
  if (compile(compiler))
    return &compiler->tables;
  gen_free(&compiler->tables);
  return nullptr;
}

void gen_free(const Tables *tables) {
  Compiler *compiler = (Compiler *)tables;
  free_arena(compiler);
  free(compiler);
}
