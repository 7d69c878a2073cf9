#include "src/testgen/overloads.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Intrinsics.h>

using llvm::Intrinsic::IITDescriptor;

static char letterFor(IITDescriptor::ArgKind kind) {
  switch (kind) {
  case IITDescriptor::AK_AnyInteger: return 'i';
  case IITDescriptor::AK_AnyFloat: return 'f';
  case IITDescriptor::AK_AnyVector: return 'v';
  case IITDescriptor::AK_AnyPointer: return 'p';
  default: return '*';
  }
}

int overload_kinds(unsigned id, char *kinds, unsigned room) {
  llvm::SmallVector<IITDescriptor> table;
  llvm::Intrinsic::getIntrinsicInfoTableEntries(id, table);
  unsigned count = 0;
  for (const IITDescriptor &entry : table) {
    if (entry.Kind > IITDescriptor::Argument)
      return -1;
    if (entry.Kind != IITDescriptor::Argument ||
        entry.getArgumentKind() == IITDescriptor::AK_MatchType)
      continue;
    if (entry.getArgumentNumber() != count || count == room)
      return -1;
    kinds[count++] = letterFor(entry.getArgumentKind());
  }
  return static_cast<int>(count);
}
