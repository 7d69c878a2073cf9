#include "engine/llvm/opcode.h"

#include "engine/tables.h"

LLVMOpcode get_llvm_opcode(unsigned op) {
  static const uint8_t opcodes[OP_FIRST_NAMED] = {
#define X(op, opcode) [OP_##op] = LLVM##opcode,
      OPCODES(X)
#undef X
  };
  return op < OP_FIRST_NAMED ? (LLVMOpcode)opcodes[op] : LLVMCall;
}

uint16_t read_flags(LLVMValueRef ref, unsigned op, bool is_constant) {
  switch (flags_of_operation(op)) {
  case FLAG_INBOUNDS | FLAG_NUW: {
    LLVMGEPNoWrapFlags flags = LLVMGEPGetNoWrapFlags(ref);
    return (flags & LLVMGEPFlagInBounds ? FLAG_INBOUNDS : 0) |
           (flags & LLVMGEPFlagNUSW ? FLAG_NUSW : 0) | (flags & LLVMGEPFlagNUW ? FLAG_NUW : 0);
  }
  case FLAG_NUW | FLAG_NSW:
    return is_constant ? 0 : (LLVMGetNUW(ref) ? FLAG_NUW : 0) | (LLVMGetNSW(ref) ? FLAG_NSW : 0);
  case FLAG_EXACT: return LLVMGetExact(ref) ? FLAG_EXACT : 0;
  case FLAG_DISJOINT: return LLVMGetIsDisjoint(ref) ? FLAG_DISJOINT : 0;
  case FLAG_NNEG: return LLVMGetNNeg(ref) ? FLAG_NNEG : 0;
  case FLAG_SAMESIGN: return LLVMGetICmpSameSign(ref) ? FLAG_SAMESIGN : 0;
  case FLAG_FAST:
    return LLVMCanValueUseFastMathFlags(ref)
               ? (uint16_t)(LLVMGetFastMathFlags(ref) << FAST_MATH_SHIFT)
               : 0;
  default: return 0;
  }
}

LLVMGEPNoWrapFlags get_llvm_gep_flags(unsigned flags) {
  return ((flags & FLAG_INBOUNDS) == FLAG_INBOUNDS ? LLVMGEPFlagInBounds : 0) |
         (flags & FLAG_NUSW ? LLVMGEPFlagNUSW : 0) | (flags & FLAG_NUW ? LLVMGEPFlagNUW : 0);
}

void apply_flags(LLVMValueRef instruction, unsigned op, unsigned flags) {
  switch (flags_of_operation(op)) {
  case FLAG_NUW | FLAG_NSW:
    LLVMSetNUW(instruction, (flags & FLAG_NUW) != 0);
    LLVMSetNSW(instruction, (flags & FLAG_NSW) != 0);
    break;
  case FLAG_EXACT: LLVMSetExact(instruction, true); break;
  case FLAG_DISJOINT: LLVMSetIsDisjoint(instruction, true); break;
  case FLAG_NNEG: LLVMSetNNeg(instruction, true); break;
  case FLAG_SAMESIGN: LLVMSetICmpSameSign(instruction, true); break;
  case FLAG_FAST:
    if (LLVMCanValueUseFastMathFlags(instruction))
      LLVMSetFastMathFlags(instruction, flags >> FAST_MATH_SHIFT);
    break;
  default: break;
  }
}

int64_t swap_predicate(int64_t predicate) {
  if (predicate < ICMP_BASE)
    return (predicate & 9) | (predicate & 2) << 1 | (predicate & 4) >> 1;
  return predicate < LLVMIntUGT || predicate >= RMW_BASE
             ? predicate
             : ((predicate - LLVMIntUGT) ^ 2) + LLVMIntUGT;
}
