; Bit reversal, zero counts, funnel shift, byte swap and saturating add on odd widths, whose results depend on the declared width.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i3 @rev3(i3 %a) noinline {
  %r = call i3 @llvm.bitreverse.i3(i3 %a)
  ret i3 %r
}

define i7 @rev7(i7 %a) noinline {
  %r = call i7 @llvm.bitreverse.i7(i7 %a)
  ret i7 %r
}

define i24 @clz(i24 %a) noinline {
  %r = call i24 @llvm.ctlz.i24(i24 %a, i1 false)
  ret i24 %r
}

define i24 @ctz(i24 %a) noinline {
  %r = call i24 @llvm.cttz.i24(i24 %a, i1 false)
  ret i24 %r
}

define i24 @funnel(i24 %a, i24 %b, i24 %c) noinline {
  %r = call i24 @llvm.fshl.i24(i24 %a, i24 %b, i24 %c)
  ret i24 %r
}

define i48 @swap(i48 %a) noinline {
  %r = call i48 @llvm.bswap.i48(i48 %a)
  ret i48 %r
}

define i24 @sat(i24 %a, i24 %b) noinline {
  %r = call i24 @llvm.sadd.sat.i24(i24 %a, i24 %b)
  ret i24 %r
}

define i32 @main() {
check1:
  %r1 = call i3 @rev3(i3 0)
  %ok1 = icmp eq i3 %r1, 0
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i7 @rev7(i7 0)
  %ok2 = icmp eq i7 %r2, 0
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i24 @clz(i24 0)
  %ok3 = icmp eq i24 %r3, 24
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i24 @ctz(i24 0)
  %ok4 = icmp eq i24 %r4, 24
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i48 @swap(i48 0)
  %ok5 = icmp eq i48 %r5, 0
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i3 @rev3(i3 1)
  %ok6 = icmp eq i3 %r6, -4
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i7 @rev7(i7 1)
  %ok7 = icmp eq i7 %r7, -64
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call i24 @clz(i24 1)
  %ok8 = icmp eq i24 %r8, 23
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call i24 @ctz(i24 1)
  %ok9 = icmp eq i24 %r9, 0
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call i48 @swap(i48 1)
  %ok10 = icmp eq i48 %r10, 1099511627776
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call i3 @rev3(i3 -2)
  %ok11 = icmp eq i3 %r11, 3
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call i7 @rev7(i7 -2)
  %ok12 = icmp eq i7 %r12, 63
  br i1 %ok12, label %check13, label %fail
check13:
  %r13 = call i24 @clz(i24 -2)
  %ok13 = icmp eq i24 %r13, 0
  br i1 %ok13, label %check14, label %fail
check14:
  %r14 = call i24 @ctz(i24 -2)
  %ok14 = icmp eq i24 %r14, 1
  br i1 %ok14, label %check15, label %fail
check15:
  %r15 = call i48 @swap(i48 -2)
  %ok15 = icmp eq i48 %r15, -1099511627777
  br i1 %ok15, label %check16, label %fail
check16:
  %r16 = call i3 @rev3(i3 3)
  %ok16 = icmp eq i3 %r16, -2
  br i1 %ok16, label %check17, label %fail
check17:
  %r17 = call i7 @rev7(i7 3)
  %ok17 = icmp eq i7 %r17, -32
  br i1 %ok17, label %check18, label %fail
check18:
  %r18 = call i24 @clz(i24 -8388605)
  %ok18 = icmp eq i24 %r18, 0
  br i1 %ok18, label %check19, label %fail
check19:
  %r19 = call i24 @ctz(i24 -8388605)
  %ok19 = icmp eq i24 %r19, 0
  br i1 %ok19, label %check20, label %fail
check20:
  %r20 = call i48 @swap(i48 8388611)
  %ok20 = icmp eq i48 %r20, 3300682366976
  br i1 %ok20, label %check21, label %fail
check21:
  %r21 = call i24 @funnel(i24 -8314043, i24 -74566, i24 0)
  %ok21 = icmp eq i24 %r21, -8314043
  br i1 %ok21, label %check22, label %fail
check22:
  %r22 = call i24 @funnel(i24 -8314043, i24 -74566, i24 1)
  %ok22 = icmp eq i24 %r22, 149131
  br i1 %ok22, label %check23, label %fail
check23:
  %r23 = call i24 @funnel(i24 -8314043, i24 -74566, i24 23)
  %ok23 = icmp eq i24 %r23, -37283
  br i1 %ok23, label %check24, label %fail
check24:
  %r24 = call i24 @funnel(i24 -8314043, i24 -74566, i24 24)
  %ok24 = icmp eq i24 %r24, -8314043
  br i1 %ok24, label %check25, label %fail
check25:
  %r25 = call i24 @funnel(i24 -8314043, i24 -74566, i24 25)
  %ok25 = icmp eq i24 %r25, 149131
  br i1 %ok25, label %check26, label %fail
check26:
  %r26 = call i24 @funnel(i24 -8314043, i24 -74566, i24 32)
  %ok26 = icmp eq i24 %r26, 2311678
  br i1 %ok26, label %check27, label %fail
check27:
  %r27 = call i24 @funnel(i24 -8314043, i24 -74566, i24 -1)
  %ok27 = icmp eq i24 %r27, -6094994
  br i1 %ok27, label %check28, label %fail
check28:
  %r28 = call i24 @sat(i24 8388607, i24 1)
  %ok28 = icmp eq i24 %r28, 8388607
  br i1 %ok28, label %check29, label %fail
check29:
  %r29 = call i24 @sat(i24 -8388608, i24 -1)
  %ok29 = icmp eq i24 %r29, -8388608
  br i1 %ok29, label %check30, label %fail
check30:
  %r30 = call i24 @sat(i24 -1, i24 1)
  %ok30 = icmp eq i24 %r30, 0
  br i1 %ok30, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ], [ 13, %check13 ], [ 14, %check14 ], [ 15, %check15 ], [ 16, %check16 ], [ 17, %check17 ], [ 18, %check18 ], [ 19, %check19 ], [ 20, %check20 ], [ 21, %check21 ], [ 22, %check22 ], [ 23, %check23 ], [ 24, %check24 ], [ 25, %check25 ], [ 26, %check26 ], [ 27, %check27 ], [ 28, %check28 ], [ 29, %check29 ], [ 30, %check30 ]
  ret i32 %code
}
