; Signed and unsigned i128 division and remainder with small, two-word and top-bit divisors.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i128 @udiv_i128(i128 %a, i128 %b) noinline {
  %r = udiv i128 %a, %b
  ret i128 %r
}

define i128 @urem_i128(i128 %a, i128 %b) noinline {
  %r = urem i128 %a, %b
  ret i128 %r
}

define i128 @sdiv_i128(i128 %a, i128 %b) noinline {
  %r = sdiv i128 %a, %b
  ret i128 %r
}

define i128 @srem_i128(i128 %a, i128 %b) noinline {
  %r = srem i128 %a, %b
  ret i128 %r
}

define i32 @main() {
check1:
  %r1 = call i128 @udiv_i128(i128 -168628817385265060785362320713840224633, i128 10)
  %ok1 = icmp eq i128 %r1, 17165354953567340267801228671792798682
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i128 @urem_i128(i128 -168628817385265060785362320713840224633, i128 10)
  %ok2 = icmp eq i128 %r2, 3
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i128 @sdiv_i128(i128 -168628817385265060785362320713840224633, i128 10)
  %ok3 = icmp eq i128 %r3, -16862881738526506078536232071384022463
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i128 @srem_i128(i128 -168628817385265060785362320713840224633, i128 10)
  %ok4 = icmp eq i128 %r4, -3
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i128 @udiv_i128(i128 -1, i128 18446744073709551616)
  %ok5 = icmp eq i128 %r5, 18446744073709551615
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i128 @urem_i128(i128 -1, i128 18446744073709551616)
  %ok6 = icmp eq i128 %r6, 18446744073709551615
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i128 @sdiv_i128(i128 -1, i128 18446744073709551616)
  %ok7 = icmp eq i128 %r7, 0
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call i128 @srem_i128(i128 -1, i128 18446744073709551616)
  %ok8 = icmp eq i128 %r8, -1
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call i128 @udiv_i128(i128 -170141183460469231731687303715884105728, i128 3)
  %ok9 = icmp eq i128 %r9, 56713727820156410577229101238628035242
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call i128 @urem_i128(i128 -170141183460469231731687303715884105728, i128 3)
  %ok10 = icmp eq i128 %r10, 2
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call i128 @sdiv_i128(i128 -170141183460469231731687303715884105728, i128 3)
  %ok11 = icmp eq i128 %r11, -56713727820156410577229101238628035242
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call i128 @srem_i128(i128 -170141183460469231731687303715884105728, i128 3)
  %ok12 = icmp eq i128 %r12, -2
  br i1 %ok12, label %check13, label %fail
check13:
  %r13 = call i128 @udiv_i128(i128 -168628817385265060785362320713840224633, i128 18446744073709551617)
  %ok13 = icmp eq i128 %r13, 9305357566071262703
  br i1 %ok13, label %check14, label %fail
check14:
  %r14 = call i128 @urem_i128(i128 -168628817385265060785362320713840224633, i128 18446744073709551617)
  %ok14 = icmp eq i128 %r14, 8052028610782546072
  br i1 %ok14, label %check15, label %fail
check15:
  %r15 = call i128 @sdiv_i128(i128 -168628817385265060785362320713840224633, i128 18446744073709551617)
  %ok15 = icmp eq i128 %r15, -9141386507638288911
  br i1 %ok15, label %check16, label %fail
check16:
  %r16 = call i128 @srem_i128(i128 -168628817385265060785362320713840224633, i128 18446744073709551617)
  %ok16 = icmp eq i128 %r16, -10394715462927005546
  br i1 %ok16, label %check17, label %fail
check17:
  %r17 = call i128 @udiv_i128(i128 7, i128 -2)
  %ok17 = icmp eq i128 %r17, 0
  br i1 %ok17, label %check18, label %fail
check18:
  %r18 = call i128 @urem_i128(i128 7, i128 -2)
  %ok18 = icmp eq i128 %r18, 7
  br i1 %ok18, label %check19, label %fail
check19:
  %r19 = call i128 @sdiv_i128(i128 7, i128 -2)
  %ok19 = icmp eq i128 %r19, -3
  br i1 %ok19, label %check20, label %fail
check20:
  %r20 = call i128 @srem_i128(i128 7, i128 -2)
  %ok20 = icmp eq i128 %r20, 1
  br i1 %ok20, label %check21, label %fail
check21:
  %r21 = call i128 @udiv_i128(i128 -1, i128 -170141183460469231731687303715884105727)
  %ok21 = icmp eq i128 %r21, 1
  br i1 %ok21, label %check22, label %fail
check22:
  %r22 = call i128 @urem_i128(i128 -1, i128 -170141183460469231731687303715884105727)
  %ok22 = icmp eq i128 %r22, 170141183460469231731687303715884105726
  br i1 %ok22, label %check23, label %fail
check23:
  %r23 = call i128 @sdiv_i128(i128 -1, i128 -170141183460469231731687303715884105727)
  %ok23 = icmp eq i128 %r23, 0
  br i1 %ok23, label %check24, label %fail
check24:
  %r24 = call i128 @srem_i128(i128 -1, i128 -170141183460469231731687303715884105727)
  %ok24 = icmp eq i128 %r24, -1
  br i1 %ok24, label %check25, label %fail
check25:
  %r25 = call i128 @udiv_i128(i128 5, i128 -168628817385265060785362320713840224633)
  %ok25 = icmp eq i128 %r25, 0
  br i1 %ok25, label %check26, label %fail
check26:
  %r26 = call i128 @urem_i128(i128 5, i128 -168628817385265060785362320713840224633)
  %ok26 = icmp eq i128 %r26, 5
  br i1 %ok26, label %check27, label %fail
check27:
  %r27 = call i128 @sdiv_i128(i128 5, i128 -168628817385265060785362320713840224633)
  %ok27 = icmp eq i128 %r27, 0
  br i1 %ok27, label %check28, label %fail
check28:
  %r28 = call i128 @srem_i128(i128 5, i128 -168628817385265060785362320713840224633)
  %ok28 = icmp eq i128 %r28, 5
  br i1 %ok28, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ], [ 13, %check13 ], [ 14, %check14 ], [ 15, %check15 ], [ 16, %check16 ], [ 17, %check17 ], [ 18, %check18 ], [ 19, %check19 ], [ 20, %check20 ], [ 21, %check21 ], [ 22, %check22 ], [ 23, %check23 ], [ 24, %check24 ], [ 25, %check25 ], [ 26, %check26 ], [ 27, %check27 ], [ 28, %check28 ]
  ret i32 %code
}
