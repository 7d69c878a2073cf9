#include "gen/sema/declarations.h"

#include "gen/core/arena.h"
#include "gen/core/diagnostic.h"
#include "gen/core/keywords.h"
#include "gen/sema/literals.h"
#include "gen/sema/signatures.h"

enum { MAX_OPERATIONS = 20000 };

static uint16_t *get_bucket(Compiler *compiler, const char *name) {
  unsigned hash = 0;
  for (; *name; name++)
    hash = hash * 31 + (unsigned char)*name;
  return &compiler->buckets[hash % COUNT_OF(compiler->buckets)];
}

static int push_operation(Compiler *compiler, Operation operation) {
  uint16_t *bucket = get_bucket(compiler, operation.name);
  PUSH(compiler, compiler->next_in_bucket, *bucket);
  *bucket = (uint16_t)compiler->operations.count;
  PUSH(compiler, compiler->operations, operation);
  return *bucket;
}

static int lookup_operation(Compiler *compiler, const char *name, bool is_view) {
  for (uint32_t i = *get_bucket(compiler, name); i; i = compiler->next_in_bucket.items[i]) {
    const Operation *known = &compiler->operations.items[i];
    if (!(known->traits & TRAIT_VIEW) == !is_view && is_same_text(known->name, name))
      return (int)i;
  }
  return 0;
}

static int add_operation(Compiler *compiler, const char *name, uint8_t traits, const Token *at) {
  if (compiler->operations.count == MAX_OPERATIONS) {
    report_error_at(compiler, at, "more than %d operations", MAX_OPERATIONS);
    return OP_CALL;
  }
  Operation operation = {
      .name = name, .traits = traits, .file = at->source->index, .line = at->line};
  return push_operation(compiler, operation);
}

/* LLVM also answers to an intrinsic's name with any suffix. */
static void check_intrinsic(Compiler *compiler, const char *name, const Token *token) {
  if (!compiler->input->intrinsic_id || token->source->shipped)
    return;
  size_t length = strlen(name);
  unsigned id = compiler->input->intrinsic_id(name, length);
  for (const char *dot; id && (dot = memrchr(name, '.', length)) &&
                        compiler->input->intrinsic_id(name, (size_t)(dot - name)) == id;)
    length = (size_t)(dot - name);
  if (id && name[length]) {
    report_error_at(compiler, token, "name an intrinsic without its types: '%.*s'",
                    (int)(strlen(token->text) - strlen(name + length)), token->text);
  } else if (!id) {
    Suggestion suggestion = {.word = format_text(compiler, "@%s", name + strlen("llvm."))};
    suggest_opcodes(compiler, &suggestion);
    report_unknown_name(compiler, token, "intrinsic", &suggestion);
  }
}

/* Any intrinsic may be named. Without a signature it takes any operands and is never dropped. */
int find_operation(Compiler *compiler, const Token *token) {
  if (token->text[0] != '@')
    return lookup_operation(compiler, token->text, false);
  const char *name = token->text + 1;
  if (strncmp(name, "llvm.", 5) != 0) {
    char *full = allocate_bytes(compiler, sizeof "llvm." + strlen(name));
    stpcpy(stpcpy(full, "llvm."), name);
    name = full;
  }
  int op = lookup_operation(compiler, name, false);
  if (op)
    return op;
  check_intrinsic(compiler, name, token);
  return add_operation(compiler, name, TRAIT_UNDECLARED | TRAIT_EFFECT, token);
}

int find_view(Compiler *compiler, const Token *token, bool required) {
  int op = lookup_operation(compiler, token->text, true);
  if (op || !required)
    return op;
  static const char *const fields[] = {"any", "bits", "lane", "lanes", "parts"};
  Suggestion suggestion = {.word = token->text};
  for (size_t i = 0; i < COUNT_OF(fields); i++)
    add_suggestion_candidate(&suggestion, fields[i]);
  for (uint32_t i = 1; i < compiler->operations.count; i++)
    if (compiler->operations.items[i].traits & TRAIT_VIEW)
      add_suggestion_candidate(&suggestion, compiler->operations.items[i].name);
  report_unknown_name(compiler, token, "view", &suggestion);
  return 0;
}

static OpcodeSet *find_set(Compiler *compiler, const char *name) {
  for (uint32_t i = 0; i < compiler->named_sets.count; i++)
    if (is_same_text(compiler->named_sets.items[i].name, name))
      return &compiler->named_sets.items[i];
  return nullptr;
}

