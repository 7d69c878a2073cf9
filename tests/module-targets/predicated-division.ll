; On one bit the divisor 1 is also -1, so a lane that is switched off must not keep its dividend:
; -1 / -1 overflows.

; RUN: lathe apply -t scalar64 -S %s | FileCheck %s

; CHECK-LABEL: @off
; CHECK-NEXT: ret i1 false
define i1 @off(<2 x i1> %b) {
  %q = call <2 x i1> @llvm.vp.sdiv(<2 x i1> splat (i1 true), <2 x i1> %b, <2 x i1> zeroinitializer, i32 2)
  %r = extractelement <2 x i1> %q, i32 0
  ret i1 %r
}
