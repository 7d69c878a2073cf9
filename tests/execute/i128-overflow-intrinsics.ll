; Overflow-reporting add, subtract and multiply on i128, each giving a struct of the wrapped value and a flag.
; RUN: bash %S/Inputs/run-case.sh %s %t

@flag = global i8 0

define i128 @sadd(i128 %a, i128 %b) noinline {
  %p = call { i128, i1 } @llvm.sadd.with.overflow.i128(i128 %a, i128 %b)
  %v = extractvalue { i128, i1 } %p, 0
  %o = extractvalue { i128, i1 } %p, 1
  %z = zext i1 %o to i8
  store i8 %z, ptr @flag
  ret i128 %v
}

define i128 @usub(i128 %a, i128 %b) noinline {
  %p = call { i128, i1 } @llvm.usub.with.overflow.i128(i128 %a, i128 %b)
  %v = extractvalue { i128, i1 } %p, 0
  %o = extractvalue { i128, i1 } %p, 1
  %z = zext i1 %o to i8
  store i8 %z, ptr @flag
  ret i128 %v
}

define i128 @smul(i128 %a, i128 %b) noinline {
  %p = call { i128, i1 } @llvm.smul.with.overflow.i128(i128 %a, i128 %b)
  %v = extractvalue { i128, i1 } %p, 0
  %o = extractvalue { i128, i1 } %p, 1
  %z = zext i1 %o to i8
  store i8 %z, ptr @flag
  ret i128 %v
}

define i128 @umul(i128 %a, i128 %b) noinline {
  %p = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %a, i128 %b)
  %v = extractvalue { i128, i1 } %p, 0
  %o = extractvalue { i128, i1 } %p, 1
  %z = zext i1 %o to i8
  store i8 %z, ptr @flag
  ret i128 %v
}

define i8 @last_flag() noinline {
  %r = load i8, ptr @flag
  ret i8 %r
}

