; A loop with two i33 phis that feed each other and are defined by values later in the block.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i64 @walk(i32 %x, i32 %y, i32 %n) noinline {
entry:
  %a0 = zext i32 %x to i33
  %b0 = sext i32 %y to i33
  br label %loop
loop:
  %a = phi i33 [ %a0, %entry ], [ %b, %loop ]
  %i = phi i32 [ 1, %entry ], [ %j, %loop ]
  %b = phi i33 [ %b0, %entry ], [ %s, %loop ]
  %m = mul i33 %a, 3
  %h = lshr i33 %b, 1
  %s = add i33 %m, %h
  %j = add i32 %i, 1
  %go = icmp ult i32 %i, %n
  br i1 %go, label %loop, label %done
done:
  %r = sext i33 %s to i64
  ret i64 %r
}

define i32 @main() {
check1:
  %r1 = call i64 @walk(i32 0, i32 0, i32 1)
  %ok1 = icmp eq i64 %r1, 0
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i64 @walk(i32 -1, i32 0, i32 1)
  %ok2 = icmp eq i64 %r2, 4294967293
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i64 @walk(i32 -1, i32 -1, i32 2)
  %ok3 = icmp eq i64 %r3, 4294967291
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i64 @walk(i32 -2147483648, i32 -2147483648, i32 3)
  %ok4 = icmp eq i64 %r4, -4026531840
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i64 @walk(i32 1, i32 1, i32 90)
  %ok5 = icmp eq i64 %r5, -1560410689
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i64 @walk(i32 1431655766, i32 -2, i32 7)
  %ok6 = icmp eq i64 %r6, -805306425
  br i1 %ok6, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ]
  ret i32 %code
}
