; Each use of undef, and each freeze, makes a choice of its own. A rule must not make two of one.
; RUN: split-file %s %t && cd %t
; RUN: lathe apply -t scalar64 -S undef.ll | FileCheck undef.ll --implicit-check-not=' undef'
; RUN: lathe apply -t my.rules -S combined.ll | FileCheck combined.ll

;--- undef.ll
; CHECK-LABEL: @least
define i128 @least(i128 %x) {
  %r = call i128 @llvm.umin(i128 undef, i128 %x)
  ret i128 %r
}

; CHECK-LABEL: @saturated
define i24 @saturated(i24 %x) {
  %r = call i24 @llvm.uadd.sat(i24 undef, i24 %x)
  ret i24 %r
}

; Both halves come from one side.
; CHECK-LABEL: @either
; CHECK-NEXT: insertvalue { i64, i64 } poison, i64 %y.0, 0
; CHECK-NEXT: i64 %y.1, 1
define i128 @either(i128 %x, i128 %y) {
  %r = select i1 undef, i128 %x, i128 %y
  ret i128 %r
}

;--- my.rules
combine add %x, undef => undef
combine udiv %c, %x => sub (add (lshr %c, %x), %c), %c
combine insertelement %v, %x, 0 => insertelement %v, %x, 1
combine xor (freeze %x), C => freeze (xor %x, C)

;--- combined.ll
; CHECK-LABEL: @named
; CHECK-NEXT: ret i8 undef
define i8 @named(i8 %x) {
  %r = add i8 %x, undef
  ret i8 %r
}

; CHECK-LABEL: @lanes
; CHECK-NEXT: lshr <3 x i8> <i8 9, i8 0, i8 poison>, %x
define <3 x i8> @lanes(<3 x i8> %x) {
  %r = udiv <3 x i8> <i8 9, i8 undef, i8 poison>, %x
  ret <3 x i8> %r
}

; CHECK-LABEL: @moved
; CHECK-NEXT: insertelement <2 x i8> %v, i8 undef, i32 1
define <2 x i8> @moved(<2 x i8> %v) {
  %r = insertelement <2 x i8> %v, i8 undef, i32 0
  ret <2 x i8> %r
}

; CHECK-LABEL: @alone
; CHECK-NEXT: xor i8 %x, 1
define i8 @alone(i8 %x) {
  %f = freeze i8 %x
  %r = xor i8 %f, 1
  ret i8 %r
}

; CHECK-LABEL: @shared
; CHECK-NEXT: %f = freeze i8 %x
; CHECK-NEXT: %r = xor i8 %f, 1
define i8 @shared(i8 %x) {
  %f = freeze i8 %x
  %r = xor i8 %f, 1
  %one = or i8 %r, %f
  ret i8 %one
}

; CHECK-LABEL: @invariant
; CHECK: %r = xor i8 %f, 1
define void @invariant(i8 %x, ptr %p) {
  %f = freeze i8 %x
  br label %again
again:
  %r = xor i8 %f, 1
  store volatile i8 %r, ptr %p
  br label %again
}
