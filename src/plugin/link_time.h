// Carries a pass from the compiler, through the module, to link-time optimization.
#ifndef LATHE_LINK_TIME_H
#define LATHE_LINK_TIME_H

#include <llvm/IR/Module.h>

#include <string>
#include <vector>

// Records in `module` that the pass with `parameters` must run after link-time optimization.
void requestLinkTimeRun(llvm::Module &module, llvm::StringRef parameters);

// Makes a link fail unless it loads the plugin. The module refers to an undefined symbol, whose
// name tells the user which flags to add.
void addLinkGuard(llvm::Module &module);

// Removes the requests and the guard from `module`, and returns the parameters of each request.
std::vector<std::string> takeLinkTimeRequests(llvm::Module &module);

#endif