static void add_opcode(Compiler *compiler, Opcodes *opcodes, uint16_t op) {
  for (uint32_t i = 0; i < opcodes->count; i++)
    if (opcodes->items[i] == op)
      return;
  PUSH(compiler, *opcodes, op);
}

static void add_set(Compiler *compiler, const Token *name, const Opcodes *opcodes) {
  if (name->text[0] == '@' || find_operation(compiler, name))
    report_error_at(compiler, name, "'%s' is an operation, so it cannot name a set", name->text);
  if (!find_set(compiler, name->text))
    PUSH(compiler, compiler->named_sets, ((OpcodeSet){.name = name->text, .token = name}));
  for (uint32_t i = 0; i < opcodes->count; i++)
    add_opcode(compiler, &find_set(compiler, name->text)->members, opcodes->items[i]);
}

bool is_opcode_name(Compiler *compiler, const Ast *ast) {
  while (is_alternative(ast))
    ast = ast->first;
  return ast->kind == A_INTRINSIC ||
         (ast->kind == A_NAME &&
          (find_operation(compiler, ast->token) || find_set(compiler, ast->token->text)));
}

void suggest_opcodes(Compiler *compiler, Suggestion *suggestion) {
  if (compiler->messages.count > MAX_ERRORS)
    return;
  for (uint32_t i = 1; i < compiler->operations.count; i++) {
    const char *name = compiler->operations.items[i].name;
    bool intrinsic = strncmp(name, "llvm.", 5) == 0;
    if (intrinsic || i < OP_FIRST_NAMED)
      add_suggestion_candidate(suggestion,
                               intrinsic ? format_text(compiler, "@%s", name + 5) : name);
  }
  for (uint32_t i = 0; i < compiler->named_sets.count; i++)
    add_suggestion_candidate(suggestion, compiler->named_sets.items[i].name);
}

bool collect_opcodes(Compiler *compiler, const Ast *ast, Opcodes *out) {
  if (is_alternative(ast) || ast->kind == A_ITEMS) {
    bool ok = true;
    for (const Ast *child = ast->first; child; child = child->next)
      ok &= collect_opcodes(compiler, child, out);
    return ok;
  }
  if (ast->kind != A_NAME && ast->kind != A_INTRINSIC && ast->kind != A_CALL) {
    report_error_at(compiler, ast->token, "expected an opcode, an @intrinsic or a set of them");
    return false;
  }
  int op = find_operation(compiler, ast->token);
  OpcodeSet *set = op ? nullptr : find_set(compiler, ast->token->text);
  if (set)
    set->used = true;
  if (set && compiler->scope)
    compiler->scope->names_set = true;
  if (op)
    add_opcode(compiler, out, (uint16_t)op);
  for (uint32_t i = 0; set && i < set->members.count; i++)
    add_opcode(compiler, out, set->members.items[i]);
  if (op || (set && set->members.count))
    return true;
  Suggestion suggestion = {.word = ast->token->text};
  suggest_opcodes(compiler, &suggestion);
  report_unknown_name(compiler, ast->token, "opcode", &suggestion);
  return false;
}

/* `is` makes any set that it names, so a misspelt one shows only in that nothing uses it. */
void check_unused_sets(Compiler *compiler) {
  for (uint32_t i = 0; i < compiler->named_sets.count && compiler->messages.count <= MAX_ERRORS;
       i++) {
    const OpcodeSet *set = &compiler->named_sets.items[i];
    Suggestion suggestion = {.word = set->name};
    for (uint32_t k = 0; k < i && compiler->named_sets.items[k].token->source->shipped; k++)
      if (!set->used && !set->token->source->shipped)
        add_suggestion_candidate(&suggestion, compiler->named_sets.items[k].name);
    if (suggestion.best)
      report_error_at(compiler, set->token, "nothing uses the set '%s'; did you mean '%s'?",
                      set->name, suggestion.best);
  }
}

static void declare_traits(Compiler *compiler, const Ast *after, const Opcodes *declared) {
  static const char *const words[] = {"commutative", "reads", "effect"};
  static const uint8_t traits[] = {TRAIT_COMMUTATIVE, TRAIT_READS, TRAIT_EFFECT};
  for (const Ast *item = after; item; item = item->next) {
    bool fits = item == after ? item->kind == A_PHRASE || is_same_text(item->token->text, "is")
                              : item->kind == A_PHRASE;
    if (!fits || item->count != 1 || item->first->kind != A_NAME) {
      report_error_at(compiler, item->token, "expected 'is' and the names of sets");
      return;
    }
    add_set(compiler, item->first->token, declared);
    int trait = find_word(item->first->token->text, words, COUNT_OF(words));
    for (uint32_t i = 0; trait >= 0 && i < declared->count; i++)
      compiler->operations.items[declared->items[i]].traits |= traits[trait];
  }
}

