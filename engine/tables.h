/* The table format: what the rule compiler writes and the engine reads.
 *
 * Everything is a flat array and every reference an index, so the tables that `lathe gen` prints
 * as C are the ones that it builds in memory. Index 0 of `nodes` and `tests` means "none".
 *
 * Each list below is a macro, so that both sides derive their enums and names from one place. */
#ifndef LATHE_TABLES_H
#define LATHE_TABLES_H

#include <stdbool.h>
#include <stdint.h>

/* Instructions, in the order of `operations`. Intrinsics and views follow them. */
#define INSTRUCTIONS(X)                                                                            \
  X(ADD, "add") X(SUB, "sub") X(MUL, "mul") X(UDIV, "udiv") X(SDIV, "sdiv") X(UREM, "urem")        \
  X(SREM, "srem") X(SHL, "shl") X(LSHR, "lshr") X(ASHR, "ashr") X(AND, "and") X(OR, "or")          \
  X(XOR, "xor") X(FADD, "fadd") X(FSUB, "fsub") X(FMUL, "fmul") X(FDIV, "fdiv") X(FREM, "frem")    \
  X(TRUNC, "trunc") X(ZEXT, "zext") X(SEXT, "sext") X(FPTRUNC, "fptrunc") X(FPEXT, "fpext")        \
  X(FPTOUI, "fptoui") X(FPTOSI, "fptosi") X(UITOFP, "uitofp") X(SITOFP, "sitofp")                  \
  X(PTRTOINT, "ptrtoint") X(PTRTOADDR, "ptrtoaddr") X(INTTOPTR, "inttoptr")                        \
  X(ADDRSPACECAST, "addrspacecast") X(BITCAST, "bitcast") X(FNEG, "fneg") X(ICMP, "icmp")          \
  X(FCMP, "fcmp") X(SELECT, "select") X(EXTRACTELEMENT, "extractelement")                          \
  X(INSERTELEMENT, "insertelement") X(SHUFFLEVECTOR, "shufflevector") X(FREEZE, "freeze")          \
  X(GETELEMENTPTR, "getelementptr") X(EXTRACTVALUE, "extractvalue") X(INSERTVALUE, "insertvalue")  \
  X(LOAD, "load") X(STORE, "store") X(ATOMICRMW, "atomicrmw") X(CMPXCHG, "cmpxchg")                \
  X(VA_ARG, "va_arg") X(ALLOCA, "alloca") X(SWITCH, "switch") X(PHI, "phi") X(CALL, "call")

enum {
  OP_NONE, /* anything that rules cannot name */
#define X(id, name) OP_##id,
  INSTRUCTIONS(X)
#undef X
      OP_FIRST_NAMED
};

#define FLAGS(X)                                                                                   \
  X(NUW, "nuw", 0x1) X(NSW, "nsw", 0x2) X(EXACT, "exact", 0x4) X(DISJOINT, "disjoint", 0x8)        \
  X(NNEG, "nneg", 0x10) X(SAMESIGN, "samesign", 0x20) X(INBOUNDS, "inbounds", 0xc0)                \
  X(NUSW, "nusw", 0x80) X(FAST, "fast", 0x7f00) X(REASSOC, "reassoc", 0x100)                       \
  X(NNAN, "nnan", 0x200) X(NINF, "ninf", 0x400) X(NSZ, "nsz", 0x800) X(ARCP, "arcp", 0x1000)       \
  X(CONTRACT, "contract", 0x2000) X(AFN, "afn", 0x4000) X(NONATOMIC, "nonatomic", 0x8000)

enum {
#define X(id, name, bits) FLAG_##id = (bits),
  FLAGS(X)
#undef X
      FAST_MATH_SHIFT = 8
};

/* The flags that `op` can carry. Fast-math flags also need a floating-point type. */
static inline unsigned flags_of_operation(unsigned op) {
  switch (op) {
  case OP_ADD:
  case OP_SUB:
  case OP_MUL:
  case OP_SHL:
  case OP_TRUNC: return FLAG_NUW | FLAG_NSW;
  case OP_UDIV:
  case OP_SDIV:
  case OP_LSHR:
  case OP_ASHR: return FLAG_EXACT;
  case OP_OR: return FLAG_DISJOINT;
  case OP_ZEXT:
  case OP_UITOFP: return FLAG_NNEG;
  case OP_ICMP: return FLAG_SAMESIGN;
  case OP_GETELEMENTPTR: return FLAG_INBOUNDS | FLAG_NUW;
  case OP_FADD:
  case OP_FSUB:
  case OP_FMUL:
  case OP_FDIV:
  case OP_FREM:
  case OP_FNEG:
  case OP_FCMP:
  case OP_FPTRUNC:
  case OP_FPEXT:
  case OP_SELECT:
  case OP_PHI:
  case OP_CALL: return FLAG_FAST;
  default: return op >= OP_FIRST_NAMED ? FLAG_FAST : 0;
  }
}

