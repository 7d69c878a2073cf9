; The signed and unsigned high halves of 64-bit products taken through i128 in functions whose signatures hold only i64.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i64 @high_zext(i64 %a, i64 %b) noinline {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %p = mul i128 %x, %y
  %h = lshr i128 %p, 64
  %r = trunc i128 %h to i64
  ret i64 %r
}

define i64 @high_sext(i64 %a, i64 %b) noinline {
  %x = sext i64 %a to i128
  %y = sext i64 %b to i128
  %p = mul i128 %x, %y
  %h = lshr i128 %p, 64
  %r = trunc i128 %h to i64
  ret i64 %r
}

define i32 @main() {
check1:
  %r1 = call i64 @high_zext(i64 -1, i64 -1)
  %ok1 = icmp eq i64 %r1, -2
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i64 @high_sext(i64 -1, i64 -1)
  %ok2 = icmp eq i64 %r2, 0
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i64 @high_zext(i64 -9223372036854775808, i64 -9223372036854775808)
  %ok3 = icmp eq i64 %r3, 4611686018427387904
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i64 @high_sext(i64 -9223372036854775808, i64 -9223372036854775808)
  %ok4 = icmp eq i64 %r4, 4611686018427387904
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i64 @high_zext(i64 -9223372036854775808, i64 -1)
  %ok5 = icmp eq i64 %r5, 9223372036854775807
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i64 @high_sext(i64 -9223372036854775808, i64 -1)
  %ok6 = icmp eq i64 %r6, 0
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i64 @high_zext(i64 4294967296, i64 4294967296)
  %ok7 = icmp eq i64 %r7, 1
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call i64 @high_sext(i64 4294967296, i64 4294967296)
  %ok8 = icmp eq i64 %r8, 1
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call i64 @high_zext(i64 4294967295, i64 4294967297)
  %ok9 = icmp eq i64 %r9, 0
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call i64 @high_sext(i64 4294967295, i64 4294967297)
  %ok10 = icmp eq i64 %r10, 0
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call i64 @high_zext(i64 -1089357896855742841, i64 -9141386507638288913)
  %ok11 = icmp eq i64 %r11, 8755837026990699092
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call i64 @high_sext(i64 -1089357896855742841, i64 -9141386507638288913)
  %ok12 = icmp eq i64 %r12, 539837357775179230
  br i1 %ok12, label %check13, label %fail
check13:
  %r13 = call i64 @high_zext(i64 0, i64 -1)
  %ok13 = icmp eq i64 %r13, 0
  br i1 %ok13, label %check14, label %fail
check14:
  %r14 = call i64 @high_sext(i64 0, i64 -1)
  %ok14 = icmp eq i64 %r14, 0
  br i1 %ok14, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ], [ 13, %check13 ], [ 14, %check14 ]
  ret i32 %code
}
