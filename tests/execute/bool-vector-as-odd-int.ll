; Vectors of i1 bitcast to i3 and i5 for all-lanes and mask tests, and an i3 bitcast back into a select condition.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i1 @all_less(<3 x i32> %a, <3 x i32> %b) noinline {
  %c = icmp slt <3 x i32> %a, %b
  %m = bitcast <3 x i1> %c to i3
  %r = icmp eq i3 %m, -1
  ret i1 %r
}

define i32 @signs(<5 x i8> %a) noinline {
  %c = icmp slt <5 x i8> %a, zeroinitializer
  %m = bitcast <5 x i1> %c to i5
  %r = zext i5 %m to i32
  ret i32 %r
}

define <3 x i32> @blend(i32 %k, <3 x i32> %a, <3 x i32> %b) noinline {
  %m = trunc i32 %k to i3
  %c = bitcast i3 %m to <3 x i1>
  %r = select <3 x i1> %c, <3 x i32> %a, <3 x i32> %b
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
  %r1 = call i1 @all_less(<3 x i32> <i32 -1, i32 -2, i32 -2147483648>, <3 x i32> <i32 0, i32 0, i32 0>)
  %ok1 = icmp eq i1 %r1, true
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i1 @all_less(<3 x i32> <i32 -1, i32 -1, i32 0>, <3 x i32> <i32 0, i32 0, i32 0>)
  %ok2 = icmp eq i1 %r2, false
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i1 @all_less(<3 x i32> <i32 0, i32 -1, i32 -1>, <3 x i32> <i32 0, i32 0, i32 0>)
  %ok3 = icmp eq i1 %r3, false
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i32 @signs(<5 x i8> <i8 -1, i8 -1, i8 -1, i8 -1, i8 -1>)
  %ok4 = icmp eq i32 %r4, 31
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i32 @signs(<5 x i8> <i8 -128, i8 0, i8 0, i8 0, i8 127>)
  %ok5 = icmp eq i32 %r5, 1
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i32 @signs(<5 x i8> <i8 0, i8 1, i8 -1, i8 2, i8 -128>)
  %ok6 = icmp eq i32 %r6, 20
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call <3 x i32> @blend(i32 0, <3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 -1, i32 -2, i32 -3>)
  %ok7 = call i1 @same_v3i32(<3 x i32> %r7, <3 x i32> <i32 -1, i32 -2, i32 -3>)
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call <3 x i32> @blend(i32 1, <3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 -1, i32 -2, i32 -3>)
  %ok8 = call i1 @same_v3i32(<3 x i32> %r8, <3 x i32> <i32 1, i32 -2, i32 -3>)
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call <3 x i32> @blend(i32 6, <3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 -1, i32 -2, i32 -3>)
  %ok9 = call i1 @same_v3i32(<3 x i32> %r9, <3 x i32> <i32 -1, i32 2, i32 3>)
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call <3 x i32> @blend(i32 8, <3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 -1, i32 -2, i32 -3>)
  %ok10 = call i1 @same_v3i32(<3 x i32> %r10, <3 x i32> <i32 -1, i32 -2, i32 -3>)
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call <3 x i32> @blend(i32 -1, <3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 -1, i32 -2, i32 -3>)
  %ok11 = call i1 @same_v3i32(<3 x i32> %r11, <3 x i32> <i32 1, i32 2, i32 3>)
  br i1 %ok11, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ]
  ret i32 %code
}
