; Signed compare, divide, remainder and shift on i5 and i24 values truncated from words with dirty high bits.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i32 @sdiv5(i32 %x, i32 %y) noinline {
  %a = trunc i32 %x to i5
  %b = trunc i32 %y to i5
  %v = sdiv i5 %a, %b
  %r = sext i5 %v to i32
  ret i32 %r
}

define i32 @srem5(i32 %x, i32 %y) noinline {
  %a = trunc i32 %x to i5
  %b = trunc i32 %y to i5
  %v = srem i5 %a, %b
  %r = sext i5 %v to i32
  ret i32 %r
}

define i32 @ashr5(i32 %x, i32 %y) noinline {
  %a = trunc i32 %x to i5
  %b = trunc i32 %y to i5
  %v = ashr i5 %a, %b
  %r = sext i5 %v to i32
  ret i32 %r
}

define i32 @slt5(i32 %x, i32 %y) noinline {
  %a = trunc i32 %x to i5
  %b = trunc i32 %y to i5
  %v = icmp slt i5 %a, %b
  %r = zext i1 %v to i32
  ret i32 %r
}

define i32 @sdiv24(i32 %x, i32 %y) noinline {
  %a = trunc i32 %x to i24
  %b = trunc i32 %y to i24
  %v = sdiv i24 %a, %b
  %r = sext i24 %v to i32
  ret i32 %r
}

define i32 @srem24(i32 %x, i32 %y) noinline {
  %a = trunc i32 %x to i24
  %b = trunc i32 %y to i24
  %v = srem i24 %a, %b
  %r = sext i24 %v to i32
  ret i32 %r
}

define i32 @ashr24(i32 %x, i32 %y) noinline {
  %a = trunc i32 %x to i24
  %b = trunc i32 %y to i24
  %v = ashr i24 %a, %b
  %r = sext i24 %v to i32
  ret i32 %r
}

define i32 @slt24(i32 %x, i32 %y) noinline {
  %a = trunc i32 %x to i24
  %b = trunc i32 %y to i24
  %v = icmp slt i24 %a, %b
  %r = zext i1 %v to i32
  ret i32 %r
}

