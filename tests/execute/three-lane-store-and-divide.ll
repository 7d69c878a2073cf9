; Three-lane division and stores, where an added fourth lane must neither divide by zero nor overwrite the bytes that follow.
; RUN: bash %S/Inputs/run-case.sh %s %t

@buf = global [20 x i8] c"\5A\5A\5A\5A\5A\5A\5A\5A\5A\5A\5A\5A\5A\5A\5A\5A\5A\5A\5A\5A", align 4

define void @divide_into(ptr %p, <3 x i32> %a, <3 x i32> %b) noinline {
  %q = sdiv <3 x i32> %a, %b
  store <3 x i32> %q, ptr %p, align 4
  ret void
}

define void @narrow_into(ptr %p, <3 x i32> %a) noinline {
  %t = trunc <3 x i32> %a to <3 x i8>
  store volatile <3 x i8> %t, ptr %p, align 1
  ret void
}

@want1 = private constant [20 x i8] c"\5A\5A\5A\5A\03\00\00\00\FD\FF\FF\FF\00\00\00\80\5A\5A\5A\5A"
@want2 = private constant [20 x i8] c"\5A\5A\5A\5A\00\00\00\40\01\00\00\80\00\00\00\00\5A\5A\5A\5A"
@want3 = private constant [20 x i8] c"\00\FF\80\5A\00\00\00\40\01\00\00\80\00\00\00\00\5A\5A\5A\5A"
@want4 = private constant [20 x i8] c"\00\FF\80\5A\00\00\00\40\01\00\00\80\00\00\00\00\01\02\FD\5A"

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
  call void @divide_into(ptr getelementptr (i8, ptr @buf, i32 4), <3 x i32> <i32 7, i32 -7, i32 -2147483648>, <3 x i32> <i32 2, i32 2, i32 1>)
  %ok1 = call i1 @same_bytes(ptr @buf, ptr @want1, i32 20)
  br i1 %ok1, label %check2, label %fail
check2:
  call void @divide_into(ptr getelementptr (i8, ptr @buf, i32 4), <3 x i32> <i32 -2147483648, i32 2147483647, i32 -1>, <3 x i32> <i32 -2, i32 -1, i32 5>)
  %ok2 = call i1 @same_bytes(ptr @buf, ptr @want2, i32 20)
  br i1 %ok2, label %check3, label %fail
check3:
  call void @narrow_into(ptr getelementptr (i8, ptr @buf, i32 0), <3 x i32> <i32 256, i32 -1, i32 128>)
  %ok3 = call i1 @same_bytes(ptr @buf, ptr @want3, i32 20)
  br i1 %ok3, label %check4, label %fail
check4:
  call void @narrow_into(ptr getelementptr (i8, ptr @buf, i32 16), <3 x i32> <i32 1, i32 2, i32 -3>)
  %ok4 = call i1 @same_bytes(ptr @buf, ptr @want4, i32 20)
  br i1 %ok4, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ]
  ret i32 %code
}