/* The words after icmp, fcmp and atomicrmw. Each list is numbered from its base, in LLVM's order.
 */
#define FCMP_PREDICATES                                                                            \
  "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult",     \
      "ule", "une", "true"
#define ICMP_PREDICATES "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"
#define RMW_PREDICATES                                                                             \
  "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin", "fadd", "fsub",  \
      "fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum"
enum { FCMP_BASE = 0, ICMP_BASE = 32, RMW_BASE = 64 };

#define FLOAT_FORMATS(X)                                                                           \
  X(HALF, "half", 16, 10) X(BFLOAT, "bfloat", 16, 7) X(FLOAT, "float", 32, 23)                     \
  X(DOUBLE, "double", 64, 52) X(FP128, "fp128", 128, 112) X(X86_FP80, "x86_fp80", 80, 63)          \
  X(PPC_FP128, "ppc_fp128", 128, 105)

enum {
#define X(id, name, width, mantissa) FORMAT_##id,
  FLOAT_FORMATS(X)
#undef X
      FORMAT_COUNT
};

/* What a rule is for. The first five are also the ways to lay out a type. */
#define RULE_KINDS(X)                                                                              \
  X(PROMOTE, "promote", 0x1) X(EXPAND, "expand", 0x2) X(SOFTEN, "soften", 0x4)                     \
  X(SPLIT, "split", 0x8) X(UNPACK, "unpack", 0x10) X(LOWER, "lower", 0x20) X(FOLD, "fold", 0x40)   \
  X(COMBINE, "combine", 0x80) X(SHRINK, "shrink", 0x100) X(VIEW, "view", 0x200)                    \
  X(FORBID, "forbid", 0x400)

enum {
#define X(id, name, bit) KIND_##id = (bit),
  RULE_KINDS(X)
#undef X
      KIND_TYPE_ACTIONS = 0x1f
};

/* Each operation has one matcher for each moment at which rules are tried. */
typedef enum { PHASE_LEGALIZE, PHASE_FOLD, PHASE_FORBID, PHASE_COMBINE, PHASE_COUNT } Phase;

/* Built-in functions: name, argument sorts, result sort. Sorts are n(umber), t(ype, or a value
 * for its type), v(alue), l(ist), o(pcode), p(redicate) and - (nothing). */
#define BUILTINS(X)                                                                                \
  X(MIN, "min", "nn", 'n') X(MAX, "max", "nn", 'n') X(ONES, "ones", "n", 'n')                      \
  X(LOG2, "log2", "n", 'n') X(CTZ, "ctz", "n", 'n') X(POPCOUNT, "popcount", "n", 'n')              \
  X(IS_POW2, "is_pow2", "n", 'n') X(SIGNED, "signed", "n", 'n') X(RANGE, "range", "nn", 'l')       \
  X(LEN, "len", "l", 'n') X(REVERSE, "reverse", "l", 'l') X(UNSIGNED, "unsigned", "p", 'p')        \
  X(INVERSE, "inverse", "p", 'p') X(SWAPPED, "swapped", "p", 'p') X(INT, "int", "n", 't')          \
  X(VEC, "vec", "nt", 't') X(TYPE, "type", "t", 't') X(LANE, "lane", "t", 't')                     \
  X(LIKE, "like", "tt", 't') X(STRUCT, "struct", "tt", 't') X(MEMBER, "member", "tn", 't')         \
  X(CONTAINER, "container", "t", 't') X(PART, "part", "t", 't')                                    \
  X(INDEX_TYPE, "index_type", "t", 't') X(WIDTH, "width", "t", 'n') X(LANES, "lanes", "t", 'n')    \
  X(BITS, "bits", "t", 'n') X(PARTS, "parts", "t", 'n') X(SIZE, "size", "t", 'n')                  \
  X(OFFSET, "offset", "tn", 'n') X(MANTISSA, "mantissa", "t", 'n') X(LEGAL, "legal", "t", 'n')     \
  X(PROMOTED, "promoted", "t", 'n') X(SOFTENED, "softened", "t", 'n')                              \
  X(IS_INT, "is_int", "t", 'n') X(IS_FP, "is_fp", "t", 'n') X(IS_IEEE, "is_ieee", "t", 'n')        \
  X(IS_PTR, "is_ptr", "t", 'n') X(IS_VECTOR, "is_vector", "t", 'n')                                \
  X(IS_AGGREGATE, "is_aggregate", "t", 'n') X(DENORMAL_MODE, "denormal_mode", "t", 'n')            \
  X(STACK, "stack", "t", 'v')                            \
  X(IS_CONST, "is_const", "v", 'n') X(IS_POISON, "is_poison", "v", 'n')                            \
  X(VALUE, "value", "v", 'n') X(WITH, "with", "vnv", 'v') X(ONE_USE, "one_use", "v", 'n')          \
  X(FEEDS, "feeds", "vo", 'n') X(ADDRESS, "address", "v", 'v')                                     \
  X(ALIGNMENT_OF, "alignment_of", "v", 'n') X(LANE_STORES, "lane_stores", "v", 'l')                \
  X(ADJACENT, "adjacent", "l", 'n') X(ERASE, "erase", "l", '-') X(MAY_BE, "may_be", "vn", 'l')

