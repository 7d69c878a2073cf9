; A signed 13-bit field updated in place inside an i24 member of a packed global struct with neighbours on both sides.
; RUN: bash %S/Inputs/run-case.sh %s %t

@rec = global <{ i8, [3 x i8], i8 }> <{ i8 17, [3 x i8] c"\FF\FF\FF", i8 34 }>

define void @set(i32 %v) noinline {
  %p = getelementptr i8, ptr @rec, i32 1
  %old = load i24, ptr %p, align 1
  %t = trunc i32 %v to i13
  %z = zext i13 %t to i24
  %f = shl i24 %z, 6
  %keep = and i24 %old, -524225
  %new = or i24 %keep, %f
  store i24 %new, ptr %p, align 1
  ret void
}

define i32 @get() noinline {
  %p = getelementptr i8, ptr @rec, i32 1
  %v = load i24, ptr %p, align 1
  %up = shl i24 %v, 5
  %down = ashr i24 %up, 11
  %r = sext i24 %down to i32
  ret i32 %r
}

@want2 = private constant [5 x i8] c"\11\3F\00\F8\22"
@want4 = private constant [5 x i8] c"\11\FF\FF\FF\22"
@want6 = private constant [5 x i8] c"\11\FF\FF\FB\22"
@want8 = private constant [5 x i8] c"\11\3F\00\FC\22"
@want10 = private constant [5 x i8] c"\11\7F\01\F8\22"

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
  call void @set(i32 0)
  %r1 = call i32 @get()
  %ok1 = icmp eq i32 %r1, 0
  br i1 %ok1, label %check2, label %fail
check2:
  %ok2 = call i1 @same_bytes(ptr @rec, ptr @want2, i32 5)
  br i1 %ok2, label %check3, label %fail
check3:
  call void @set(i32 -1)
  %r3 = call i32 @get()
  %ok3 = icmp eq i32 %r3, -1
  br i1 %ok3, label %check4, label %fail
check4:
  %ok4 = call i1 @same_bytes(ptr @rec, ptr @want4, i32 5)
  br i1 %ok4, label %check5, label %fail
check5:
  call void @set(i32 4095)
  %r5 = call i32 @get()
  %ok5 = icmp eq i32 %r5, 4095
  br i1 %ok5, label %check6, label %fail
check6:
  %ok6 = call i1 @same_bytes(ptr @rec, ptr @want6, i32 5)
  br i1 %ok6, label %check7, label %fail
check7:
  call void @set(i32 4096)
  %r7 = call i32 @get()
  %ok7 = icmp eq i32 %r7, -4096
  br i1 %ok7, label %check8, label %fail
check8:
  %ok8 = call i1 @same_bytes(ptr @rec, ptr @want8, i32 5)
  br i1 %ok8, label %check9, label %fail
check9:
  call void @set(i32 8197)
  %r9 = call i32 @get()
  %ok9 = icmp eq i32 %r9, 5
  br i1 %ok9, label %check10, label %fail
check10:
  %ok10 = call i1 @same_bytes(ptr @rec, ptr @want10, i32 5)
  br i1 %ok10, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ]
  ret i32 %code
}
