/* What LLVM 22's back end for a module's triple does with calls, and how its programs link. */
#ifndef LATHE_PLATFORM_H
#define LATHE_PLATFORM_H

#include <llvm-c/Types.h>

typedef struct {
  const char *architecture; /* a prefix of LLVM's name for it */
  bool links_system_libraries;
  bool returns_in_x87_registers; /* they quiet a signaling NaN */
  /* If not 0, a musttail call can pass only this many integers, and as many floats. */
  unsigned musttail_register_count;
  /* If not 0, a musttail call under tailcc loses the arguments after this many. */
  unsigned tailcc_musttail_argument_count;
} Platform;

const Platform *get_platform(LLVMModuleRef module);

#endif
