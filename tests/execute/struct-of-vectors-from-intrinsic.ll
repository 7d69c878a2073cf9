; A five-lane overflow intrinsic whose struct of vectors is returned whole and taken apart in the caller.
; RUN: bash %S/Inputs/run-case.sh %s %t

define { <5 x i16>, <5 x i1> } @checked(<5 x i16> %a, <5 x i16> %b) noinline {
  %r = call { <5 x i16>, <5 x i1> } @llvm.sadd.with.overflow.v5i16(<5 x i16> %a, <5 x i16> %b)
  ret { <5 x i16>, <5 x i1> } %r
}

define <5 x i16> @add_or_mark(<5 x i16> %a, <5 x i16> %b) noinline {
  %p = call { <5 x i16>, <5 x i1> } @checked(<5 x i16> %a, <5 x i16> %b)
  %v = extractvalue { <5 x i16>, <5 x i1> } %p, 0
  %o = extractvalue { <5 x i16>, <5 x i1> } %p, 1
  %r = select <5 x i1> %o, <5 x i16> splat (i16 77), <5 x i16> %v
  ret <5 x i16> %r
}

define i1 @same_v5i16(<5 x i16> %a, <5 x i16> %b) noinline {
  %a0 = extractelement <5 x i16> %a, i32 0
  %b0 = extractelement <5 x i16> %b, i32 0
  %all0 = icmp eq i16 %a0, %b0
  %a1 = extractelement <5 x i16> %a, i32 1
  %b1 = extractelement <5 x i16> %b, i32 1
  %e1 = icmp eq i16 %a1, %b1
  %all1 = and i1 %all0, %e1
  %a2 = extractelement <5 x i16> %a, i32 2
  %b2 = extractelement <5 x i16> %b, i32 2
  %e2 = icmp eq i16 %a2, %b2
  %all2 = and i1 %all1, %e2
  %a3 = extractelement <5 x i16> %a, i32 3
  %b3 = extractelement <5 x i16> %b, i32 3
  %e3 = icmp eq i16 %a3, %b3
  %all3 = and i1 %all2, %e3
  %a4 = extractelement <5 x i16> %a, i32 4
  %b4 = extractelement <5 x i16> %b, i32 4
  %e4 = icmp eq i16 %a4, %b4
  %all4 = and i1 %all3, %e4
  ret i1 %all4
}

define i32 @main() {
check1:
  %r1 = call <5 x i16> @add_or_mark(<5 x i16> <i16 32767, i16 -32768, i16 -1, i16 0, i16 16384>, <5 x i16> <i16 0, i16 0, i16 0, i16 0, i16 0>)
  %ok1 = call i1 @same_v5i16(<5 x i16> %r1, <5 x i16> <i16 32767, i16 -32768, i16 -1, i16 0, i16 16384>)
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call <5 x i16> @add_or_mark(<5 x i16> <i16 32767, i16 -32768, i16 -1, i16 0, i16 16384>, <5 x i16> <i16 1, i16 1, i16 1, i16 1, i16 1>)
  %ok2 = call i1 @same_v5i16(<5 x i16> %r2, <5 x i16> <i16 77, i16 -32767, i16 0, i16 1, i16 16385>)
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call <5 x i16> @add_or_mark(<5 x i16> <i16 32767, i16 -32768, i16 -1, i16 0, i16 16384>, <5 x i16> <i16 -1, i16 -1, i16 -1, i16 -1, i16 -1>)
  %ok3 = call i1 @same_v5i16(<5 x i16> %r3, <5 x i16> <i16 32766, i16 77, i16 -2, i16 -1, i16 16383>)
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call <5 x i16> @add_or_mark(<5 x i16> <i16 32767, i16 -32768, i16 -1, i16 0, i16 16384>, <5 x i16> <i16 16384, i16 16384, i16 16384, i16 16384, i16 16384>)
  %ok4 = call i1 @same_v5i16(<5 x i16> %r4, <5 x i16> <i16 77, i16 -16384, i16 16383, i16 16384, i16 77>)
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call <5 x i16> @add_or_mark(<5 x i16> <i16 32767, i16 -32768, i16 -1, i16 0, i16 16384>, <5 x i16> <i16 -32768, i16 -32768, i16 -32768, i16 -32768, i16 -32768>)
  %ok5 = call i1 @same_v5i16(<5 x i16> %r5, <5 x i16> <i16 -1, i16 77, i16 77, i16 -32768, i16 -16384>)
  br i1 %ok5, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ]
  ret i32 %code
}
