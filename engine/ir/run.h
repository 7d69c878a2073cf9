/* The options, callbacks and result of one run of the engine. */
#ifndef LATHE_ENGINE_IR_RUN_H
#define LATHE_ENGINE_IR_RUN_H

#include <llvm-c/Core.h>

#include "engine/tables.h"

typedef struct Node Node;
typedef struct Runtime Runtime;

typedef struct {
  const char *text;                   /* without a position; its second line shows the IR */
  LLVMValueRef function, instruction; /* either may be nullptr */
  const char *file;                   /* of the program's source, or nullptr */
  unsigned line, column;
} Diagnostic;

/* What happened to a rule on an operation. Events nest as rules do. */
typedef enum {
  EVENT_MISMATCH,  /* its pattern or its guard does not hold */
  EVENT_FIRING,    /* its body starts */
  EVENT_FIRED,     /* its body gave `result`, or nullptr with a failure */
  EVENT_COMBINED,  /* a combine rule's result is about to replace the operation */
  EVENT_UNMATCHED, /* no rule applies to an illegal operation; there is no entry */
  EVENT_UNCOMBINED /* no combine rule replaces an instruction that has some; likewise */
} Event;

typedef struct {
  void (*report)(void *data, const Diagnostic *diagnostic);
  void *data;
  uint64_t *counters; /* nullptr, or one counter for each coverage point */
  /* May be nullptr. It can read the state of `runtime`, but must change it only through probe.h. */
  void (*observe)(void *observer, Runtime *runtime, Event event, Node *op,
                  const RuleCandidate *entry, Node *result);
  void *observer;
  uint64_t *remaining_rewrites; /* nullptr, or how many more combine rewrites are allowed */
  /* Inserts no freeze for undef. A proof needs this: a freeze would also hide poison from it. */
  bool assumes_no_undef;
} RunOptions;

typedef struct {
  bool changed;
  size_t errors;
} RunResult;

#endif
