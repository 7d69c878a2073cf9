/* One Type for each LLVM type in use, with the action that legalizes it. An action is one step
 * that names the parts, and each part has its own action: i65 is promoted to i128, which is
 * expanded into two i64.
 *
 * A constructor returns nullptr, with a rule error, for a type that cannot exist. */
#ifndef LATHE_ENGINE_IR_TYPE_H
#define LATHE_ENGINE_IR_TYPE_H

#include "engine/ir/context.h"

typedef enum {
  TYPE_INT,
  TYPE_FP,
  TYPE_PTR,
  TYPE_VECTOR,
  TYPE_STRUCT,
  TYPE_ARRAY,
  TYPE_VOID,
  TYPE_OTHER
} TypeKind;

enum { TYPE_ACTION_UNSUPPORTED = 0x4000, TYPE_ACTION_UNRESOLVED = 0x8000 };

struct Type {
  LLVMTypeRef ref;
  uint16_t action; /* 0 if legal, else one KIND_ bit or TYPE_ACTION_UNSUPPORTED */
  uint16_t
      rule_kinds;   /* the kinds of rule that it calls for: any illegal vector can also be split */
  uint16_t classes; /* one bit for each CLASS_ that it is in */
  uint8_t kind, format;
  bool is_too_big;       /* for the input, though rules may use it */
  bool is_padded;        /* some legal part has padding lanes */
  uint32_t width, lanes; /* of a lane, and 1 for a scalar */
  Type *lane;
  Type *part;     /* unless it is a struct */
  uint64_t parts; /* an aggregate's members, whether or not it is legal */
  Type **members; /* of a struct */
  uint32_t part_lanes;
  uint64_t leaves;
  const char *unsupported_reason;
  enum { TYPE_RULE_PENDING, TYPE_RULE_RUNNING, TYPE_RULE_DONE } type_rule_state;
  const Rule *type_rule; /* the one that matched, if any */
  uint16_t rule_action;  /* that rule's action, before the parts are resolved */
  bool is_resolving;
  enum { STORABLE_UNKNOWN, STORABLE, NOT_STORABLE } storable;
  Type *mask, *storage;
  uint32_t *memory_fields; /* where a struct's members went, if padding moved them */
  Type **vectors;          /* the short ones with this lane type */
  Node *poison;
  Node **small; /* the constants from -1 up */
};

enum { MAX_TYPE_NAME_LENGTH = 160 };

void set_type_action(Type *type, unsigned action, Type *part, uint64_t parts);

/* Returns true. */
bool reject_type(Type *type, const char *reason);

/* A type whose rule asks about the type itself is not legal for that query. */
bool is_legal_type(ModuleContext *context, Type *type);

/* Returns `type`. */
Type *resolve_type_action(ModuleContext *context, Type *type);

/* Writes the legal parts of `type` to `out`, and returns the end. */
Type **list_leaf_types(Type *type, Type **out);

/* Returns nullptr. */
void *report_illegal_type(ModuleContext *context, Type *type);

const char *format_type(ModuleContext *context, const Type *type);

/* The slow path of get_type. While a type rule is evaluated, the types that it names stay
 * unresolved; otherwise the rules would recurse through every width. */
Type *intern_type(ModuleContext *context, LLVMTypeRef ref);

Type *get_integer_type(ModuleContext *context, int64_t width);
Type *get_float_type(ModuleContext *context, unsigned format);
Type *get_vector_type(ModuleContext *context, int64_t lanes, Type *lane);

/* Returns `lane` if `shape` is a scalar. */
Type *get_type_with_lanes_of(ModuleContext *context, const Type *shape, Type *lane);

/* Returns `lane` if `lanes` is 1. */
Type *get_fragment_type(ModuleContext *context, int64_t lanes, Type *lane);

Type *get_struct_type(ModuleContext *context, Type *const *members, uint32_t count);
Type *get_mask_type(ModuleContext *context, Type *type);
Type *get_index_type(ModuleContext *context, const Type *pointer);

/* In bytes, padding included. */
uint64_t get_alloc_size(ModuleContext *context, const Type *type);

uint64_t get_member_offset(ModuleContext *context, const Type *aggregate, uint64_t i);

static inline bool is_aggregate(const Type *type) {
  return type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY;
}

static inline bool is_ieee(const Type *type) {
  return type->lane->kind == TYPE_FP && type->lane->format <= FORMAT_FP128;
}

static inline bool is_promoted_scalar(const Type *type) {
  return type->action == KIND_PROMOTE && type->kind == TYPE_INT && type->leaves == 1;
}

static inline Type *get_part_type(const Type *type, uint64_t i) {
  return type->members ? type->members[i] : type->part;
}

static inline uint64_t get_bit_count(const Type *type) {
  return (uint64_t)type->width * type->lanes;
}

static inline bool has_type_class(const Type *type, unsigned type_class) {
  return type->classes >> type_class & 1;
}

static inline Type *get_type(ModuleContext *context, LLVMTypeRef ref) {
  Type *type = map_get(&context->types.by_ref, ref);
  return type && type->action != TYPE_ACTION_UNRESOLVED ? type : intern_type(context, ref);
}

#endif
