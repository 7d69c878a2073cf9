#include "src/support/reader.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

using namespace llvm;

static std::optional<std::string> layoutFor(StringRef triple, StringRef layout) {
  if (!layout.empty() || Triple(triple).getArch() == Triple::UnknownArch)
    return std::nullopt;
  return Triple(triple).computeDataLayout();
}

static void report(const SMDiagnostic &error, StringRef bytes) {
  if (isBitcode(bytes.bytes_begin(), bytes.bytes_end()))
    errs() << error.getFilename()
           << ": error: the bitcode is cut short, damaged, or from an LLVM newer than "
           << LLVM_VERSION_MAJOR << ": " << error.getMessage() << "\n";
  else if (bytes.contains('\0'))
    errs() << error.getFilename() << ": error: this is neither bitcode nor IR as UTF-8 text\n";
  else
    error.print(nullptr, errs());
}

LLVMModuleRef reader_parse(LLVMContextRef context, LLVMMemoryBufferRef buffer) {
  SMDiagnostic error;
  StringRef bytes = unwrap(buffer)->getBuffer();
  bytes.consume_front("\xef\xbb\xbf"); // a byte-order mark
  auto module = parseIR({bytes, unwrap(buffer)->getBufferIdentifier()}, error, *unwrap(context),
                        ParserCallbacks(layoutFor));
  if (!module)
    report(error, bytes);
  return wrap(module.release());
}

LLVMTypeRef reader_parse_type(LLVMModuleRef module, const char *text) {
  SMDiagnostic error;
  Type *type = parseType(text, error, *unwrap(module));
  if (!type)
    errs() << "lathe: error: '" << text << "' is not a type: " << error.getMessage() << "\n";
  return wrap(type);
}

bool reader_set_layout(LLVMModuleRef module, const char *layout) {
  Expected<DataLayout> parsed = DataLayout::parse(layout);
  if (!parsed) {
    errs() << "lathe: error: '" << layout
           << "' is not a data layout: " << toString(parsed.takeError()) << "\n";
    return false;
  }
  unwrap(module)->setDataLayout(*parsed);
  return true;
}
