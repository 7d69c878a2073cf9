; A call of a variadic function keeps its arguments, even where the target limits their number.

; RUN: lathe apply -t bpf -S %s | FileCheck %s
; RUN: lathe apply -t simd128 -S %s | FileCheck %s
; RUN: lathe apply -t pnacl -S %s | FileCheck %s
; RUN: lathe apply -t spirv -S %s | FileCheck %s
; RUN: lathe apply -t vec4 -S %s | FileCheck %s

declare i32 @printf(ptr, ...)

; CHECK: call i32 (ptr, ...) @printf(ptr %p, i32 1, i64 2, i32 3, i32 4, double 5.000000e+00, i32 6, i32 7)
define void @f(ptr %p) {
  call i32 (ptr, ...) @printf(ptr %p, i32 1, i64 2, i32 3, i32 4, double 5.0, i32 6, i24 7)
  ret void
}
