; A switch on an i2 selector that wraps after an add, so bits above the second must not pick the case.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i32 @pick(i32 %x, i32 %bias) noinline {
entry:
  %a = trunc i32 %x to i2
  %b = trunc i32 %bias to i2
  %s = add i2 %a, %b
  switch i2 %s, label %out [ i2 1, label %one  i2 -2, label %two  i2 -1, label %three ]
one:
  br label %out
two:
  br label %out
three:
  br label %out
out:
  %r = phi i32 [ 70, %entry ], [ 11, %one ], [ -22, %two ], [ 333, %three ]
  ret i32 %r
}

define i32 @main() {
check1:
  %r1 = call i32 @pick(i32 0, i32 0)
  %ok1 = icmp eq i32 %r1, 70
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i32 @pick(i32 1, i32 0)
  %ok2 = icmp eq i32 %r2, 11
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i32 @pick(i32 2, i32 0)
  %ok3 = icmp eq i32 %r3, -22
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i32 @pick(i32 3, i32 0)
  %ok4 = icmp eq i32 %r4, 333
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i32 @pick(i32 4, i32 0)
  %ok5 = icmp eq i32 %r5, 70
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i32 @pick(i32 3, i32 1)
  %ok6 = icmp eq i32 %r6, 70
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i32 @pick(i32 3, i32 3)
  %ok7 = icmp eq i32 %r7, -22
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call i32 @pick(i32 -1, i32 0)
  %ok8 = icmp eq i32 %r8, 333
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call i32 @pick(i32 -2, i32 -1)
  %ok9 = icmp eq i32 %r9, 11
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call i32 @pick(i32 -2147483648, i32 2)
  %ok10 = icmp eq i32 %r10, -22
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call i32 @pick(i32 255, i32 2)
  %ok11 = icmp eq i32 %r11, 11
  br i1 %ok11, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ]
  ret i32 %code
}