define i32 @main() {
check1:
  %r1 = call i32 @sdiv5(i32 1426063376, i32 1426063363)
  %ok1 = icmp eq i32 %r1, -5
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i32 @srem5(i32 1426063376, i32 1426063363)
  %ok2 = icmp eq i32 %r2, -1
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i32 @ashr5(i32 1426063376, i32 1426063363)
  %ok3 = icmp eq i32 %r3, -2
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i32 @slt5(i32 1426063376, i32 1426063363)
  %ok4 = icmp eq i32 %r4, 1
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i32 @sdiv5(i32 1426063385, i32 1426063362)
  %ok5 = icmp eq i32 %r5, -3
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i32 @srem5(i32 1426063385, i32 1426063362)
  %ok6 = icmp eq i32 %r6, -1
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i32 @ashr5(i32 1426063385, i32 1426063362)
  %ok7 = icmp eq i32 %r7, -2
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call i32 @slt5(i32 1426063385, i32 1426063362)
  %ok8 = icmp eq i32 %r8, 1
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call i32 @sdiv5(i32 1426063375, i32 1426063390)
  %ok9 = icmp eq i32 %r9, -7
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call i32 @srem5(i32 1426063375, i32 1426063390)
  %ok10 = icmp eq i32 %r10, 1
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call i32 @slt5(i32 1426063375, i32 1426063390)
  %ok11 = icmp eq i32 %r11, 0
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call i32 @sdiv5(i32 1426063391, i32 1426063364)
  %ok12 = icmp eq i32 %r12, 0
  br i1 %ok12, label %check13, label %fail
check13:
  %r13 = call i32 @srem5(i32 1426063391, i32 1426063364)
  %ok13 = icmp eq i32 %r13, -1
  br i1 %ok13, label %check14, label %fail
check14:
  %r14 = call i32 @ashr5(i32 1426063391, i32 1426063364)
  %ok14 = icmp eq i32 %r14, -1
  br i1 %ok14, label %check15, label %fail
check15:
  %r15 = call i32 @slt5(i32 1426063391, i32 1426063364)
  %ok15 = icmp eq i32 %r15, 1
  br i1 %ok15, label %check16, label %fail
check16:
  %r16 = call i32 @sdiv24(i32 1434451968, i32 1426063363)
  %ok16 = icmp eq i32 %r16, -2796202
  br i1 %ok16, label %check17, label %fail
check17:
  %r17 = call i32 @srem24(i32 1434451968, i32 1426063363)
  %ok17 = icmp eq i32 %r17, -2
  br i1 %ok17, label %check18, label %fail
check18:
  %r18 = call i32 @ashr24(i32 1434451968, i32 1426063363)
  %ok18 = icmp eq i32 %r18, -1048576
  br i1 %ok18, label %check19, label %fail
check19:
  %r19 = call i32 @slt24(i32 1434451968, i32 1426063363)
  %ok19 = icmp eq i32 %r19, 1
  br i1 %ok19, label %check20, label %fail
check20:
  %r20 = call i32 @sdiv24(i32 1442840569, i32 1426063362)
  %ok20 = icmp eq i32 %r20, -3
  br i1 %ok20, label %check21, label %fail
check21:
  %r21 = call i32 @srem24(i32 1442840569, i32 1426063362)
  %ok21 = icmp eq i32 %r21, -1
  br i1 %ok21, label %check22, label %fail
check22:
  %r22 = call i32 @ashr24(i32 1442840569, i32 1426063362)
  %ok22 = icmp eq i32 %r22, -2
  br i1 %ok22, label %check23, label %fail
check23:
  %r23 = call i32 @slt24(i32 1442840569, i32 1426063362)
  %ok23 = icmp eq i32 %r23, 1
  br i1 %ok23, label %check24, label %fail
check24:
  %r24 = call i32 @sdiv24(i32 1434451967, i32 1442840574)
  %ok24 = icmp eq i32 %r24, -4194303
  br i1 %ok24, label %check25, label %fail
check25:
  %r25 = call i32 @srem24(i32 1434451967, i32 1442840574)
  %ok25 = icmp eq i32 %r25, 1
  br i1 %ok25, label %check26, label %fail
check26:
  %r26 = call i32 @slt24(i32 1434451967, i32 1442840574)
  %ok26 = icmp eq i32 %r26, 0
  br i1 %ok26, label %check27, label %fail
check27:
  %r27 = call i32 @sdiv24(i32 1442840575, i32 1426063383)
  %ok27 = icmp eq i32 %r27, 0
  br i1 %ok27, label %check28, label %fail
check28:
  %r28 = call i32 @srem24(i32 1442840575, i32 1426063383)
  %ok28 = icmp eq i32 %r28, -1
  br i1 %ok28, label %check29, label %fail
check29:
  %r29 = call i32 @ashr24(i32 1442840575, i32 1426063383)
  %ok29 = icmp eq i32 %r29, -1
  br i1 %ok29, label %check30, label %fail
check30:
  %r30 = call i32 @slt24(i32 1442840575, i32 1426063383)
  %ok30 = icmp eq i32 %r30, 1
  br i1 %ok30, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ], [ 13, %check13 ], [ 14, %check14 ], [ 15, %check15 ], [ 16, %check16 ], [ 17, %check17 ], [ 18, %check18 ], [ 19, %check19 ], [ 20, %check20 ], [ 21, %check21 ], [ 22, %check22 ], [ 23, %check23 ], [ 24, %check24 ], [ 25, %check25 ], [ 26, %check26 ], [ 27, %check27 ], [ 28, %check28 ], [ 29, %check29 ], [ 30, %check30 ]
  ret i32 %code
}
