; The three i128 shifts by run-time amounts on and around every 32-bit and 64-bit part boundary.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i128 @shl_i128(i128 %a, i128 %b) noinline {
  %r = shl i128 %a, %b
  ret i128 %r
}

define i128 @lshr_i128(i128 %a, i128 %b) noinline {
  %r = lshr i128 %a, %b
  ret i128 %r
}

define i128 @ashr_i128(i128 %a, i128 %b) noinline {
  %r = ashr i128 %a, %b
  ret i128 %r
}

define i32 @main() {
check1:
  %r1 = call i128 @shl_i128(i128 -168628817385265060785362320713840224633, i128 0)
  %ok1 = icmp eq i128 %r1, -168628817385265060785362320713840224633
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i128 @lshr_i128(i128 -168628817385265060785362320713840224633, i128 0)
  %ok2 = icmp eq i128 %r2, -168628817385265060785362320713840224633
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i128 @ashr_i128(i128 -168628817385265060785362320713840224633, i128 0)
  %ok3 = icmp eq i128 %r3, -168628817385265060785362320713840224633
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i128 @shl_i128(i128 -168628817385265060785362320713840224633, i128 1)
  %ok4 = icmp eq i128 %r4, 3024732150408341892649966004087762190
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i128 @lshr_i128(i128 -168628817385265060785362320713840224633, i128 1)
  %ok5 = icmp eq i128 %r5, 85826774767836701339006143358963993411
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i128 @ashr_i128(i128 -168628817385265060785362320713840224633, i128 1)
  %ok6 = icmp eq i128 %r6, -84314408692632530392681160356920112317
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i128 @shl_i128(i128 -168628817385265060785362320713840224633, i128 31)
  %ok7 = icmp eq i128 %r7, -78643035915773268937915575197941891072
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call i128 @lshr_i128(i128 -168628817385265060785362320713840224633, i128 31)
  %ok8 = icmp eq i128 %r8, 79932412847724465037701784967
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call i128 @ashr_i128(i128 -168628817385265060785362320713840224633, i128 31)
  %ok9 = icmp eq i128 %r9, -78523912180804210149386115705
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call i128 @shl_i128(i128 -168628817385265060785362320713840224633, i128 32)
  %ok10 = icmp eq i128 %r10, -157286071831546537875831150395883782144
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call i128 @lshr_i128(i128 -168628817385265060785362320713840224633, i128 32)
  %ok11 = icmp eq i128 %r11, 39966206423862232518850892483
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call i128 @ashr_i128(i128 -168628817385265060785362320713840224633, i128 32)
  %ok12 = icmp eq i128 %r12, -39261956090402105074693057853
  br i1 %ok12, label %check13, label %fail
check13:
  %r13 = call i128 @shl_i128(i128 -168628817385265060785362320713840224633, i128 33)
  %ok13 = icmp eq i128 %r13, 25710223257845387711712306640000647168
  br i1 %ok13, label %check14, label %fail
check14:
  %r14 = call i128 @lshr_i128(i128 -168628817385265060785362320713840224633, i128 33)
  %ok14 = icmp eq i128 %r14, 19983103211931116259425446241
  br i1 %ok14, label %check15, label %fail
check15:
  %r15 = call i128 @ashr_i128(i128 -168628817385265060785362320713840224633, i128 33)
  %ok15 = icmp eq i128 %r15, -19630978045201052537346528927
  br i1 %ok15, label %check16, label %fail
check16:
  %r16 = call i128 @shl_i128(i128 -168628817385265060785362320713840224633, i128 63)
  %ok16 = icmp eq i128 %r16, -10047553163986187622172642522355990528
  br i1 %ok16, label %check17, label %fail
check17:
  %r17 = call i128 @lshr_i128(i128 -168628817385265060785362320713840224633, i128 63)
  %ok17 = icmp eq i128 %r17, 18610715132142525407
  br i1 %ok17, label %check18, label %fail
check18:
  %r18 = call i128 @ashr_i128(i128 -168628817385265060785362320713840224633, i128 63)
  %ok18 = icmp eq i128 %r18, -18282773015276577825
  br i1 %ok18, label %check19, label %fail
check19:
  %r19 = call i128 @shl_i128(i128 -168628817385265060785362320713840224633, i128 64)
  %ok19 = icmp eq i128 %r19, -20095106327972375244345285044711981056
  br i1 %ok19, label %check20, label %fail
check20:
  %r20 = call i128 @lshr_i128(i128 -168628817385265060785362320713840224633, i128 64)
  %ok20 = icmp eq i128 %r20, 9305357566071262703
  br i1 %ok20, label %check21, label %fail
check21:
  %r21 = call i128 @ashr_i128(i128 -168628817385265060785362320713840224633, i128 64)
  %ok21 = icmp eq i128 %r21, -9141386507638288913
  br i1 %ok21, label %check22, label %fail
check22:
  %r22 = call i128 @shl_i128(i128 -168628817385265060785362320713840224633, i128 65)
  %ok22 = icmp eq i128 %r22, -40190212655944750488690570089423962112
  br i1 %ok22, label %check23, label %fail
check23:
  %r23 = call i128 @lshr_i128(i128 -168628817385265060785362320713840224633, i128 65)
  %ok23 = icmp eq i128 %r23, 4652678783035631351
  br i1 %ok23, label %check24, label %fail
check24:
  %r24 = call i128 @ashr_i128(i128 -168628817385265060785362320713840224633, i128 65)
  %ok24 = icmp eq i128 %r24, -4570693253819144457
  br i1 %ok24, label %check25, label %fail
check25:
  %r25 = call i128 @shl_i128(i128 -168628817385265060785362320713840224633, i128 96)
  %ok25 = icmp eq i128 %r25, -100161545640752872605732637470858674176
  br i1 %ok25, label %check26, label %fail
check26:
  %r26 = call i128 @lshr_i128(i128 -168628817385265060785362320713840224633, i128 96)
  %ok26 = icmp eq i128 %r26, 2166572391
  br i1 %ok26, label %check27, label %fail
check27:
  %r27 = call i128 @ashr_i128(i128 -168628817385265060785362320713840224633, i128 96)
  %ok27 = icmp eq i128 %r27, -2128394905
  br i1 %ok27, label %check28, label %fail
check28:
  %r28 = call i128 @shl_i128(i128 -168628817385265060785362320713840224633, i128 127)
  %ok28 = icmp eq i128 %r28, -170141183460469231731687303715884105728
  br i1 %ok28, label %check29, label %fail
check29:
  %r29 = call i128 @lshr_i128(i128 -168628817385265060785362320713840224633, i128 127)
  %ok29 = icmp eq i128 %r29, 1
  br i1 %ok29, label %check30, label %fail
check30:
  %r30 = call i128 @ashr_i128(i128 -168628817385265060785362320713840224633, i128 127)
  %ok30 = icmp eq i128 %r30, -1
  br i1 %ok30, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ], [ 13, %check13 ], [ 14, %check14 ], [ 15, %check15 ], [ 16, %check16 ], [ 17, %check17 ], [ 18, %check18 ], [ 19, %check19 ], [ 20, %check20 ], [ 21, %check21 ], [ 22, %check22 ], [ 23, %check23 ], [ 24, %check24 ], [ 25, %check25 ], [ 26, %check26 ], [ 27, %check27 ], [ 28, %check28 ], [ 29, %check29 ], [ 30, %check30 ]
  ret i32 %code
}
