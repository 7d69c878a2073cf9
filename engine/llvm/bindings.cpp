#include "engine/llvm/bindings.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Support/MemAlloc.h>

#include <numeric>

using namespace llvm;

struct Printer : ModuleSlotTracker {
  using ModuleSlotTracker::ModuleSlotTracker;
};

namespace {

APInt number(const uint64_t *words, unsigned count) {
  return APInt(64 * words[0], ArrayRef(words + 1, words[0])).sextOrTrunc(64 * count);
}

APInt compute(LLVMOpcode opcode, const APInt &a, const APInt &b) {
  switch (opcode) {
  case LLVMAdd: return a + b;
  case LLVMSub: return a - b;
  case LLVMMul: return a * b;
  case LLVMSDiv: return a.sdiv(b);
  case LLVMShl: return a.shl(b);
  case LLVMAShr: return a.ashr(b);
  case LLVMAnd: return a & b;
  case LLVMOr: return a | b;
  default: return a ^ b;
  }
}

DbgVariableRecord *variable(LLVMDbgRecordRef record) {
  return dyn_cast<DbgVariableRecord>(unwrap(record));
}

AttributeList attributes(LLVMValueRef owner) {
  const auto *call = dyn_cast<CallBase>(unwrap(owner));
  return call ? call->getAttributes() : unwrap<Function>(owner)->getAttributes();
}

void setAttributes(LLVMValueRef owner, AttributeList list) {
  if (auto *call = dyn_cast<CallBase>(unwrap(owner)))
    call->setAttributes(list);
  else
    unwrap<Function>(owner)->setAttributes(list);
}

// LLVM has no setter for a global's value type; the member is protected.
struct Retyped : GlobalValue {
  static void set(GlobalValue *global, Type *type) { global->*&Retyped::ValueType = type; }
};

} // namespace

/* Declared in engine/support/allocator.h. */
extern "C" void *lathe_reallocate(void *memory, size_t size) { return safe_realloc(memory, size); }

const uint64_t *llvm_get_int_words(LLVMValueRef constant) {
  return unwrap<ConstantInt>(constant)->getValue().getRawData();
}

LLVMValueRef llvm_get_splat_value(LLVMValueRef vector) {
  return wrap(unwrap<Constant>(vector)->getSplatValue());
}

void llvm_compute_arithmetic(LLVMOpcode opcode, const uint64_t *a, const uint64_t *b,
                             uint64_t *result, unsigned count) {
  const APInt value = compute(opcode, number(a, count), number(b, count));
  std::copy_n(value.getRawData(), count, result);
}

int llvm_get_intrinsic_overloads(unsigned id, LLVMTypeRef type, LLVMTypeRef *overloads,
                                 unsigned capacity) {
  SmallVector<Type *> types;
  if (!Intrinsic::getIntrinsicSignature(id, unwrap<FunctionType>(type), types) ||
      types.size() > capacity)
    return -1;
  std::copy(types.begin(), types.end(), unwrap(overloads));
  return static_cast<int>(types.size());
}

bool llvm_is_target_intrinsic(unsigned id) { return Intrinsic::isTargetIntrinsic(id); }

bool llvm_is_element_atomic(unsigned id) {
  return id == Intrinsic::memcpy_element_unordered_atomic ||
         id == Intrinsic::memmove_element_unordered_atomic ||
         id == Intrinsic::memset_element_unordered_atomic;
}

const char *llvm_get_architecture(LLVMModuleRef module) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are string literals.
  return Triple::getArchTypeName(unwrap(module)->getTargetTriple().getArch()).data();
}

uint64_t llvm_get_fixed_size(LLVMTargetDataRef layout, LLVMTypeRef type, uint64_t limit) {
  if (!unwrap(type)->isSized() || unwrap(type)->isScalableTy())
    return limit;
  return std::min(unwrap(layout)->getTypeStoreSize(unwrap(type)).getFixedValue(), limit);
}

void llvm_get_gep_offsets(LLVMTargetDataRef layout, LLVMValueRef gep, int64_t *offset,
                          uint64_t *stride) {
  const auto *address = unwrap<GEPOperator>(gep);
  const unsigned width = unwrap(layout)->getIndexTypeSizeInBits(address->getType());
  SmallMapVector<Value *, APInt, 4> scales;
  APInt constant(width, 0);
  const bool isKnown =
      address->collectOffset(*unwrap(layout), width, scales, constant) && constant.isSignedIntN(32);
  *offset = isKnown ? constant.getSExtValue() : 0;
  *stride = !isKnown;
  for (const auto &[index, scale] : scales)
    *stride = std::gcd(*stride, scale.isIntN(31) ? scale.getZExtValue() : 1);
}

