/* A node of the pending IR.
 *
 * A function is rewritten in two steps. First its instructions are imported and rules run, which
 * creates nodes and no LLVM instructions. An operation that is still illegal is matched again at
 * once, so each value becomes a tree of parts whose leaves are legal:
 *
 *   %r = add <2 x i24> %a, %b        r -split-> [i24, i24] -promote-> [add i32], [add i32]
 *
 * Then the commit materializes only the live nodes, and erases what they replace. */
#ifndef LATHE_ENGINE_IR_NODE_H
#define LATHE_ENGINE_IR_NODE_H

#include "engine/ir/type.h"

typedef struct InsertPoint InsertPoint;
typedef struct Signature Signature;

typedef VECTOR(Node *) NodeVector;

typedef enum {
  NODE_PENDING,   /* an operation that is not yet legalized */
  NODE_CONSTANT,  /* constant data; it lives as long as the ModuleContext */
  NODE_EXTERNAL,  /* any other value that is in the IR and stays */
  NODE_PARTS,     /* exists only as its parts */
  NODE_REPLACED,  /* an instruction or argument whose value is now `result` */
  NODE_OPERATION, /* an operation; this and later kinds are materialized if live */
  NODE_PHI,
  NODE_CALL, /* a call under the target's convention */
  NODE_RETURN,
  NODE_EXCEPTION, /* a landingpad or a resume */
  NODE_REGION,    /* the branches of a `when` or `loop` */
  NODE_ARGUMENT   /* argument `number` of the function with the new signature */
} NodeKind;

enum {
  NODE_IS_LIVE = 0x1,
  NODE_HAS_OPERANDS = 0x2, /* an external node whose operands are imported */
  NODE_HAS_OPCODE = 0x4,   /* an external node whose `op` is imported */
  NODE_IS_POISON = 0x8,
  NODE_IS_UNDEF = 0x10,
  NODE_IS_INT = 0x20,         /* an integer constant or splat; `number` is its signed value */
  NODE_IS_WIDE = 0x40,        /* that value needs more than 64 bits */
  NODE_IS_RELOCATABLE = 0x80, /* an external node that is a constant */
  NODE_IS_VOLATILE = 0x100,
  NODE_IS_ATOMIC = 0x200,
  NODE_HAS_METADATA = 0x400, /* on `source_instruction` */
  NODE_HAS_BUNDLES = 0x800,
  NODE_HAS_FIXED_TYPE = 0x1000, /* LLVM fixes its aggregate types */
  NODE_IS_FRAGMENT = 0x2000,    /* a fragment of the source access, or its address */
  NODE_IS_UNFOLDED = 0x4000,    /* built as an instruction even from constants */
  NODE_WILL_BE_DEAD = 0x8000
};

/* A cached view of a value. Id 0 is the merged value. */
typedef struct CachedView {
  struct CachedView *next;
  Node *value;
  unsigned id;
} CachedView;

typedef struct {
  InsertPoint *before, *after, *arms[2];
  LLVMBasicBlockRef from[2]; /* where the two inputs of its phis come from */
  LLVMValueRef branch;
  bool is_loop, else_used;
} Region;

enum { UNKNOWN_OFFSET = -1 };

struct Node {
  Type *type;
  uint8_t kind : 5;
  bool has_undef : 1;       /* a constant that is undef, or has such a lane */
  bool is_pure : 1;         /* a helper function that accesses no memory */
  bool is_safe_to_sink : 1; /* an access that can move down to the combiner's root */
  uint8_t predicate;        /* of a NODE_CALL, its LLVMTailCallKind */
  uint16_t op, flags, state;
  uint32_t count;
  uint32_t serial : 26;   /* the order of creation within the graph */
  uint32_t alignment : 6; /* 1 + log2, or 0 */
  Node **args;
  Node **parts; /* see get_parts; for a legal vector, the lanes extracted so far */
  InsertPoint *insert_point;
  CachedView *views;
  Node *last_user, *previous_user; /* see cse.h */
  LLVMValueRef ref;
  LLVMValueRef source_instruction; /* supplies metadata, attributes and ordering */
  union {
    int64_t number;
    int64_t source_offset; /* within the source access, or UNKNOWN_OFFSET */
    Type *accessed;
    int *mask;
    Intrinsic *intrinsic;
    Signature *signature;
    Region *region;
    Node *result;
  };
};

/* Where nodes are materialized, in the order in which they were appended. */
struct InsertPoint {
  enum { INSERT_BEFORE, INSERT_AFTER, INSERT_AT_ENTRY } kind;
  bool splits_edge; /* after an invoke whose normal destination cannot take code */
  uint8_t arm;
  uint32_t scope; /* points of one scope execute in order, so CSE can span them */
  LLVMValueRef anchor;
  LLVMValueRef debug_loc_source; /* the instruction being rewritten */
  Node *after;                   /* the node to follow, while there is no anchor */
  Node *region;
  InsertPoint *same_as; /* once the region before it proved dead */
};

Node *find_cached_view(const Node *node, unsigned view);

/* After materialization, returns the whole value, or nullptr if it was not needed. */
LLVMValueRef get_materialized_value(const Node *node);

bool has_one_use(const Node *node);

/* Returns a constant's unsigned value, or -1 if it is not a constant or does not fit. */
static inline int64_t get_constant_index(const Node *node) {
  if ((node->state & (NODE_IS_INT | NODE_IS_WIDE)) != NODE_IS_INT)
    return -1;
  if (node->number >= 0)
    return node->number;
  return node->type->width < 63 ? node->number + (INT64_C(1) << node->type->width) : -1;
}

static inline uint8_t encode_alignment(uint64_t bytes) {
  return (uint8_t)(__builtin_ctzll(bytes | UINT64_C(1) << 32) + 1);
}

static inline uint64_t get_alignment(const Node *node) {
  return node->alignment ? UINT64_C(1) << (node->alignment - 1) : 1;
}

static inline void mark_live(Node *node) {
  node->state |= node->kind == NODE_CONSTANT ? 0 : NODE_IS_LIVE;
}

static inline bool updates_in_place(const Node *node) {
  return node->kind == NODE_OPERATION && (node->op == OP_SWITCH || node->op == OP_ALLOCA) &&
         node->source_instruction;
}

__attribute__((returns_nonnull)) static inline InsertPoint *
resolve_insert_point(InsertPoint *insert_point) {
  return insert_point->same_as ? insert_point->same_as : insert_point;
}

#endif
