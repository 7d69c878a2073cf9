; A global array of padded three-lane vectors copied by bytes to a stack array and read by row, by byte offset and by a constant address.
; RUN: bash %S/Inputs/run-case.sh %s %t

@rows = global [3 x <3 x i32>] [<3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 -1, i32 -2147483648, i32 6>, <3 x i32> <i32 7, i32 8, i32 2147483647>], align 16

define <3 x i32> @row_plus_last(i32 %i) noinline {
  %copy = alloca [3 x <3 x i32>], align 16
  call void @llvm.memcpy.p0.p0.i32(ptr %copy, ptr @rows, i32 48, i1 false)
  %p = getelementptr [3 x <3 x i32>], ptr %copy, i32 0, i32 %i
  %v = load <3 x i32>, ptr %p, align 16
  %l = load <3 x i32>, ptr getelementptr ([3 x <3 x i32>], ptr @rows, i32 0, i32 2), align 16
  %r = add <3 x i32> %v, %l
  ret <3 x i32> %r
}

define i32 @at_byte(i32 %o) noinline {
  %p = getelementptr i8, ptr @rows, i32 %o
  %r = load i32, ptr %p
  ret i32 %r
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
  %r1 = call <3 x i32> @row_plus_last(i32 0)
  %ok1 = call i1 @same_v3i32(<3 x i32> %r1, <3 x i32> <i32 8, i32 10, i32 -2147483646>)
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i32 @at_byte(i32 0)
  %ok2 = icmp eq i32 %r2, 1
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call <3 x i32> @row_plus_last(i32 1)
  %ok3 = call i1 @same_v3i32(<3 x i32> %r3, <3 x i32> <i32 6, i32 -2147483640, i32 -2147483643>)
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i32 @at_byte(i32 20)
  %ok4 = icmp eq i32 %r4, -2147483648
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call <3 x i32> @row_plus_last(i32 2)
  %ok5 = call i1 @same_v3i32(<3 x i32> %r5, <3 x i32> <i32 14, i32 16, i32 -2>)
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i32 @at_byte(i32 40)
  %ok6 = icmp eq i32 %r6, 2147483647
  br i1 %ok6, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ]
  ret i32 %code
}
