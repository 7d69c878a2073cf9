; Invokes returning an i96 and a three-lane vector straight into phis, so the result has no place to be split in the invoking block.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i32 @personality() noinline {
  ret i32 0
}

define i96 @sum(i96 %a, i96 %b) noinline {
  %r = add i96 %a, %b
  ret i96 %r
}

define <3 x i32> @diff(<3 x i32> %a, <3 x i32> %b) noinline {
  %r = sub <3 x i32> %a, %b
  ret <3 x i32> %r
}

define i96 @try_wide(i1 %go, i96 %a, i96 %b) noinline personality ptr @personality {
entry:
  br i1 %go, label %try, label %join
try:
  %v = invoke i96 @sum(i96 %a, i96 %b) to label %join unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  br label %join
join:
  %p = phi i96 [ %a, %entry ], [ %v, %try ], [ zeroinitializer, %pad ]
  %r = xor i96 %p, %b
  ret i96 %r
}

define <3 x i32> @try_lanes(i1 %go, <3 x i32> %a, <3 x i32> %b) noinline personality ptr @personality {
entry:
  br i1 %go, label %try, label %join
try:
  %v = invoke <3 x i32> @diff(<3 x i32> %a, <3 x i32> %b) to label %join unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  br label %join
join:
  %p = phi <3 x i32> [ %a, %entry ], [ %v, %try ], [ zeroinitializer, %pad ]
  %r = xor <3 x i32> %p, %b
  ret <3 x i32> %r
}

define i1 @same_v3i32(<3 x i32> %a, <3 x i32> %b) noinline {
  %a0 = extractelement <3 x i32> %a, i32 0
  %b0 = extractelement <3 x i32> %b, i32 0
  %all0 = icmp eq i32 %a0, %b0
  %a1 = extractelement <3 x i32> %a, i32 1
  %b1 = extractelement <3 x i32> %b, i32 1
  %e1 = icmp eq i32 %a1, %b1
  %all1 = and i1 %all0, %e1
  %a2 = extractelement <3 x i32> %a, i32 2
  %b2 = extractelement <3 x i32> %b, i32 2
  %e2 = icmp eq i32 %a2, %b2
  %all2 = and i1 %all1, %e2
  ret i1 %all2
}

define i32 @main() {
check1:
  %r1 = call i96 @try_wide(i1 true, i96 18446744073709551615, i96 1)
  %ok1 = icmp eq i96 %r1, 18446744073709551617
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i96 @try_wide(i1 true, i96 -1, i96 -1)
  %ok2 = icmp eq i96 %r2, 1
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i96 @try_wide(i1 true, i96 -39614081257132168796771975168, i96 4294967296)
  %ok3 = icmp eq i96 %r3, -39614081257132168796771975168
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call <3 x i32> @try_lanes(i1 true, <3 x i32> <i32 0, i32 -2147483648, i32 -1>, <3 x i32> <i32 1, i32 1, i32 -2147483648>)
  %ok4 = call i1 @same_v3i32(<3 x i32> %r4, <3 x i32> <i32 -2, i32 2147483646, i32 -1>)
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i96 @try_wide(i1 false, i96 18446744073709551615, i96 1)
  %ok5 = icmp eq i96 %r5, 18446744073709551614
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i96 @try_wide(i1 false, i96 -1, i96 -1)
  %ok6 = icmp eq i96 %r6, 0
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i96 @try_wide(i1 false, i96 -39614081257132168796771975168, i96 4294967296)
  %ok7 = icmp eq i96 %r7, -39614081257132168792477007872
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call <3 x i32> @try_lanes(i1 false, <3 x i32> <i32 0, i32 -2147483648, i32 -1>, <3 x i32> <i32 1, i32 1, i32 -2147483648>)
  %ok8 = call i1 @same_v3i32(<3 x i32> %r8, <3 x i32> <i32 1, i32 -2147483647, i32 2147483647>)
  br i1 %ok8, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ]
  ret i32 %code
}
