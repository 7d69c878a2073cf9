; A four-lane vector bitcast to i128, shifted and incremented across lane borders, then bitcast to eight narrower lanes.
; RUN: bash %S/Inputs/run-case.sh %s %t

define <8 x i16> @slide(<4 x i32> %v, i32 %n) noinline {
  %w = bitcast <4 x i32> %v to i128
  %k = zext i32 %n to i128
  %s = lshr i128 %w, %k
  %t = add i128 %s, 1
  %r = bitcast i128 %t to <8 x i16>
  ret <8 x i16> %r
}

define i1 @same_v8i16(<8 x i16> %a, <8 x i16> %b) noinline {
  %a0 = extractelement <8 x i16> %a, i32 0
  %b0 = extractelement <8 x i16> %b, i32 0
  %all0 = icmp eq i16 %a0, %b0
  %a1 = extractelement <8 x i16> %a, i32 1
  %b1 = extractelement <8 x i16> %b, i32 1
  %e1 = icmp eq i16 %a1, %b1
  %all1 = and i1 %all0, %e1
  %a2 = extractelement <8 x i16> %a, i32 2
  %b2 = extractelement <8 x i16> %b, i32 2
  %e2 = icmp eq i16 %a2, %b2
  %all2 = and i1 %all1, %e2
  %a3 = extractelement <8 x i16> %a, i32 3
  %b3 = extractelement <8 x i16> %b, i32 3
  %e3 = icmp eq i16 %a3, %b3
  %all3 = and i1 %all2, %e3
  %a4 = extractelement <8 x i16> %a, i32 4
  %b4 = extractelement <8 x i16> %b, i32 4
  %e4 = icmp eq i16 %a4, %b4
  %all4 = and i1 %all3, %e4
  %a5 = extractelement <8 x i16> %a, i32 5
  %b5 = extractelement <8 x i16> %b, i32 5
  %e5 = icmp eq i16 %a5, %b5
  %all5 = and i1 %all4, %e5
  %a6 = extractelement <8 x i16> %a, i32 6
  %b6 = extractelement <8 x i16> %b, i32 6
  %e6 = icmp eq i16 %a6, %b6
  %all6 = and i1 %all5, %e6
  %a7 = extractelement <8 x i16> %a, i32 7
  %b7 = extractelement <8 x i16> %b, i32 7
  %e7 = icmp eq i16 %a7, %b7
  %all7 = and i1 %all6, %e7
  ret i1 %all7
}

define i32 @main() {
check1:
  %r1 = call <8 x i16> @slide(<4 x i32> <i32 -1264216441, i32 -253635901, i32 -1985229329, i32 -2128394905>, i32 0)
  %ok1 = call i1 @same_v8i16(<8 x i16> %r1, <8 x i16> <i16 -27000, i16 -19291, i16 -11581, i16 -3871, i16 -12817, i16 -30293, i16 17767, i16 -32477>)
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call <8 x i16> @slide(<4 x i32> <i32 -1264216441, i32 -253635901, i32 -1985229329, i32 -2128394905>, i32 16)
  %ok2 = call i1 @same_v8i16(<8 x i16> %r2, <8 x i16> <i16 -19290, i16 -11581, i16 -3871, i16 -12817, i16 -30293, i16 17767, i16 -32477, i16 0>)
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call <8 x i16> @slide(<4 x i32> <i32 -1264216441, i32 -253635901, i32 -1985229329, i32 -2128394905>, i32 40)
  %ok3 = call i1 @same_v8i16(<8 x i16> %r3, <8 x i16> <i16 -7725, i16 -4112, i16 -21555, i16 26505, i16 9029, i16 129, i16 0, i16 0>)
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call <8 x i16> @slide(<4 x i32> <i32 -1264216441, i32 -253635901, i32 -1985229329, i32 -2128394905>, i32 64)
  %ok4 = call i1 @same_v8i16(<8 x i16> %r4, <8 x i16> <i16 -12816, i16 -30293, i16 17767, i16 -32477, i16 0, i16 0, i16 0, i16 0>)
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call <8 x i16> @slide(<4 x i32> <i32 -1264216441, i32 -253635901, i32 -1985229329, i32 -2128394905>, i32 127)
  %ok5 = call i1 @same_v8i16(<8 x i16> %r5, <8 x i16> <i16 2, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0>)
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call <8 x i16> @slide(<4 x i32> <i32 -1, i32 -1, i32 -1, i32 -1>, i32 0)
  %ok6 = call i1 @same_v8i16(<8 x i16> %r6, <8 x i16> <i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 0>)
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call <8 x i16> @slide(<4 x i32> <i32 -1, i32 -1, i32 -1, i32 -1>, i32 32)
  %ok7 = call i1 @same_v8i16(<8 x i16> %r7, <8 x i16> <i16 0, i16 0, i16 0, i16 0, i16 0, i16 0, i16 1, i16 0>)
  br i1 %ok7, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ]
  ret i32 %code
}
