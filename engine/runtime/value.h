/* The compile-time values that rules compute with. */
#ifndef LATHE_ENGINE_RUNTIME_VALUE_H
#define LATHE_ENGINE_RUNTIME_VALUE_H

#include "engine/ir/node.h"

typedef enum {
  VALUE_UNSET,
  VALUE_FAILED,
  VALUE_VOID,
  VALUE_NUMBER,
  VALUE_BIGINT,
  VALUE_FLOAT,
  VALUE_POISON,
  VALUE_TYPE,
  VALUE_NODE,
  VALUE_LIST,
  VALUE_OPCODE,
  VALUE_PREDICATE
} RuleValueTag;

/* The value of an expression. `size` is a list's length, an opcode, or the width of the constant
 * that a number came from: 1 for a truth value, 0 for a plain number. */
typedef struct RuleValue {
  uint32_t tag, size;
  union {
    int64_t number;        /* also a predicate, and 1 for undef */
    const uint64_t *words; /* a count, then that many */
    double real;
    Type *type;
    Node *value; /* also the operation that an opcode was matched on */
    struct RuleValue *items;
  };
} RuleValue;

const char *describe_value(ModuleContext *context, RuleValue item);

/* Reports a rule error, unless `found` is a failure already. Returns nullptr. */
__attribute__((cold)) void *report_unexpected(ModuleContext *context, const char *what,
                                              RuleValue found);

static inline RuleValue make_failure(void) { return (RuleValue){.tag = VALUE_FAILED}; }

static inline RuleValue make_void(void) { return (RuleValue){.tag = VALUE_VOID}; }

static inline RuleValue make_number(int64_t n) {
  return (RuleValue){.tag = VALUE_NUMBER, .number = n};
}

static inline RuleValue make_bool(bool b) {
  return (RuleValue){.tag = VALUE_NUMBER, .size = 1, .number = b};
}

static inline RuleValue make_type(Type *type) {
  return (RuleValue){.tag = type ? VALUE_TYPE : VALUE_FAILED, .type = type};
}

static inline RuleValue make_node_value(Node *value) {
  return (RuleValue){.tag = value ? VALUE_NODE : VALUE_FAILED, .value = value};
}

static inline bool is_number(RuleValue item) {
  return item.tag == VALUE_NUMBER || item.tag == VALUE_BIGINT;
}

#endif
