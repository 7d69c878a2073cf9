; Functions whose only wide type is an i64 result, reached through a mutable internal table of function pointers.
; RUN: bash %S/Inputs/run-case.sh %s %t

@table = internal global [2 x ptr] [ptr @product, ptr @join]

define i64 @product(i32 %a, i32 %b) noinline {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %r = mul i64 %x, %y
  ret i64 %r
}

define i64 @join(i32 %a, i32 %b) noinline {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %h = shl i64 %x, 32
  %r = or i64 %h, %y
  ret i64 %r
}

define i64 @dispatch(i32 %k, i32 %a, i32 %b) noinline {
  %p = getelementptr ptr, ptr @table, i32 %k
  %f = load ptr, ptr %p
  %r = tail call i64 %f(i32 %a, i32 %b)
  ret i64 %r
}

define i32 @main() {
check1:
  %r1 = call i64 @dispatch(i32 0, i32 -1, i32 1)
  %ok1 = icmp eq i64 %r1, -1
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i64 @dispatch(i32 1, i32 -1, i32 1)
  %ok2 = icmp eq i64 %r2, -4294967295
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i64 @dispatch(i32 0, i32 -2147483648, i32 -2147483648)
  %ok3 = icmp eq i64 %r3, 4611686018427387904
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i64 @dispatch(i32 1, i32 -2147483648, i32 -2147483648)
  %ok4 = icmp eq i64 %r4, -9223372034707292160
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i64 @dispatch(i32 0, i32 65536, i32 65536)
  %ok5 = icmp eq i64 %r5, 4294967296
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i64 @dispatch(i32 1, i32 65536, i32 65536)
  %ok6 = icmp eq i64 %r6, 281474976776192
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i64 @dispatch(i32 0, i32 0, i32 -1)
  %ok7 = icmp eq i64 %r7, 0
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call i64 @dispatch(i32 1, i32 0, i32 -1)
  %ok8 = icmp eq i64 %r8, 4294967295
  br i1 %ok8, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ]
  ret i32 %code
}