enum {
#define X(id, name, arguments, result) BUILTIN_##id,
  BUILTINS(X)
#undef X
      BUILTIN_COUNT
};

/* Names that describe the operation or type that a rule is matched against. */
#define CONTEXT_NAMES(X)                                                                           \
  X(W, "W") X(N, "N") X(P, "P") X(B, "B") X(K, "K") X(R, "R") X(VOLATILE, "volatile")              \
  X(ATOMIC, "atomic") X(ALIGNMENT, "alignment") X(BIG_ENDIAN, "big_endian")

enum {
#define X(id, name) CONTEXT_##id,
  CONTEXT_NAMES(X)
#undef X
      CONTEXT_COUNT
};

#define OPERATORS(X)                                                                               \
  X(ADD, "+") X(SUB, "-") X(MUL, "*") X(DIV, "/") X(MOD, "%") X(SHL, "<<") X(SHR, ">>")            \
  X(AND, "&") X(OR, "|") X(XOR, "^") X(EQ, "==") X(NE, "!=") X(LT, "<") X(LE, "<=") X(GT, ">")     \
  X(GE, ">=")

typedef enum {
#define X(id, text) OPERATOR_##id,
  OPERATORS(X)
#undef X
} Operator;

enum { FIELD_ANY, FIELD_BITS, FIELD_LANES, FIELD_PARTS };
enum {
  CLASS_ANY,
  CLASS_INT,
  CLASS_FP,
  CLASS_POINTERS,
  CLASS_SCALARS,
  CLASS_VECTOR,
  CLASS_INTS,
  CLASS_FPS,
  CLASS_INDEX,
  CLASS_PTR,
  CLASS_CONDITION,
  CLASS_METADATA,
  CLASS_AGGREGATE
};
enum {
  TYPE_ACTION_LEGAL,
  TYPE_ACTION_PROMOTE,
  TYPE_ACTION_EXPAND,
  TYPE_ACTION_SOFTEN,
  TYPE_ACTION_SPLIT,
  TYPE_ACTION_WIDEN,
  TYPE_ACTION_UNPACK
};

