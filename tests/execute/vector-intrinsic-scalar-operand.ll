; A three-lane integer power whose exponent is one scalar shared by all lanes, on bases whose powers are exact.
; RUN: bash %S/Inputs/run-case.sh %s %t

define <3 x double> @power(<3 x double> %a, i32 %b) noinline {
  %r = call <3 x double> @llvm.powi.v3f64.i32(<3 x double> %a, i32 %b)
  ret <3 x double> %r
}

define i1 @same_v3double(<3 x double> %a, <3 x double> %b) noinline {
  %a0.f = extractelement <3 x double> %a, i32 0
  %a0 = bitcast double %a0.f to i64
  %b0.f = extractelement <3 x double> %b, i32 0
  %b0 = bitcast double %b0.f to i64
  %all0 = icmp eq i64 %a0, %b0
  %a1.f = extractelement <3 x double> %a, i32 1
  %a1 = bitcast double %a1.f to i64
  %b1.f = extractelement <3 x double> %b, i32 1
  %b1 = bitcast double %b1.f to i64
  %e1 = icmp eq i64 %a1, %b1
  %all1 = and i1 %all0, %e1
  %a2.f = extractelement <3 x double> %a, i32 2
  %a2 = bitcast double %a2.f to i64
  %b2.f = extractelement <3 x double> %b, i32 2
  %b2 = bitcast double %b2.f to i64
  %e2 = icmp eq i64 %a2, %b2
  %all2 = and i1 %all1, %e2
  ret i1 %all2
}

define i32 @main() {
check1:
  %r1 = call <3 x double> @power(<3 x double> <double 0x3FE0000000000000, double 0xC000000000000000, double 0x4010000000000000>, i32 0)
  %ok1 = call i1 @same_v3double(<3 x double> %r1, <3 x double> <double 0x3FF0000000000000, double 0x3FF0000000000000, double 0x3FF0000000000000>)
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call <3 x double> @power(<3 x double> <double 0x3FE0000000000000, double 0xC000000000000000, double 0x4010000000000000>, i32 1)
  %ok2 = call i1 @same_v3double(<3 x double> %r2, <3 x double> <double 0x3FE0000000000000, double 0xC000000000000000, double 0x4010000000000000>)
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call <3 x double> @power(<3 x double> <double 0x3FE0000000000000, double 0xC000000000000000, double 0x4010000000000000>, i32 -1)
  %ok3 = call i1 @same_v3double(<3 x double> %r3, <3 x double> <double 0x4000000000000000, double 0xBFE0000000000000, double 0x3FD0000000000000>)
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call <3 x double> @power(<3 x double> <double 0x3FE0000000000000, double 0xC000000000000000, double 0x4010000000000000>, i32 31)
  %ok4 = call i1 @same_v3double(<3 x double> %r4, <3 x double> <double 0x3E00000000000000, double 0xC1E0000000000000, double 0x43D0000000000000>)
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call <3 x double> @power(<3 x double> <double 0x3FE0000000000000, double 0xC000000000000000, double 0x4010000000000000>, i32 -64)
  %ok5 = call i1 @same_v3double(<3 x double> %r5, <3 x double> <double 0x43F0000000000000, double 0x3BF0000000000000, double 0x37F0000000000000>)
  br i1 %ok5, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ]
  ret i32 %code
}