uint64_t llvm_get_alignment(LLVMValueRef value) {
  if (const auto *global = dyn_cast<GlobalVariable>(unwrap(value)))
    return global->getAlign() ? global->getAlign().valueOrOne().value() : 0;
  // An instruction always has an alignment, so 0 is 2^32 after the truncation.
  const uint64_t bytes = LLVMGetAlignment(value);
  return bytes ? bytes : Value::MaximumAlignment;
}

void llvm_set_alignment(LLVMValueRef value, uint64_t bytes) {
  if (auto *load = dyn_cast<LoadInst>(unwrap(value)))
    load->setAlignment(Align(bytes));
  else if (auto *store = dyn_cast<StoreInst>(unwrap(value)))
    store->setAlignment(Align(bytes));
  else if (auto *slot = dyn_cast<AllocaInst>(unwrap(value)))
    slot->setAlignment(Align(bytes));
  else if (auto *update = dyn_cast<AtomicRMWInst>(unwrap(value)))
    update->setAlignment(Align(bytes));
  else
    unwrap<AtomicCmpXchgInst>(value)->setAlignment(Align(bytes));
}

unsigned llvm_get_index_width(LLVMTargetDataRef layout, unsigned address_space) {
  return unwrap(layout)->getIndexSizeInBits(address_space);
}

unsigned llvm_get_alloca_address_space(LLVMTargetDataRef layout) {
  return unwrap(layout)->getAllocaAddrSpace();
}

LLVMValueRef llvm_strip_offsets(LLVMTargetDataRef layout, LLVMValueRef pointer, int64_t *offset) {
  APInt bytes(unwrap(layout)->getIndexTypeSizeInBits(unwrap(pointer)->getType()), 0);
  Value *base = unwrap(pointer)->stripAndAccumulateConstantOffsets(*unwrap(layout), bytes, true);
  *offset = bytes.sextOrTrunc(64).getSExtValue();
  return wrap(base);
}

void llvm_compute_known_bits(LLVMTargetDataRef layout, LLVMValueRef value, uint64_t *zeros,
                             uint64_t *ones) {
  const KnownBits known = computeKnownBits(unwrap(value), *unwrap(layout)).zextOrTrunc(64);
  *zeros = known.Zero.getZExtValue();
  *ones = known.One.getZExtValue();
}

bool llvm_may_be_undef(LLVMValueRef value) { return !isGuaranteedNotToBeUndef(unwrap(value)); }

unsigned llvm_get_denormal_mode(LLVMValueRef function, LLVMTypeRef type) {
  const DenormalMode mode =
      unwrap<Function>(function)->getDenormalMode(unwrap(type)->getFltSemantics());
  return static_cast<uint8_t>(mode.Output) << 8 | static_cast<uint8_t>(mode.Input);
}

LLVMValueRef llvm_flush_denormals(LLVMValueRef function, LLVMValueRef constant, bool is_output) {
  const Instruction *context = &unwrap<Function>(function)->getEntryBlock().front();
  return wrap(FlushFPConstant(unwrap<Constant>(constant), context, is_output));
}

LLVMValueRef llvm_constrain(LLVMValueRef instruction) {
  auto *old = unwrap<Instruction>(instruction);
  const Intrinsic::ID id = getConstrainedIntrinsicID(*old);
  const auto *compare = dyn_cast<FCmpInst>(old);
  if (!id || (compare && (compare->getPredicate() == CmpInst::FCMP_FALSE ||
                          compare->getPredicate() == CmpInst::FCMP_TRUE)))
    return instruction;
  LLVMContext &context = old->getContext();
  SmallVector<Value *> operands;
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    operands.push_back(unwrap(LLVMGetOperand(instruction, i)));
  const auto addString = [&](StringRef text) {
    operands.push_back(MetadataAsValue::get(context, MDString::get(context, text)));
  };
  if (isa<CallInst>(old))
    operands.pop_back();
  if (compare)
    addString(CmpInst::getPredicateName(compare->getPredicate()));
  if (Intrinsic::hasConstrainedFPRoundingModeOperand(id))
    addString("round.dynamic");
  addString("fpexcept.ignore");
  CallInst *call = IRBuilder<>(old).CreateIntrinsic(old->getType(), id, operands);
  call->addFnAttr(Attribute::StrictFP);
  call->copyIRFlags(old);
  call->copyMetadata(*old);
  old->eraseFromParent();
  return wrap(call);
}

