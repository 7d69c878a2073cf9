#include "src/plugin/link_time.h"

#include <llvm/IR/Constants.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "src/plugin/plugin.h"

using namespace llvm;

namespace {

std::string getRequestListName() { return std::string(plugin_name) + ".link_time"; }

std::string getGuardSymbolName() {
  return formatv("{0} must run after link-time optimization: link with -fuse-ld=lld "
                 "-Wl,--load-pass-plugin=PATH/{0}.so, and for ThinLTO at --lto-O1 or higher",
                 plugin_name);
}

void removeLinkGuard(Module &module) {
  GlobalVariable *symbol = module.getNamedGlobal(getGuardSymbolName());
  if (!symbol)
    return;
  const SmallVector<User *> guards(symbol->users());
  removeFromUsedLists(module, [&](Constant *used) { return is_contained(guards, used); });
  for (User *user : guards)
    if (auto *guard = dyn_cast<GlobalVariable>(user)) {
      guard->removeDeadConstantUsers();
      guard->eraseFromParent();
    }
  if (symbol->use_empty())
    symbol->eraseFromParent();
}

} // namespace

void requestLinkTimeRun(Module &module, StringRef parameters) {
  MDNode *entry = MDNode::get(module.getContext(), MDString::get(module.getContext(), parameters));
  NamedMDNode *list = module.getOrInsertNamedMetadata(getRequestListName());
  if (!is_contained(list->operands(), entry))
    list->addOperand(entry);
}

void addLinkGuard(Module &module) {
  GlobalVariable *symbol =
      module.getOrInsertGlobal(getGuardSymbolName(), StructType::get(module.getContext()));
  symbol->setVisibility(GlobalValue::HiddenVisibility); // an error in a shared library too
  appendToUsed(module, new GlobalVariable(module, symbol->getType(), true,
                                          GlobalValue::InternalLinkage, symbol, "link_guard"));
}

std::vector<std::string> takeLinkTimeRequests(Module &module) {
  std::vector<std::string> requests;
  NamedMDNode *list = module.getNamedMetadata(getRequestListName());
  if (!list)
    return requests;
  for (const MDNode *entry : list->operands()) {
    const auto *text =
        entry->getNumOperands() ? dyn_cast_or_null<MDString>(entry->getOperand(0)) : nullptr;
    if (text && !is_contained(requests, text->getString()))
      requests.emplace_back(text->getString());
  }
  module.eraseNamedMetadata(list);
  removeLinkGuard(module);
  return requests;
}
