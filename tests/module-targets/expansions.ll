; RUN: lathe apply -t scalar64 -S %s | FileCheck %s

; Known-zero parts save the cross products: one low product and four of half-parts.
; CHECK-LABEL: @widening_product__scalar64(
; CHECK-COUNT-5: = mul i64
; CHECK-NOT: = mul
; CHECK: ret
define i128 @widening_product(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %r = mul i128 %x, %y
  ret i128 %r
}

; One helper serves every division of a width, and one call both results.
; CHECK-LABEL: @divisions__scalar64(
; CHECK-COUNT-2: call {{.*}} @[[DIVIDE:__lathe_divide[a-z0-9_]*]](
; CHECK-NOT: call
; CHECK: ret
define i128 @divisions(i128 %a, i128 %b) {
  %q = udiv i128 %a, %b
  %r = urem i128 %a, %b
  %s = sdiv i128 %q, %r
  %unused = udiv i128 %s, %a
  ret i128 %s
}

; CHECK: define internal {{.*}} @[[DIVIDE]](
; CHECK-NOT: define
