; Atomic add, signed minimum and compare-exchange on i8 and i16 fields that share an aligned word with bytes that must not change.
; RUN: bash %S/Inputs/run-case.sh %s %t

@word = global [8 x i8] c"\11\FF\7F\80\FF\FF\34\12", align 4

define i8 @add8(ptr %p, i8 %v) noinline {
  %r = atomicrmw add ptr %p, i8 %v seq_cst, align 1
  ret i8 %r
}

define i8 @min8(ptr %p, i8 %v) noinline {
  %r = atomicrmw min ptr %p, i8 %v seq_cst, align 1
  ret i8 %r
}

define i1 @cas16(ptr %p, i16 %old, i16 %new) noinline {
  %x = cmpxchg ptr %p, i16 %old, i16 %new seq_cst seq_cst, align 2
  %r = extractvalue { i16, i1 } %x, 1
  ret i1 %r
}

@want2 = private constant [8 x i8] c"\11\00\7F\80\FF\FF\34\12"
@want4 = private constant [8 x i8] c"\11\00\7F\00\FF\FF\34\12"
@want6 = private constant [8 x i8] c"\11\00\80\00\FF\FF\34\12"
@want8 = private constant [8 x i8] c"\11\00\80\00\FF\FF\34\12"
@want10 = private constant [8 x i8] c"\11\00\80\00\FF\FF\34\12"
@want12 = private constant [8 x i8] c"\11\00\80\00\00\80\34\12"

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
  %r1 = call i8 @add8(ptr getelementptr (i8, ptr @word, i32 1), i8 1)
  %ok1 = icmp eq i8 %r1, -1
  br i1 %ok1, label %check2, label %fail
check2:
  %ok2 = call i1 @same_bytes(ptr @word, ptr @want2, i32 8)
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i8 @add8(ptr getelementptr (i8, ptr @word, i32 3), i8 -128)
  %ok3 = icmp eq i8 %r3, -128
  br i1 %ok3, label %check4, label %fail
check4:
  %ok4 = call i1 @same_bytes(ptr @word, ptr @want4, i32 8)
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i8 @min8(ptr getelementptr (i8, ptr @word, i32 2), i8 -128)
  %ok5 = icmp eq i8 %r5, 127
  br i1 %ok5, label %check6, label %fail
check6:
  %ok6 = call i1 @same_bytes(ptr @word, ptr @want6, i32 8)
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i8 @min8(ptr getelementptr (i8, ptr @word, i32 2), i8 5)
  %ok7 = icmp eq i8 %r7, -128
  br i1 %ok7, label %check8, label %fail
check8:
  %ok8 = call i1 @same_bytes(ptr @word, ptr @want8, i32 8)
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call i1 @cas16(ptr getelementptr (i8, ptr @word, i32 4), i16 255, i16 1)
  %ok9 = icmp eq i1 %r9, false
  br i1 %ok9, label %check10, label %fail
check10:
  %ok10 = call i1 @same_bytes(ptr @word, ptr @want10, i32 8)
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call i1 @cas16(ptr getelementptr (i8, ptr @word, i32 4), i16 -1, i16 -32768)
  %ok11 = icmp eq i1 %r11, true
  br i1 %ok11, label %check12, label %fail
check12:
  %ok12 = call i1 @same_bytes(ptr @word, ptr @want12, i32 8)
  br i1 %ok12, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ]
  ret i32 %code
}
