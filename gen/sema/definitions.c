#include "gen/sema/definitions.h"

#include "gen/core/arena.h"
#include "gen/core/diagnostic.h"
#include "gen/sema/declarations.h"

enum { MAX_DEF_DEPTH = 32 };

/* Looks in `source`, then in what it imports, so that no file can change another's meaning. */
static int find_visible_definition(Compiler *compiler, Source *source, Suggestion *suggestion) {
  if (source->visit == compiler->visit)
    return -1;
  source->visit = compiler->visit;
  for (uint32_t i = source->first_def; i < source->first_def + source->def_count; i++) {
    const char *name = compiler->defs.items[i].ast->first->token->text;
    if (is_same_text(name, suggestion->word))
      return (int)i;
    if (compiler->suggesting)
      add_suggestion_candidate(suggestion, name);
  }
  int found = -1;
  for (uint32_t i = 0; i < source->imports.count && found < 0; i++)
    found = find_visible_definition(compiler, source->imports.items[i], suggestion);
  return found;
}

void suggest_definitions(Compiler *compiler, const Token *name, Suggestion *suggestion) {
  compiler->visit++;
  compiler->suggesting = true;
  find_visible_definition(compiler, name->source, suggestion);
  compiler->suggesting = false;
}

int find_definition(Compiler *compiler, const Token *name) {
  compiler->visit++;
  int index = find_visible_definition(compiler, name->source, &(Suggestion){.word = name->text});
  if (index < 0 || compiler->defs.items[index].state == DEF_DONE)
    return index;
  if (compiler->defs.items[index].state == DEF_COMPILING)
    report_error_at(compiler, name, "'%s' calls itself; use 'for' or 'loop'", name->text);
  else if (compiler->def_depth == MAX_DEF_DEPTH)
    report_error_at(compiler, name, "definitions nest more than %d deep", MAX_DEF_DEPTH);
  else
    compiler->compile_callee(compiler, (uint32_t)index);
  return index;
}

void declare_definitions(Compiler *compiler, Source *source) {
  source->first_def = compiler->defs.count;
  for (const Ast *ast = source->declarations->first; ast; ast = ast->next) {
    if (ast->kind != A_DEF)
      continue;
    const Token *name = ast->first->token;
    if (find_operation(compiler, name))
      report_error_at(compiler, name, "'%s' is an operation, so it cannot name a definition",
                      name->text);
    for (uint32_t i = source->first_def; i < compiler->defs.count; i++)
      if (is_same_text(compiler->defs.items[i].ast->first->token->text, name->text))
        report_error_at(compiler, name, "'%s' is already defined on line %u", name->text,
                        compiler->defs.items[i].ast->token->line);
    PUSH(compiler, compiler->defs, ((Definition){ast, DEF_NEW, RULE_TYPE_ANY}));
    PUSH(compiler, compiler->definitions, (Rule){0});
    source->def_count++;
  }
}
