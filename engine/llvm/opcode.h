/* Converts opcodes, flags and predicates between LLVM-C and the tables. */
#ifndef LATHE_ENGINE_LLVM_OPCODE_H
#define LATHE_ENGINE_LLVM_OPCODE_H

#include <llvm-c/Core.h>

#define OPCODES(X)                                                                                 \
  X(ADD, Add) X(SUB, Sub) X(MUL, Mul) X(UDIV, UDiv) X(SDIV, SDiv) X(UREM, URem) X(SREM, SRem)      \
  X(SHL, Shl) X(LSHR, LShr) X(ASHR, AShr) X(AND, And) X(OR, Or) X(XOR, Xor) X(FADD, FAdd)          \
  X(FSUB, FSub) X(FMUL, FMul) X(FDIV, FDiv) X(FREM, FRem) X(TRUNC, Trunc) X(ZEXT, ZExt)            \
  X(SEXT, SExt) X(FPTRUNC, FPTrunc) X(FPEXT, FPExt) X(FPTOUI, FPToUI) X(FPTOSI, FPToSI)            \
  X(UITOFP, UIToFP) X(SITOFP, SIToFP) X(PTRTOINT, PtrToInt) X(PTRTOADDR, PtrToAddr)                \
  X(INTTOPTR, IntToPtr) X(ADDRSPACECAST, AddrSpaceCast) X(BITCAST, BitCast) X(FNEG, FNeg)          \
  X(ICMP, ICmp) X(FCMP, FCmp) X(SELECT, Select) X(EXTRACTELEMENT, ExtractElement)                  \
  X(INSERTELEMENT, InsertElement) X(SHUFFLEVECTOR, ShuffleVector) X(FREEZE, Freeze)                \
  X(GETELEMENTPTR, GetElementPtr) X(EXTRACTVALUE, ExtractValue) X(INSERTVALUE, InsertValue)        \
  X(LOAD, Load) X(STORE, Store) X(ATOMICRMW, AtomicRMW) X(CMPXCHG, AtomicCmpXchg)                  \
  X(VA_ARG, VAArg) X(ALLOCA, Alloca) X(SWITCH, Switch) X(PHI, PHI) X(CALL, Call)

LLVMOpcode get_llvm_opcode(unsigned op);
uint16_t read_flags(LLVMValueRef ref, unsigned op, bool is_constant);
LLVMGEPNoWrapFlags get_llvm_gep_flags(unsigned flags);

/* Sets `flags`, which are FLAG_ bits, on an `instruction` that has opcode `op`. LLVM's setters
 * do not check the opcode, and flags of different opcodes share bits. */
void apply_flags(LLVMValueRef instruction, unsigned op, unsigned flags);

/* Returns the predicate that holds with the operands exchanged. */
int64_t swap_predicate(int64_t predicate);

static inline bool is_call(LLVMOpcode opcode) {
  return opcode == LLVMCall || opcode == LLVMInvoke || opcode == LLVMCallBr;
}

#endif
