; Four i64 lanes bitcast to 32 bytes and sliced by shuffles that cross the middle and the ends of the vector.
; RUN: bash %S/Inputs/run-case.sh %s %t

define <5 x i8> @slices(<4 x i64> %v) noinline {
  %b = bitcast <4 x i64> %v to <32 x i8>
  %mid = shufflevector <32 x i8> %b, <32 x i8> poison, <5 x i32> <i32 14, i32 15, i32 16, i32 17, i32 18>
  %end = shufflevector <32 x i8> %b, <32 x i8> zeroinitializer, <5 x i32> <i32 31, i32 0, i32 32, i32 7, i32 24>
  %r = sub <5 x i8> %mid, %end
  ret <5 x i8> %r
}

define i1 @same_v5i8(<5 x i8> %a, <5 x i8> %b) noinline {
  %a0 = extractelement <5 x i8> %a, i32 0
  %b0 = extractelement <5 x i8> %b, i32 0
  %all0 = icmp eq i8 %a0, %b0
  %a1 = extractelement <5 x i8> %a, i32 1
  %b1 = extractelement <5 x i8> %b, i32 1
  %e1 = icmp eq i8 %a1, %b1
  %all1 = and i1 %all0, %e1
  %a2 = extractelement <5 x i8> %a, i32 2
  %b2 = extractelement <5 x i8> %b, i32 2
  %e2 = icmp eq i8 %a2, %b2
  %all2 = and i1 %all1, %e2
  %a3 = extractelement <5 x i8> %a, i32 3
  %b3 = extractelement <5 x i8> %b, i32 3
  %e3 = icmp eq i8 %a3, %b3
  %all3 = and i1 %all2, %e3
  %a4 = extractelement <5 x i8> %a, i32 4
  %b4 = extractelement <5 x i8> %b, i32 4
  %e4 = icmp eq i8 %a4, %b4
  %all4 = and i1 %all3, %e4
  ret i1 %all4
}

define i32 @main() {
check1:
  %r1 = call <5 x i8> @slices(<4 x i64> <i64 3540982763681480960, i64 -2178429881763475136, i64 1289359423227306240, i64 -4502393390743916224>)
  %ok1 = call i1 @same_v5i8(<5 x i8> %r1, <5 x i8> <i8 3, i8 -31, i8 0, i8 -16, i8 4>)
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call <5 x i8> @slices(<4 x i64> <i64 9189329602578033844, i64 290792423939726959, i64 -1089357896855742841, i64 -9141386507638288913>)
  %ok2 = call i1 @same_v5i8(<5 x i8> %r2, <5 x i8> <i8 -120, i8 80, i8 -121, i8 23, i8 -74>)
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call <5 x i8> @slices(<4 x i64> <i64 0, i64 0, i64 0, i64 -9223372036854775808>)
  %ok3 = call i1 @same_v5i8(<5 x i8> %r3, <5 x i8> <i8 -128, i8 0, i8 0, i8 0, i8 0>)
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call <5 x i8> @slices(<4 x i64> <i64 0, i64 -72057594037927936, i64 128, i64 0>)
  %ok4 = call i1 @same_v5i8(<5 x i8> %r4, <5 x i8> <i8 0, i8 -1, i8 -128, i8 0, i8 0>)
  br i1 %ok4, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ]
  ret i32 %code
}
