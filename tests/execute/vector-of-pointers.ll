; A vector of pointers made by getelementptr with negative narrow indices, then compared, selected and converted to integers.
; RUN: bash %S/Inputs/run-case.sh %s %t

@data = global [8 x i32] [i32 10, i32 -20, i32 30, i32 -2147483648, i32 50, i32 -1, i32 70, i32 2147483647]

define <3 x i32> @offsets(ptr %base, <3 x i8> %i) noinline {
  %p = getelementptr i32, ptr %base, <3 x i8> %i
  %z = getelementptr i32, ptr %base, <3 x i32> zeroinitializer
  %a = ptrtoint <3 x ptr> %p to <3 x i32>
  %b = ptrtoint <3 x ptr> %z to <3 x i32>
  %r = sub <3 x i32> %a, %b
  ret <3 x i32> %r
}

define i32 @lower(ptr %base, <2 x i8> %i, <2 x i8> %j) noinline {
  %p = getelementptr i32, ptr %base, <2 x i8> %i
  %q = getelementptr i32, ptr %base, <2 x i8> %j
  %c = icmp ult <2 x ptr> %p, %q
  %m = select <2 x i1> %c, <2 x ptr> %p, <2 x ptr> %q
  %e = extractelement <2 x ptr> %m, i32 1
  %r = load i32, ptr %e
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
  %r1 = call <3 x i32> @offsets(ptr getelementptr (i8, ptr @data, i32 16), <3 x i8> <i8 0, i8 -4, i8 3>)
  %ok1 = call i1 @same_v3i32(<3 x i32> %r1, <3 x i32> <i32 0, i32 -16, i32 12>)
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call <3 x i32> @offsets(ptr getelementptr (i8, ptr @data, i32 16), <3 x i8> <i8 -128, i8 127, i8 -1>)
  %ok2 = call i1 @same_v3i32(<3 x i32> %r2, <3 x i32> <i32 -512, i32 508, i32 -4>)
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i32 @lower(ptr getelementptr (i8, ptr @data, i32 16), <2 x i8> <i8 0, i8 -1>, <2 x i8> <i8 1, i8 2>)
  %ok3 = icmp eq i32 %r3, -2147483648
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i32 @lower(ptr getelementptr (i8, ptr @data, i32 16), <2 x i8> <i8 0, i8 3>, <2 x i8> <i8 1, i8 -4>)
  %ok4 = icmp eq i32 %r4, 10
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i32 @lower(ptr getelementptr (i8, ptr @data, i32 16), <2 x i8> <i8 0, i8 3>, <2 x i8> <i8 1, i8 3>)
  %ok5 = icmp eq i32 %r5, 2147483647
  br i1 %ok5, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ]
  ret i32 %code
}
