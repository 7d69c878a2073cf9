; Operations that the SPIR-V back end accepts, but compiles to something else.
;
; RUN: lathe apply -t spirv %s -o %t.bc && lli %t.bc
; RUN: llc -O0 -mtriple=spirv64-unknown-unknown %t.bc -o - \
; RUN:   | FileCheck %s --implicit-check-not=fmin --implicit-check-not=SMulExtended \
; RUN:       --implicit-check-not=OpConvertSToF

; CHECK: OpUnordered
define i1 @wrong(float %nan, i32 %negative, i1 %true) {
  %least = call float @llvm.minimum(float %nan, float 1.0)
  %lost = fcmp ord float %least, 0.0
  %product = call {i32, i1} @llvm.smul.with.overflow(i32 %negative, i32 3)
  %overflows = extractvalue {i32, i1} %product, 1
  %number = sitofp i1 %true to float
  %unsigned = fcmp une float %number, -1.0
  %either = or i1 %lost, %overflows
  %any = or i1 %either, %unsigned
  ret i1 %any
}

define i32 @main() {
  %wrong = call i1 @wrong(float 0x7FF8000000000000, i32 -5, i1 true)
  %status = zext i1 %wrong to i32
  ret i32 %status
}

; The back end's funnel shift is undefined for a count of 0.
; RUN: llvm-dis %t.bc -o - | not grep llvm.fsh
define i32 @shift_pair(i32 %high, i32 %low, i32 %count) {
  %left = call i32 @llvm.fshl(i32 %high, i32 %low, i32 %count)
  %right = call i32 @llvm.fshr(i32 %left, i32 %low, i32 %count)
  ret i32 %right
}