/* PATTERN_ nodes test a subject, EXPR_ nodes compute, and MODIFIER_ nodes qualify an EXPR_EMIT. */
#define RULE_EXPR_KINDS(X)                                                                              \
  X(PATTERN_ANY)       /* matches anything */                                                            \
  X(PATTERN_AND)       /* every child matches */                                                         \
  X(PATTERN_OR)    /* some child matches */                                                          \
  X(PATTERN_BIND)      /* sets slot `value`, or equals it once set */                                    \
  X(PATTERN_EQUAL)     /* equals the child expression */                                                 \
  X(PATTERN_OP)        /* an operation in set `value`, with the children as operands; `sub` is the */    \
                 /* bit of RuleCandidate.swaps that exchanges the first two */                             \
  X(PATTERN_REST)      /* the remaining operands go to slot `value` */                                   \
  X(PATTERN_OPCODE)    /* the opcode matches the child */                                                \
  X(PATTERN_FLAGS)     /* the operation has all the flags `value` */                                     \
  X(PATTERN_PREDICATE) /* the predicate, swapped if bit `sub` is, matches the child */                   \
  X(PATTERN_ACCESSED)  /* the type that is loaded, allocated or indexed matches the child */             \
  X(PATTERN_MASK)      /* the shuffle mask matches the child */                                          \
  X(PATTERN_CONSTANT)  /* an integer constant or splat whose number matches the child */                 \
  X(PATTERN_FLOAT)     /* a float constant or splat equal to the child expression */                     \
  X(PATTERN_POISON)    /* poison, or with `sub` undef */                                                 \
  X(PATTERN_TYPE)      /* the value's type matches the child */                                          \
  X(PATTERN_INT)       /* an integer type whose width matches the child */                               \
  X(PATTERN_VECTOR)    /* a vector type: lanes, lane type */                                             \
  X(PATTERN_CLASS)     /* a type of class `sub` */                                                       \
  X(EXPR_NUMBER)    /* `value` */                                                                     \
  X(EXPR_BIGINT)       /* the number at words[value]: a count, then two's complement words */            \
  X(EXPR_FLOAT)     /* the double whose bits are words[value] */                                      \
  X(EXPR_BOOL)      /* `value` */                                                                     \
  X(EXPR_POISON)    /* poison, or with `sub` undef */                                                 \
  X(EXPR_OPCODE)    /* operation `value` */                                                           \
  X(EXPR_PREDICATE) /* predicate `value` */                                                           \
  X(EXPR_FORMAT)    /* the float type `sub` */                                                        \
  X(EXPR_PTR)       /* the pointer type of address space 0 */                                         \
  X(EXPR_VECTOR)    /* a vector type: lanes, lane type */                                             \
  X(EXPR_VARIABLE)      /* variable `value` */                                                            \
  X(EXPR_OPTION)    /* option `value` */                                                              \
  X(EXPR_CONTEXT)   /* context name `sub` */                                                          \
  X(EXPR_NOT)       /* !child */                                                                      \
  X(EXPR_BINARY)    /* Operator `sub` on two numbers */                                               \
  X(EXPR_AND)       /* && */                                                                          \
  X(EXPR_OR)        /* || */                                                                          \
  X(EXPR_CONDITIONAL)    /* condition, then, else; coverage points `value` and `value` + 1 count the branches */         \
  X(EXPR_LIST)      /* the children, with each EXPR_SPREAD or EXPR_COMPREHENSION giving any number of items */       \
  X(EXPR_SPREAD)    /* the items of the child */                                                      \
  X(EXPR_COMPREHENSION)    /* for slot `value` in a list, or with `sub` below a count: source, item, filter */ \
  X(EXPR_INDEX)   /* an item of a list or a part of a value */                                        \
  X(EXPR_FRAGMENT)   /* an item of a list or K lanes of a value */                                       \
  X(EXPR_LANE)    /* a lane of a value */                                                             \
  X(EXPR_FIELD)   /* field `sub` of a value */                                                        \
  X(EXPR_VIEW)    /* view `value` of a value */                                                       \
  X(EXPR_KNOWN)   /* whether that view costs nothing */                                               \
  X(EXPR_ASSERT_VIEW)   /* the child, which is also view `value` of the rule's result */                    \
  X(EXPR_BUILTIN) /* built-in function `sub` */                                                       \
  X(EXPR_CALL)    /* definition `value` */                                                            \
  X(EXPR_TYPED)   /* type, then what to make a value of that type from */                             \
  X(EXPR_EMIT)    /* operation `value`: `sub` MODIFIER_ nodes, then the operands */                          \
  X(MODIFIER_OPCODE)  /* the child gives the operation */                                                 \
  X(MODIFIER_FLAGS)   /* flags `value`, and with `sub` those of the matched operation */                  \
  X(MODIFIER_PREDICATE) /* the child gives the predicate */                                               \
  X(MODIFIER_ACCESSED)  /* the type that is loaded, allocated or indexed */                               \
  X(MODIFIER_TO)        /* the result type */                                                             \
  X(MODIFIER_AT)        /* a fragment of the matched access, at this byte offset */                          \
  X(MODIFIER_ALIGN)     /* the alignment */                                                               \
  X(EXPR_BLOCK)     /* the children in order; the last gives the result */                             \
  X(EXPR_ASSIGN)    /* a value, then one or more EXPR_VARIABLE or EXPR_INDEX targets */                         \
  X(EXPR_FOR)       /* as EXPR_COMPREHENSION, with a body in place of the item */                                 \
  X(EXPR_WHEN)      /* run-time condition, then, else, and the variables they assign */               \
  X(EXPR_LOOP)      /* body, run-time condition, and the variables the body assigns */                \
  X(EXPR_TEXT)      /* the metadata string strings[value], as a value */                              \
  X(EXPR_REJECT)    /* refuses with strings[value] */                                                 \
  X(EXPR_KEEP)      /* leaves the source instruction as it is */                                      \
  X(EXPR_TYPE_ACTION)       /* type action `sub`, with its argument if there is a child */

typedef enum {
#define X(id) id,
  RULE_EXPR_KINDS(X)
#undef X
} RuleExprKind;

