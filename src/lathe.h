/* Lathe's C library: load a target, then apply it to modules or verify them against it.
 *
 * Nothing here prints or exits. A loaded target is never modified, so threads may share one, each
 * with its own LLVMContext. */
#ifndef LATHE_H
#define LATHE_H

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>

#define LATHE_VERSION "0.1.0"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct LatheTarget LatheTarget;

typedef enum {
  LATHE_OK,
  LATHE_FAILED,  /* a refusal, something illegal, or an error in a rules file */
  LATHE_BAD_SPEC /* an unknown target or option, or a call that the target does not allow */
} LatheStatus;

/* Valid only during the callback. An error in a rules file has its position in both strings. */
typedef struct {
  const char *message;                /* complete, as a compiler prints it, with no last newline */
  const char *text;                   /* without "error:" and the position that `file` gives */
  LLVMValueRef function, instruction; /* what it is about; either may be NULL */
  const char *file;                   /* the program's source, from its debug info, or NULL */
  unsigned line, column;
} LatheDiagnostic;

/* Called once for each error. Wherever one is taken, it may be NULL. */
typedef void (*LatheReport)(void *data, const LatheDiagnostic *diagnostic);

const char *lathe_version(void);

/* `spec` is a built-in target's name or a path that ends in ".rules", then any options, each after
 * a ';'. `include_dirs` is NULL or ends with NULL. On failure *target is NULL. */
LatheStatus lathe_load(LatheTarget **target, const char *spec, const char *const *include_dirs,
                       LatheReport report, void *data);

/* As lathe_load, for rules in memory. The path in `spec` is not read: it names the rules in
 * messages, and imports are looked for beside it. The target keeps no pointer to any argument. */
LatheStatus lathe_load_text(LatheTarget **target, const char *spec, const char *text, size_t length,
                            const char *const *include_dirs, LatheReport report, void *data);

/* `target` may be NULL. */
void lathe_dispose(LatheTarget *target);

/* Valid for as long as the target. */
const char *lathe_name(const LatheTarget *target);

/* True for a `target`, which needs the whole module; false for a `pass`. */
bool lathe_is_whole(const LatheTarget *target);

/* Rewrites valid IR. After a failure the module is only partly rewritten: do not run it. It is
 * still valid IR, unless the error says that your own rules made invalid IR. `changed` may be NULL.
 */
LatheStatus lathe_apply(const LatheTarget *target, LLVMModuleRef module, bool *changed,
                        LatheReport report, void *data);

/* As lathe_apply, for a pass on one function. */
LatheStatus lathe_apply_function(const LatheTarget *target, LLVMValueRef function, bool *changed,
                                 LatheReport report, void *data);

/* Reports everything in the module that the target does not allow. */
LatheStatus lathe_verify(const LatheTarget *target, LLVMModuleRef module, LatheReport report,
                         void *data);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