define i32 @main() {
check1:
  %r1 = call i128 @sadd(i128 170141183460469231731687303715884105727, i128 1)
  %ok1 = icmp eq i128 %r1, -170141183460469231731687303715884105728
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i8 @last_flag()
  %ok2 = icmp eq i8 %r2, 1
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i128 @sadd(i128 -170141183460469231731687303715884105728, i128 -1)
  %ok3 = icmp eq i128 %r3, 170141183460469231731687303715884105727
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i8 @last_flag()
  %ok4 = icmp eq i8 %r4, 1
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i128 @sadd(i128 18446744073709551616, i128 9223372036854775808)
  %ok5 = icmp eq i128 %r5, 27670116110564327424
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i8 @last_flag()
  %ok6 = icmp eq i8 %r6, 0
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i128 @sadd(i128 -18446744073709551616, i128 9223372036854775808)
  %ok7 = icmp eq i128 %r7, -9223372036854775808
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call i8 @last_flag()
  %ok8 = icmp eq i8 %r8, 0
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call i128 @sadd(i128 18446744073709551615, i128 18446744073709551617)
  %ok9 = icmp eq i128 %r9, 36893488147419103232
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call i8 @last_flag()
  %ok10 = icmp eq i8 %r10, 0
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call i128 @usub(i128 170141183460469231731687303715884105727, i128 1)
  %ok11 = icmp eq i128 %r11, 170141183460469231731687303715884105726
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call i8 @last_flag()
  %ok12 = icmp eq i8 %r12, 0
  br i1 %ok12, label %check13, label %fail
check13:
  %r13 = call i128 @usub(i128 -170141183460469231731687303715884105728, i128 -1)
  %ok13 = icmp eq i128 %r13, -170141183460469231731687303715884105727
  br i1 %ok13, label %check14, label %fail
check14:
  %r14 = call i8 @last_flag()
  %ok14 = icmp eq i8 %r14, 1
  br i1 %ok14, label %check15, label %fail
check15:
  %r15 = call i128 @usub(i128 18446744073709551616, i128 9223372036854775808)
  %ok15 = icmp eq i128 %r15, 9223372036854775808
  br i1 %ok15, label %check16, label %fail
check16:
  %r16 = call i8 @last_flag()
  %ok16 = icmp eq i8 %r16, 0
  br i1 %ok16, label %check17, label %fail
check17:
  %r17 = call i128 @usub(i128 -18446744073709551616, i128 9223372036854775808)
  %ok17 = icmp eq i128 %r17, -27670116110564327424
  br i1 %ok17, label %check18, label %fail
check18:
  %r18 = call i8 @last_flag()
  %ok18 = icmp eq i8 %r18, 0
  br i1 %ok18, label %check19, label %fail
check19:
  %r19 = call i128 @usub(i128 18446744073709551615, i128 18446744073709551617)
  %ok19 = icmp eq i128 %r19, -2
  br i1 %ok19, label %check20, label %fail
check20:
  %r20 = call i8 @last_flag()
  %ok20 = icmp eq i8 %r20, 1
  br i1 %ok20, label %check21, label %fail
check21:
  %r21 = call i128 @smul(i128 170141183460469231731687303715884105727, i128 1)
  %ok21 = icmp eq i128 %r21, 170141183460469231731687303715884105727
  br i1 %ok21, label %check22, label %fail
check22:
  %r22 = call i8 @last_flag()
  %ok22 = icmp eq i8 %r22, 0
  br i1 %ok22, label %check23, label %fail
check23:
  %r23 = call i128 @smul(i128 -170141183460469231731687303715884105728, i128 -1)
  %ok23 = icmp eq i128 %r23, -170141183460469231731687303715884105728
  br i1 %ok23, label %check24, label %fail
check24:
  %r24 = call i8 @last_flag()
  %ok24 = icmp eq i8 %r24, 1
  br i1 %ok24, label %check25, label %fail
check25:
  %r25 = call i128 @smul(i128 18446744073709551616, i128 9223372036854775808)
  %ok25 = icmp eq i128 %r25, -170141183460469231731687303715884105728
  br i1 %ok25, label %check26, label %fail
check26:
  %r26 = call i8 @last_flag()
  %ok26 = icmp eq i8 %r26, 1
  br i1 %ok26, label %check27, label %fail
check27:
  %r27 = call i128 @smul(i128 -18446744073709551616, i128 9223372036854775808)
  %ok27 = icmp eq i128 %r27, -170141183460469231731687303715884105728
  br i1 %ok27, label %check28, label %fail
check28:
  %r28 = call i8 @last_flag()
  %ok28 = icmp eq i8 %r28, 0
  br i1 %ok28, label %check29, label %fail
check29:
  %r29 = call i128 @smul(i128 18446744073709551615, i128 18446744073709551617)
  %ok29 = icmp eq i128 %r29, -1
  br i1 %ok29, label %check30, label %fail
check30:
  %r30 = call i8 @last_flag()
  %ok30 = icmp eq i8 %r30, 1
  br i1 %ok30, label %check31, label %fail
check31:
  %r31 = call i128 @umul(i128 170141183460469231731687303715884105727, i128 1)
  %ok31 = icmp eq i128 %r31, 170141183460469231731687303715884105727
  br i1 %ok31, label %check32, label %fail
check32:
  %r32 = call i8 @last_flag()
  %ok32 = icmp eq i8 %r32, 0
  br i1 %ok32, label %check33, label %fail
check33:
  %r33 = call i128 @umul(i128 -170141183460469231731687303715884105728, i128 -1)
  %ok33 = icmp eq i128 %r33, -170141183460469231731687303715884105728
  br i1 %ok33, label %check34, label %fail
check34:
  %r34 = call i8 @last_flag()
  %ok34 = icmp eq i8 %r34, 1
  br i1 %ok34, label %check35, label %fail
check35:
  %r35 = call i128 @umul(i128 18446744073709551616, i128 9223372036854775808)
  %ok35 = icmp eq i128 %r35, -170141183460469231731687303715884105728
  br i1 %ok35, label %check36, label %fail
check36:
  %r36 = call i8 @last_flag()
  %ok36 = icmp eq i8 %r36, 0
  br i1 %ok36, label %check37, label %fail
check37:
  %r37 = call i128 @umul(i128 -18446744073709551616, i128 9223372036854775808)
  %ok37 = icmp eq i128 %r37, -170141183460469231731687303715884105728
  br i1 %ok37, label %check38, label %fail
check38:
  %r38 = call i8 @last_flag()
  %ok38 = icmp eq i8 %r38, 1
  br i1 %ok38, label %check39, label %fail
check39:
  %r39 = call i128 @umul(i128 18446744073709551615, i128 18446744073709551617)
  %ok39 = icmp eq i128 %r39, -1
  br i1 %ok39, label %check40, label %fail
check40:
  %r40 = call i8 @last_flag()
  %ok40 = icmp eq i8 %r40, 0
  br i1 %ok40, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ], [ 13, %check13 ], [ 14, %check14 ], [ 15, %check15 ], [ 16, %check16 ], [ 17, %check17 ], [ 18, %check18 ], [ 19, %check19 ], [ 20, %check20 ], [ 21, %check21 ], [ 22, %check22 ], [ 23, %check23 ], [ 24, %check24 ], [ 25, %check25 ], [ 26, %check26 ], [ 27, %check27 ], [ 28, %check28 ], [ 29, %check29 ], [ 30, %check30 ], [ 31, %check31 ], [ 32, %check32 ], [ 33, %check33 ], [ 34, %check34 ], [ 35, %check35 ], [ 36, %check36 ], [ 37, %check37 ], [ 38, %check38 ], [ 39, %check39 ], [ 40, %check40 ]
  ret i32 %code
}
