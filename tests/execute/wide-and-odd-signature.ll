; A recursive function whose parameters mix i128, sign-extended and zero-extended odd integers and legal types, and which returns i128.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i128 @fold(i9 signext %s, i128 %acc, i32 %n, i17 zeroext %u) noinline {
entry:
  %stop = icmp eq i32 %n, 0
  br i1 %stop, label %base, label %step
base:
  ret i128 %acc
step:
  %sw = sext i9 %s to i128
  %uw = zext i17 %u to i128
  %next = add i128 %acc, %sw
  %m = sub i32 %n, 1
  %s2 = add i9 %s, 1
  %in = call i128 @fold(i9 signext %s2, i128 %next, i32 %m, i17 zeroext %u)
  %r = sub i128 %in, %uw
  ret i128 %r
}

define i32 @main() {
check1:
  %r1 = call i128 @fold(i9 signext 0, i128 -168628817385265060785362320713840224633, i32 0, i17 zeroext 0)
  %ok1 = icmp eq i128 %r1, -168628817385265060785362320713840224633
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i128 @fold(i9 signext 1, i128 18446744073709551615, i32 1, i17 zeroext 0)
  %ok2 = icmp eq i128 %r2, 18446744073709551616
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i128 @fold(i9 signext -1, i128 18446744073709551616, i32 1, i17 zeroext 0)
  %ok3 = icmp eq i128 %r3, 18446744073709551615
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i128 @fold(i9 signext 255, i128 0, i32 2, i17 zeroext 0)
  %ok4 = icmp eq i128 %r4, -1
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i128 @fold(i9 signext -256, i128 -170141183460469231731687303715884105728, i32 3, i17 zeroext -1)
  %ok5 = icmp eq i128 %r5, 170141183460469231731687303715883711750
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i128 @fold(i9 signext 1, i128 -1, i32 1, i17 zeroext -65536)
  %ok6 = icmp eq i128 %r6, -65536
  br i1 %ok6, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ]
  ret i32 %code
}