bool llvm_is_interposable(LLVMValueRef global) {
  return GlobalValue::isInterposableLinkage(unwrap<GlobalValue>(global)->getLinkage());
}

bool llvm_is_allocation(LLVMValueRef call) {
  const auto *site = unwrap<CallBase>(call);
  return site->hasRetAttr(Attribute::NoAlias) && site->hasFnAttr(Attribute::AllocSize) &&
         none_of(site->args(), [](const Use &use) { return use->getType()->isPointerTy(); });
}

bool llvm_is_deallocation(LLVMValueRef call) {
  const auto *site = unwrap<CallBase>(call);
  const Attribute kind = site->getFnAttr(Attribute::AllocKind);
  return kind.isValid() ? kind.getAllocKind() == AllocFnKind::Free
                        : site->getCalledOperand()->getName() == "free";
}

bool llvm_has_metadata(LLVMValueRef instruction) {
  return unwrap<Instruction>(instruction)->hasMetadataOtherThanDebugLoc();
}

void llvm_set_metadata(LLVMValueRef instruction, unsigned kind, LLVMMetadataRef node) {
  unwrap<Instruction>(instruction)->setMetadata(kind, unwrap<MDNode>(node));
}

bool llvm_is_removable(LLVMValueRef instruction) {
  return unwrap<Instruction>(instruction)->isSafeToRemove() && !llvm_has_side_effects(instruction);
}

bool llvm_may_read(LLVMValueRef instruction) {
  return unwrap<Instruction>(instruction)->mayReadFromMemory();
}

bool llvm_has_side_effects(LLVMValueRef instruction) {
  return unwrap<Instruction>(instruction)->mayHaveSideEffects();
}

bool llvm_has_any_attribute(LLVMValueRef owner, const unsigned *kinds, size_t count) {
  const AttributeList list = attributes(owner);
  return any_of(ArrayRef(kinds, count), [&](unsigned kind) {
    return list.hasAttrSomewhere(static_cast<Attribute::AttrKind>(kind));
  });
}

void llvm_copy_attributes(LLVMValueRef from, unsigned from_index, LLVMValueRef to,
                          unsigned to_index) {
  const AttributeSet set = attributes(from).getAttributes(from_index);
  if (!set.hasAttributes())
    return;
  LLVMContext &context = unwrap(to)->getContext();
  setAttributes(to, attributes(to).addAttributesAtIndex(context, to_index, {context, set}));
}

void llvm_set_attributes(LLVMValueRef owner, const IndexedAttribute *entries, size_t count) {
  SmallVector<std::pair<unsigned, Attribute>, 32> pairs;
  for (const IndexedAttribute &entry : ArrayRef(entries, count))
    pairs.emplace_back(entry.index, unwrap(entry.attribute));
  setAttributes(owner, AttributeList::get(unwrap(owner)->getContext(), pairs));
}

const char *llvm_get_attribute_name(unsigned kind) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are string literals.
  return Attribute::getNameFromAttrKind(static_cast<Attribute::AttrKind>(kind)).data();
}

LLVMBasicBlockRef llvm_split_head(LLVMValueRef instruction) {
  BasicBlock *tail = unwrap<Instruction>(instruction)->getParent();
  BasicBlock *head = BasicBlock::Create(tail->getContext(), "", tail->getParent(), tail);
  head->takeName(tail);
  tail->replaceUsesWithIf(head, [](Use &) { return true; });
  head->splice(head->end(), tail, tail->begin(), unwrap<Instruction>(instruction)->getIterator());
  return wrap(head);
}

void llvm_retarget_phis(LLVMBasicBlockRef block, LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  unwrap(block)->replacePhiUsesWith(unwrap(from), unwrap(to));
}

void llvm_remove_predecessor(LLVMBasicBlockRef block, LLVMBasicBlockRef predecessor) {
  unwrap(block)->removePredecessor(unwrap(predecessor));
}

