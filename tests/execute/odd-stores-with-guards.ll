; Unaligned i24 and i56 loads and stores that must touch exactly three and seven bytes between guard bytes.
; RUN: bash %S/Inputs/run-case.sh %s %t

@buf = global [14 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5"

define void @put24(ptr %p, i64 %v) noinline {
  %t = trunc i64 %v to i24
  store i24 %t, ptr %p, align 1
  ret void
}

define i64 @get24(ptr %p) noinline {
  %t = load i24, ptr %p, align 1
  %r = sext i24 %t to i64
  ret i64 %r
}

define void @put56(ptr %p, i64 %v) noinline {
  %t = trunc i64 %v to i56
  store i56 %t, ptr %p, align 1
  ret void
}

define i64 @get56(ptr %p) noinline {
  %t = load i56, ptr %p, align 1
  %r = sext i56 %t to i64
  ret i64 %r
}

@want1 = private constant [14 x i8] c"\A5\FF\FF\FF\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5"
@want3 = private constant [14 x i8] c"\A5\FF\FF\FF\A5\01\00\00\00\00\00\80\A5\A5"
@want5 = private constant [14 x i8] c"\A5\00\00\80\A5\01\00\00\00\00\00\80\A5\A5"
@want7 = private constant [14 x i8] c"\A5\00\00\80\A5\FF\FF\FF\FF\FF\FF\FF\A5\A5"
@want9 = private constant [14 x i8] c"\A5\00\00\80\A5\FF\FF\FF\FF\FF\FF\56\34\12"
@want11 = private constant [14 x i8] c"\A5\00\00\80\A5\FF\FF\FF\FF\FF\FF\FF\FF\7F"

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
  call void @put24(ptr getelementptr (i8, ptr @buf, i32 1), i64 -1)
  %ok1 = call i1 @same_bytes(ptr @buf, ptr @want1, i32 14)
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i64 @get24(ptr getelementptr (i8, ptr @buf, i32 1))
  %ok2 = icmp eq i64 %r2, -1
  br i1 %ok2, label %check3, label %fail
check3:
  call void @put56(ptr getelementptr (i8, ptr @buf, i32 5), i64 1261007895663738881)
  %ok3 = call i1 @same_bytes(ptr @buf, ptr @want3, i32 14)
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i64 @get56(ptr getelementptr (i8, ptr @buf, i32 5))
  %ok4 = icmp eq i64 %r4, -36028797018963967
  br i1 %ok4, label %check5, label %fail
check5:
  call void @put24(ptr getelementptr (i8, ptr @buf, i32 1), i64 2139095040)
  %ok5 = call i1 @same_bytes(ptr @buf, ptr @want5, i32 14)
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i64 @get24(ptr getelementptr (i8, ptr @buf, i32 1))
  %ok6 = icmp eq i64 %r6, -8388608
  br i1 %ok6, label %check7, label %fail
check7:
  call void @put56(ptr getelementptr (i8, ptr @buf, i32 5), i64 -1)
  %ok7 = call i1 @same_bytes(ptr @buf, ptr @want7, i32 14)
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call i64 @get56(ptr getelementptr (i8, ptr @buf, i32 5))
  %ok8 = icmp eq i64 %r8, -1
  br i1 %ok8, label %check9, label %fail
check9:
  call void @put24(ptr getelementptr (i8, ptr @buf, i32 11), i64 1193046)
  %ok9 = call i1 @same_bytes(ptr @buf, ptr @want9, i32 14)
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call i64 @get24(ptr getelementptr (i8, ptr @buf, i32 11))
  %ok10 = icmp eq i64 %r10, 1193046
  br i1 %ok10, label %check11, label %fail
check11:
  call void @put56(ptr getelementptr (i8, ptr @buf, i32 7), i64 36028797018963967)
  %ok11 = call i1 @same_bytes(ptr @buf, ptr @want11, i32 14)
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call i64 @get56(ptr getelementptr (i8, ptr @buf, i32 7))
  %ok12 = icmp eq i64 %r12, 36028797018963967
  br i1 %ok12, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ]
  ret i32 %code
}