typedef struct {
  uint8_t kind, sub;
  uint16_t count; /* children are nodes[first] to nodes[first + count - 1] */
  uint32_t first;
  int32_t value;
  uint32_t line;
} RuleExpr;

/* One operand or result of a signature. */
enum { TYPE_VAR_NONE, TYPE_VAR_T, TYPE_VAR_U, TYPE_VAR_MASK, TYPE_VAR_LANE, TYPE_VAR_FIXED };
typedef struct {
  uint8_t role, type_class;
  uint8_t width; /* of a TYPE_VAR_FIXED integer */
  bool constant;
} OperandConstraint;

enum {
  TRAIT_COMMUTATIVE = 0x1,
  TRAIT_READS = 0x2,
  TRAIT_EFFECT = 0x4,
  TRAIT_VARIADIC = 0x8,    /* the last operand slot repeats zero or more times */
  TRAIT_UNDECLARED = 0x10, /* an intrinsic that rules name without a signature */
  TRAIT_VIEW = 0x20
};

typedef struct {
  const char *name; /* "add", "llvm.ctpop", or a view's name */
  uint8_t traits, operands, results;
  uint32_t slots;                 /* the operands' slots, then the results' */
  uint32_t matchers[PHASE_COUNT]; /* into `tests` */
  uint32_t file, line;            /* where it was first named */
} Operation;

/* A rewrite rule, a type rule or a definition. */
typedef struct {
  const char *name;
  uint16_t kinds;
  uint8_t variables;
  uint8_t parameters; /* of a definition: its first variables */
  bool helper;        /* a definition that becomes a function of the module */
  bool names_set;     /* a rule whose pattern does not spell out all its opcodes */
  uint32_t pattern, guard, body;
  uint32_t site; /* of a type rule; other rules have one for each candidate */
  uint32_t file, line, column;
} Rule;

/* A decision tree narrows an operation's rules to those whose operands have the right opcodes
 * and constants. Every matching edge is followed, and `rest` too. */
typedef struct {
  uint32_t path; /* to the operand tested: 1 + its index, four bits a step, first step lowest */
  uint32_t first_case, cases;
  uint32_t first_entry, entries; /* the rules that need no further test */
  uint32_t rest;
} DecisionNode;

/* KEY_SAME: the operand is the very value at the path `key`. */
enum { KEY_OP, KEY_CONSTANT, KEY_NUMBER, KEY_POISON, KEY_SAME };
typedef struct {
  uint32_t kind;
  int32_t key; /* a test's cases are sorted by kind, then key */
  uint32_t next;
} DecisionEdge;

typedef struct {
  uint32_t order; /* the lowest is tried first */
  uint32_t rule, site;
  uint16_t kinds;
  uint8_t swaps; /* which commutative operations match with their operands exchanged */
} RuleCandidate;

/* What coverage counts: a type rule, one opcode of a rule, or a branch of a static condition. */
enum { COVERAGE_TYPE_RULE, COVERAGE_RULE, COVERAGE_THEN, COVERAGE_ELSE };
typedef struct {
  uint8_t kind;
  uint16_t op;
  const char *owner; /* the name of its rule or definition */
  uint32_t file, line, column;
} CoveragePoint;

typedef struct {
  const char *name; /* with hyphens, as on the command line */
  bool is_flag;
  int32_t initial;
  uint32_t file, line, column;
} Option;

typedef struct {
  const char *path; /* for a built-in file, "rules/..." */
  bool shipped;
} RulesFile;

typedef struct {
  bool is_module_target;      /* a `target`, not a `pass` */
  bool result_pointers;       /* results = pointers */
  bool kernels_only;          /* functions = kernels */
  bool rematerialize_at_uses; /* edges = fresh */
  bool local_storage;         /* storage = local */
  uint32_t arguments;         /* the most that a function takes directly; 0 for any number */
} Settings;

#define TABLE_ARRAYS(X)                                                                            \
  X(RuleExpr, nodes)                                                                                   \
  X(Operation, operations)                                                                         \
  X(OperandConstraint, slots) X(Rule, rows) X(Rule, rules) X(Rule, definitions) X(DecisionNode, tests) X(DecisionEdge, cases)   \
      X(RuleCandidate, entries) X(CoveragePoint, sites) X(Option, options) X(RulesFile, files) X(Text, strings)     \
          X(uint64_t, words) X(uint16_t, sets) /* each a count, then that many operations */

typedef const char *Text;

typedef struct LatheTables {
  const char *name;
  Settings settings;
#define X(type, field)                                                                             \
  const type *field;                                                                               \
  uint32_t field##_count;
  TABLE_ARRAYS(X)
#undef X
} Tables;

#endif
