; Half values that are only passed, selected, negated or sign-cleared, so signalling NaN and subnormal bits must come through unchanged.
; RUN: bash %S/Inputs/run-case.sh %s %t

define half @choose(i1 %c, half %a, half %b) noinline {
  %r = select i1 %c, half %a, half %b
  ret half %r
}

define half @negate(half %a) noinline {
  %r = fneg half %a
  ret half %r
}

define half @magnitude(half %a) noinline {
  %r = call half @llvm.fabs.f16(half %a)
  ret half %r
}

define i32 @main() {
check1:
  %r1 = call half @choose(i1 true, half 0xH7C2A, half 0xH0000)
  %bits1 = bitcast half %r1 to i16
  %ok1 = icmp eq i16 %bits1, 31786
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call half @negate(half 0xH7C2A)
  %bits2 = bitcast half %r2 to i16
  %ok2 = icmp eq i16 %bits2, -982
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call half @magnitude(half 0xH7C2A)
  %bits3 = bitcast half %r3 to i16
  %ok3 = icmp eq i16 %bits3, 31786
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call half @choose(i1 true, half 0xHFD55, half 0xH0000)
  %bits4 = bitcast half %r4 to i16
  %ok4 = icmp eq i16 %bits4, -683
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call half @negate(half 0xHFD55)
  %bits5 = bitcast half %r5 to i16
  %ok5 = icmp eq i16 %bits5, 32085
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call half @magnitude(half 0xHFD55)
  %bits6 = bitcast half %r6 to i16
  %ok6 = icmp eq i16 %bits6, 32085
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call half @choose(i1 true, half 0xH7E01, half 0xH0000)
  %bits7 = bitcast half %r7 to i16
  %ok7 = icmp eq i16 %bits7, 32257
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call half @negate(half 0xH7E01)
  %bits8 = bitcast half %r8 to i16
  %ok8 = icmp eq i16 %bits8, -511
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call half @magnitude(half 0xH7E01)
  %bits9 = bitcast half %r9 to i16
  %ok9 = icmp eq i16 %bits9, 32257
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call half @choose(i1 true, half 0xH8000, half 0xH0000)
  %bits10 = bitcast half %r10 to i16
  %ok10 = icmp eq i16 %bits10, -32768
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call half @negate(half 0xH8000)
  %bits11 = bitcast half %r11 to i16
  %ok11 = icmp eq i16 %bits11, 0
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call half @magnitude(half 0xH8000)
  %bits12 = bitcast half %r12 to i16
  %ok12 = icmp eq i16 %bits12, 0
  br i1 %ok12, label %check13, label %fail
check13:
  %r13 = call half @choose(i1 true, half 0xH0001, half 0xH0000)
  %bits13 = bitcast half %r13 to i16
  %ok13 = icmp eq i16 %bits13, 1
  br i1 %ok13, label %check14, label %fail
check14:
  %r14 = call half @negate(half 0xH0001)
  %bits14 = bitcast half %r14 to i16
  %ok14 = icmp eq i16 %bits14, -32767
  br i1 %ok14, label %check15, label %fail
check15:
  %r15 = call half @magnitude(half 0xH0001)
  %bits15 = bitcast half %r15 to i16
  %ok15 = icmp eq i16 %bits15, 1
  br i1 %ok15, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ], [ 13, %check13 ], [ 14, %check14 ], [ 15, %check15 ]
  ret i32 %code
}
