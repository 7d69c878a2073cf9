; An array of two i64 values carried round a loop by a phi and chosen against a constant array by a select.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i64 @run(i64 %x, i64 %y, i32 %n) noinline {
entry:
  %h = insertvalue [2 x i64] poison, i64 %x, 0
  %s = insertvalue [2 x i64] %h, i64 %y, 1
  br label %loop
loop:
  %p = phi [2 x i64] [ %s, %entry ], [ %q, %loop ]
  %i = phi i32 [ 1, %entry ], [ %j, %loop ]
  %a = extractvalue [2 x i64] %p, 0
  %b = extractvalue [2 x i64] %p, 1
  %t = add i64 %a, %b
  %u = insertvalue [2 x i64] %p, i64 %t, 0
  %z = icmp eq i64 %t, 0
  %q = select i1 %z, [2 x i64] [i64 -5, i64 4294967296], [2 x i64] %u
  %j = add i32 %i, 1
  %go = icmp ult i32 %i, %n
  br i1 %go, label %loop, label %done
done:
  %r = extractvalue [2 x i64] %q, 0
  ret i64 %r
}

define i32 @main() {
check1:
  %r1 = call i64 @run(i64 4294967295, i64 1, i32 1)
  %ok1 = icmp eq i64 %r1, 4294967296
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i64 @run(i64 -1, i64 1, i32 1)
  %ok2 = icmp eq i64 %r2, -5
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i64 @run(i64 -2, i64 1, i32 4)
  %ok3 = icmp eq i64 %r3, 8589934587
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i64 @run(i64 -9223372036854775808, i64 -9223372036854775808, i32 2)
  %ok4 = icmp eq i64 %r4, 4294967291
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i64 @run(i64 -1089357896855742841, i64 -3, i32 9)
  %ok5 = icmp eq i64 %r5, -1089357896855742868
  br i1 %ok5, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ]
  ret i32 %code
}