static void declare_operations(Compiler *compiler, const Ast *ast) {
  Operation signature = {0};
  read_signature(compiler, ast->first->next, ast->last->first, &signature);
  Opcodes declared = {0};
  for (const Ast *name = ast->first->first; name; name = name->next) {
    int op = find_operation(compiler, name->token);
    Operation *operation = &compiler->operations.items[op];
    if (!op) {
      report_error_at(compiler, name->token, "only intrinsics can be declared; write '@%s'",
                      name->token->text);
    } else if (!(operation->traits & TRAIT_UNDECLARED)) {
      report_error_at(
          compiler, name->token, "'%s' is already declared at %s:%u; `set` adds it to a set",
          name->token->text, compiler->files.items[operation->file].path, operation->line);
    } else {
      signature.name = operation->name;
      signature.file = name->token->source->index;
      signature.line = name->token->line;
      *operation = signature;
      add_opcode(compiler, &declared, (uint16_t)op);
    }
  }
  declare_traits(compiler, ast->last->first->next, &declared);
}

static const char *replace_underscores(Compiler *compiler, const char *name) {
  char *copy = copy_text(compiler, name, strlen(name));
  for (char *p = copy; (p = strchr(p, '_'));)
    *p = '-';
  return copy;
}

int find_option(Compiler *compiler, const char *name) {
  name = compiler->options.count ? replace_underscores(compiler, name) : name;
  for (uint32_t i = 0; i < compiler->options.count; i++)
    if (is_same_text(compiler->options.items[i].name, name))
      return (int)i;
  return -1;
}

/* The first declaration of an option gives its default. */
static void declare_option(Compiler *compiler, const Ast *ast) {
  const Token *at = ast->token;
  Option option = {replace_underscores(compiler, at->text),
                   true,
                   is_word(ast->first, "true"),
                   at->source->index,
                   at->line,
                   get_column(at)};
  if (ast->first->kind == A_NUMBER &&
      compile_number_literal(compiler, ast->first).node.kind == EXPR_NUMBER) {
    option.is_flag = false;
    option.initial = compile_number_literal(compiler, ast->first).node.value;
  } else if (!option.initial && !is_word(ast->first, "false")) {
    report_error_at(compiler, ast->first->token,
                    "an option starts as true, false or a number below 2^31");
  }
  if (find_option(compiler, option.name) < 0)
    PUSH(compiler, compiler->options, option);
}

static void process_declaration(Compiler *compiler, const Ast *ast) {
  if (ast->kind == A_SET) {
    Opcodes members = {0};
    if (collect_opcodes(compiler, ast->first, &members))
      add_set(compiler, ast->token, &members);
    else
      PUSH(compiler, compiler->suppressed_names, ast->token->text);
  } else if (ast->kind == A_RULE && is_same_text(ast->token->text, "view")) {
    const Token *name = ast->first->next->token;
    if (!find_view(compiler, name, false))
      add_operation(compiler, name->text, TRAIT_VIEW, name);
  }
}

void declare_all(Compiler *compiler) {
  static const char *const instructions[] = {"",
#define X(id, name) name,
                                             INSTRUCTIONS(X)
#undef X
  };
  for (size_t i = 0; i < COUNT_OF(instructions); i++)
    push_operation(compiler, (Operation){.name = instructions[i], .traits = TRAIT_UNDECLARED});
  /* Imported files first: what a file adds to a set may build on theirs. */
  for (uint32_t i = compiler->sources.count; i-- > 0;)
    for (const Ast *ast = compiler->sources.items[i]->declarations->first; ast; ast = ast->next)
      if (ast->kind == A_OP)
        declare_operations(compiler, ast);
  for (uint32_t i = compiler->sources.count; i-- > 0;)
    for (const Ast *ast = compiler->sources.items[i]->declarations->first; ast; ast = ast->next)
      process_declaration(compiler, ast);
  for (uint32_t i = 0; i < compiler->sources.count; i++)
    for (const Ast *ast = compiler->sources.items[i]->declarations->first; ast; ast = ast->next)
      for (const Ast *row = ast->kind == A_TABLE ? ast->last->first : nullptr; row; row = row->next)
        if (row->kind == A_OPTION)
          declare_option(compiler, row);
}