LLVMValueRef llvm_translate_phi(LLVMValueRef value, LLVMBasicBlockRef block,
                                LLVMBasicBlockRef predecessor) {
  return wrap(unwrap(value)->DoPHITranslation(unwrap(block), unwrap(predecessor)));
}

LLVMValueRef llvm_get_first_insert_point(LLVMBasicBlockRef block) {
  const auto point = unwrap(block)->getFirstInsertionPt();
  return point == unwrap(block)->end() ? nullptr : wrap(&*point);
}

bool llvm_is_pinned_to_block(LLVMValueRef instruction, bool is_entry) {
  if (const auto *slot = dyn_cast<AllocaInst>(unwrap(instruction)))
    return is_entry && LLVMIsAConstantInt(LLVMGetOperand(instruction, 0)) &&
           !slot->isUsedWithInAlloca();
  const auto *call = dyn_cast<CallInst>(unwrap(instruction));
  const Intrinsic::ID id = call ? call->getIntrinsicID() : Intrinsic::not_intrinsic;
  return id == Intrinsic::experimental_convergence_loop ||
         id == Intrinsic::experimental_convergence_entry || id == Intrinsic::localescape;
}

void llvm_move_before(LLVMValueRef instruction, LLVMValueRef before) {
  unwrap<Instruction>(instruction)->moveBefore(unwrap<Instruction>(before)->getIterator());
}

void llvm_set_allocated_type(LLVMValueRef alloca, LLVMTypeRef type) {
  unwrap<AllocaInst>(alloca)->setAllocatedType(unwrap(type));
}

void llvm_set_value_type(LLVMValueRef global, LLVMTypeRef type) {
  Retyped::set(unwrap<GlobalValue>(global), unwrap(type));
}

LLVMValueRef llvm_replace_function(LLVMValueRef old, LLVMTypeRef type) {
  auto *from = unwrap<Function>(old);
  Function *to =
      Function::Create(unwrap<FunctionType>(type), from->getLinkage(), from->getAddressSpace());
  from->getParent()->getFunctionList().insert(from->getIterator(), to);
  to->copyAttributesFrom(from);
  to->setAttributes({});
  to->setComdat(from->getComdat());
  to->copyMetadata(from, 0);
  from->clearMetadata();
  to->splice(to->end(), from);
  return wrap(to);
}

LLVMValueRef llvm_get_named_value(LLVMModuleRef module, const char *name) {
  return wrap(unwrap(module)->getNamedValue(name));
}

const char *llvm_get_comdat_name(LLVMComdatRef comdat, size_t *length) {
  *length = unwrap(comdat)->getName().size();
  return unwrap(comdat)->getName().data();
}

LLVMValueRef llvm_get_record_value(LLVMDbgRecordRef record) {
  const DbgVariableRecord *found = variable(record);
  return found && !found->hasArgList() ? wrap(found->getVariableLocationOp(0)) : nullptr;
}

bool llvm_is_simple_record(LLVMDbgRecordRef record) {
  const DIExpression *expression = variable(record)->getExpression();
  return expression->getNumElements() == (expression->isFragment() ? 3 : 0);
}

uint64_t llvm_get_record_bit_count(LLVMDbgRecordRef record) {
  return variable(record)->getFragmentSizeInBits().value_or(0);
}

void llvm_set_record_value(LLVMDbgRecordRef record, LLVMValueRef value) {
  variable(record)->replaceVariableLocationOp(0U, unwrap(value));
}

void llvm_add_record_fragment(LLVMDbgRecordRef record, LLVMValueRef value, unsigned offset,
                              unsigned bits) {
  DbgVariableRecord *whole = variable(record);
  if (auto fragment = DIExpression::createFragmentExpression(whole->getExpression(), offset, bits))
    DbgVariableRecord::createDbgVariableRecord(unwrap(value), whole->getVariable(), *fragment,
                                               whole->getDebugLoc())
        ->insertAfter(whole);
}

void llvm_erase_record(LLVMDbgRecordRef record) { unwrap(record)->eraseFromParent(); }

Printer *llvm_create_printer(LLVMModuleRef module) { return new Printer(unwrap(module), false); }

char *llvm_print_value(Printer *printer, LLVMValueRef value) {
  std::string text;
  raw_string_ostream stream(text);
  unwrap(value)->print(stream, *printer);
  return LLVMCreateMessage(text.c_str());
}

void llvm_free_printer(Printer *printer) { delete printer; }
