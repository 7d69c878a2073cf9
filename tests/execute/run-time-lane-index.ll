; Two inserts at run-time indices into the same source vector, and an extract whose i2 index must be read as unsigned.
; RUN: bash %S/Inputs/run-case.sh %s %t

define <5 x i32> @fork(<5 x i32> %v, i32 %i, i32 %j) noinline {
  %w = add <5 x i32> %v, splat (i32 1)
  %a = insertelement <5 x i32> %w, i32 1000, i32 %i
  %b = insertelement <5 x i32> %w, i32 -7, i32 %j
  %r = sub <5 x i32> %a, %b
  ret <5 x i32> %r
}

define i32 @lane(<4 x i32> %v, i32 %k) noinline {
  %i = trunc i32 %k to i2
  %r = extractelement <4 x i32> %v, i2 %i
  ret i32 %r
}

define i1 @same_v5i32(<5 x i32> %a, <5 x i32> %b) noinline {
  %a0 = extractelement <5 x i32> %a, i32 0
  %b0 = extractelement <5 x i32> %b, i32 0
  %all0 = icmp eq i32 %a0, %b0
  %a1 = extractelement <5 x i32> %a, i32 1
  %b1 = extractelement <5 x i32> %b, i32 1
  %e1 = icmp eq i32 %a1, %b1
  %all1 = and i1 %all0, %e1
  %a2 = extractelement <5 x i32> %a, i32 2
  %b2 = extractelement <5 x i32> %b, i32 2
  %e2 = icmp eq i32 %a2, %b2
  %all2 = and i1 %all1, %e2
  %a3 = extractelement <5 x i32> %a, i32 3
  %b3 = extractelement <5 x i32> %b, i32 3
  %e3 = icmp eq i32 %a3, %b3
  %all3 = and i1 %all2, %e3
  %a4 = extractelement <5 x i32> %a, i32 4
  %b4 = extractelement <5 x i32> %b, i32 4
  %e4 = icmp eq i32 %a4, %b4
  %all4 = and i1 %all3, %e4
  ret i1 %all4
}

define i32 @main() {
check1:
  %r1 = call <5 x i32> @fork(<5 x i32> <i32 10, i32 -20, i32 30, i32 -2147483648, i32 50>, i32 0, i32 4)
  %ok1 = call i1 @same_v5i32(<5 x i32> %r1, <5 x i32> <i32 989, i32 0, i32 0, i32 0, i32 58>)
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call <5 x i32> @fork(<5 x i32> <i32 10, i32 -20, i32 30, i32 -2147483648, i32 50>, i32 4, i32 0)
  %ok2 = call i1 @same_v5i32(<5 x i32> %r2, <5 x i32> <i32 18, i32 0, i32 0, i32 0, i32 949>)
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call <5 x i32> @fork(<5 x i32> <i32 10, i32 -20, i32 30, i32 -2147483648, i32 50>, i32 2, i32 2)
  %ok3 = call i1 @same_v5i32(<5 x i32> %r3, <5 x i32> <i32 0, i32 0, i32 1007, i32 0, i32 0>)
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call <5 x i32> @fork(<5 x i32> <i32 10, i32 -20, i32 30, i32 -2147483648, i32 50>, i32 3, i32 4)
  %ok4 = call i1 @same_v5i32(<5 x i32> %r4, <5 x i32> <i32 0, i32 0, i32 0, i32 -2147482649, i32 58>)
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i32 @lane(<4 x i32> <i32 10, i32 -20, i32 30, i32 -2147483648>, i32 0)
  %ok5 = icmp eq i32 %r5, 10
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i32 @lane(<4 x i32> <i32 10, i32 -20, i32 30, i32 -2147483648>, i32 2)
  %ok6 = icmp eq i32 %r6, 30
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i32 @lane(<4 x i32> <i32 10, i32 -20, i32 30, i32 -2147483648>, i32 3)
  %ok7 = icmp eq i32 %r7, -2147483648
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call i32 @lane(<4 x i32> <i32 10, i32 -20, i32 30, i32 -2147483648>, i32 5)
  %ok8 = icmp eq i32 %r8, -20
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call i32 @lane(<4 x i32> <i32 10, i32 -20, i32 30, i32 -2147483648>, i32 -1)
  %ok9 = icmp eq i32 %r9, -2147483648
  br i1 %ok9, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ]
  ret i32 %code
}
