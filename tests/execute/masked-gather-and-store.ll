; A masked gather whose disabled lanes hold null pointers and a masked store whose disabled lanes must leave memory alone.
; RUN: bash %S/Inputs/run-case.sh %s %t

@data = global [8 x i32] [i32 10, i32 -20, i32 30, i32 -2147483648, i32 50, i32 -1, i32 70, i32 2147483647]

define <3 x i32> @gather(<3 x i32> %i, <3 x i32> %else) noinline {
  %on = icmp ult <3 x i32> %i, splat (i32 8)
  %p = getelementptr i32, ptr @data, <3 x i32> %i
  %q = select <3 x i1> %on, <3 x ptr> %p, <3 x ptr> zeroinitializer
  %r = call <3 x i32> @llvm.masked.gather.v3i32.v3p0(<3 x ptr> align 4 %q, <3 x i1> %on, <3 x i32> %else)
  ret <3 x i32> %r
}

define void @store_negative(ptr %p, <5 x i32> %v) noinline {
  %on = icmp slt <5 x i32> %v, zeroinitializer
  call void @llvm.masked.store.v5i32.p0(<5 x i32> %v, ptr align 4 %p, <5 x i1> %on)
  ret void
}

@want4 = private constant [32 x i8] c"\0A\00\00\00\FB\FF\FF\FF\1E\00\00\00\00\00\00\80\00\00\00\80\F7\FF\FF\FF\46\00\00\00\FF\FF\FF\7F"
@want5 = private constant [32 x i8] c"\0A\00\00\00\FB\FF\FF\FF\1E\00\00\00\00\00\00\80\00\00\00\80\F7\FF\FF\FF\46\00\00\00\FE\FF\FF\FF"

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

define i1 @same_bytes(ptr %a, ptr %b, i32 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %pa = getelementptr i8, ptr %a, i32 %i
  %pb = getelementptr i8, ptr %b, i32 %i
  %x = load volatile i8, ptr %pa
  %y = load volatile i8, ptr %pb
  %same = icmp eq i8 %x, %y
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  %go = and i1 %same, %more
  br i1 %go, label %loop, label %done
done:
  ret i1 %same
}

define i32 @main() {
check1:
  %r1 = call <3 x i32> @gather(<3 x i32> <i32 0, i32 3, i32 7>, <3 x i32> <i32 1, i32 2, i32 3>)
  %ok1 = call i1 @same_v3i32(<3 x i32> %r1, <3 x i32> <i32 10, i32 -2147483648, i32 2147483647>)
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call <3 x i32> @gather(<3 x i32> <i32 8, i32 -1, i32 -2147483648>, <3 x i32> <i32 1, i32 2, i32 3>)
  %ok2 = call i1 @same_v3i32(<3 x i32> %r2, <3 x i32> <i32 1, i32 2, i32 3>)
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call <3 x i32> @gather(<3 x i32> <i32 5, i32 99, i32 5>, <3 x i32> <i32 1, i32 2, i32 3>)
  %ok3 = call i1 @same_v3i32(<3 x i32> %r3, <3 x i32> <i32 -1, i32 2, i32 -1>)
  br i1 %ok3, label %check4, label %fail
check4:
  call void @store_negative(ptr getelementptr (i8, ptr @data, i32 4), <5 x i32> <i32 -5, i32 6, i32 0, i32 -2147483648, i32 -9>)
  %ok4 = call i1 @same_bytes(ptr @data, ptr @want4, i32 32)
  br i1 %ok4, label %check5, label %fail
check5:
  call void @store_negative(ptr getelementptr (i8, ptr @data, i32 24), <5 x i32> <i32 1, i32 -2, i32 3, i32 4, i32 5>)
  %ok5 = call i1 @same_bytes(ptr @data, ptr @want5, i32 32)
  br i1 %ok5, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ]
  ret i32 %code
}
