; A helper is compiled as its callers are. Here only one of them passes floats in integer registers.
; RUN: lathe apply -t scalar64 -S %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

define internal i32 @soft(i128 %n) noinline noredzone "use-soft-float"="true" {
  %x = uitofp i128 %n to float
  %bits = bitcast float %x to i32
  ret i32 %bits
}

define internal i32 @hard(i128 %n) noinline {
  %x = uitofp i128 %n to float
  %bits = bitcast float %x to i32
  ret i32 %bits
}

; CHECK: define internal float @__lathe_unsigned_to_float{{.*}} #[[SOFT:[0-9]+]]
; CHECK: define internal float @__lathe_unsigned_to_float
; CHECK: attributes #[[SOFT]] = { noredzone nounwind "use-soft-float"="true" }
