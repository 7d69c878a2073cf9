/* The state that the stages of the rule compiler share. */
#ifndef LATHE_GEN_CORE_COMPILER_H
#define LATHE_GEN_CORE_COMPILER_H

#include <setjmp.h>

#include "engine/tables.h"
#include "gen/core/ast.h"
#include "gen/core/input.h"

enum { MAX_NESTING = 100, MAX_VARIABLES = 255, MAX_SWAPS = 6, MAX_ERRORS = 50 };

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum {
  RULE_TYPE_ANY = '?',
  RULE_TYPE_NUMBER = 'n',
  RULE_TYPE_TYPE = 't',
  RULE_TYPE_VALUE = 'v',
  RULE_TYPE_LIST = 'l',
  RULE_TYPE_OPCODE = 'o',
  RULE_TYPE_PREDICATE = 'p',
  RULE_TYPE_VOID = '-'
} RuleType;

typedef struct {
  RuleExpr node;
  RuleType sort;
} Expr;

typedef ARRAY(RuleExpr) ExprVector;

typedef ARRAY(uint16_t) Opcodes;

/* What a value's or a type's lanes are, where the text alone shows it. */
typedef enum { ELEMENT_UNKNOWN, ELEMENT_INT, ELEMENT_FP, ELEMENT_PTR } ElementKind;

typedef struct {
  const char *name;
  RuleType sort;
  ElementKind lanes;
  int32_t width; /* of an integer, where a pattern states it */
  bool untyped;  /* assigned a bare number */
  bool hidden;   /* out of scope */
  bool constant; /* bound to a constant operand */
  bool pack;     /* bound by `%x...` */
  bool carried;  /* assigned in the run-time region being compiled */
  int element;   /* the variable bound to this pack's element inside a spread, or 0 */
} Variable;

/* The rule, type rule or definition being compiled. */
typedef struct {
  const char *name;
  unsigned kinds;
  const Opcodes *matched; /* in a rule's guard and body */
  bool is_row, is_definition, in_pattern, names_set;
  bool suppresses_undefined_errors; /* after a syntax error, undefined names are not reported */
  Variable *variables;              /* capacity MAX_VARIABLES, of which `count` are set */
  int count;
  int region_start; /* variables below this index were set outside the run-time region */
  int swaps;
} Scope;

typedef struct {
  const Ast *ast;
  enum { DEF_NEW, DEF_COMPILING, DEF_DONE } state;
  RuleType sort;
} Definition;

typedef struct {
  const char *name;
  Opcodes members;
  const Token *token; /* its first mention */
  bool used;
} OpcodeSet;

/* One opcode of a rule's pattern, in one order of its commutative operands. */
typedef struct {
  uint16_t op;
  Phase phase;
  RuleCandidate entry;
} Candidate;

typedef struct {
  const Token *token; /* may be nullptr */
  const char *text;
} Message;

typedef struct Chunk Chunk;

typedef struct Compiler Compiler;

struct Compiler {
  Tables tables; /* first, so that gen_free finds the rest */
  const GenInput *input;
  /* A call needs the type of its callee, so find_definition compiles that on demand. */
  void (*compile_callee)(Compiler *compiler, uint32_t index);
  Chunk *chunks;
  char *unused; /* the last chunk has `capacity` bytes left here */
  size_t capacity;
  jmp_buf out_of_memory; /* only this compiler's own frames lie between */
  unsigned errors;       /* found; not all are shown */
  ARRAY(Message) messages;
  uint32_t visit, def_depth, settings_stated;
  bool suggesting;
  bool import_failed;                   /* undefined functions and views are then not reported */
  ARRAY(const char *) suppressed_names; /* likewise: what wrong declarations meant to declare */
  const Ast *first_table;
  const Ast *table; /* the last one compiled */
  Scope *scope;
  ARRAY(Source *) sources; /* in order of priority; the operations' file is last */
  Tokens token_buffer;     /* for the file that is being read */
  uint16_t buckets[1024];  /* operations by the hash of their names */
  ARRAY(uint16_t) next_in_bucket;
  ARRAY(Definition) defs;
  ARRAY(OpcodeSet) named_sets;
  ARRAY(Candidate) candidates;
#define X(type, field) ARRAY(type) field;
  TABLE_ARRAYS(X)
#undef X
};

#endif
