; A pointer that only the result captured is stored once the result goes through pointers. If the
; attribute stayed, the optimizer would take the store below for one that misses %x, and return 1.
; RUN: lathe apply -t simd128 -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: opt -passes=gvn %t.ll | lli

; CHECK: define {{.*}} @pair__simd128({{.*}}, ptr captures(address, provenance) %p)
define { i128, ptr } @pair(ptr captures(ret: address, provenance) %p) {
  %r = insertvalue { i128, ptr } zeroinitializer, ptr %p, 1
  ret { i128, ptr } %r
}

define i32 @main() {
  %x = alloca i32
  %r = call { i128, ptr } @pair(ptr %x)
  store i32 1, ptr %x
  %same = extractvalue { i128, ptr } %r, 1
  store i32 0, ptr %same
  %status = load i32, ptr %x
  ret i32 %status
}
