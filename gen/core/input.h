/* What the caller gives the rule compiler. */
#ifndef LATHE_GEN_CORE_INPUT_H
#define LATHE_GEN_CORE_INPUT_H

#include <stddef.h>

typedef struct {
  const char *path; /* "rules/NAME.rules" or "rules/targets/NAME.rules" */
  const char *text;
} BuiltinFile;

typedef struct {
  const char *path;
  const char *text; /* nullptr to read `path` */
  size_t length;
  bool is_shipped; /* `path` names one of `shipped` */
  const char *const *include_dirs;
  size_t include_count;
  const BuiltinFile *shipped; /* ends with a nullptr path */
  /* LLVMLookupIntrinsicID, or nullptr to take every intrinsic's name on trust. */
  unsigned (*intrinsic_id)(const char *name, size_t length);
  /* Receives each error: its position, its source line and a caret, without a last newline. */
  void (*report)(void *data, const char *message);
  void *data;
} GenInput;

#endif
