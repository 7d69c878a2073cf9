; Conversions between float and i1, i6 and i24, where the same bits mean different numbers signed and unsigned.
; RUN: bash %S/Inputs/run-case.sh %s %t

define float @sitofp1(i32 %x) noinline {
  %t = trunc i32 %x to i1
  %r = sitofp i1 %t to float
  ret float %r
}

define float @uitofp1(i32 %x) noinline {
  %t = trunc i32 %x to i1
  %r = uitofp i1 %t to float
  ret float %r
}

define float @sitofp6(i32 %x) noinline {
  %t = trunc i32 %x to i6
  %r = sitofp i6 %t to float
  ret float %r
}

define float @uitofp6(i32 %x) noinline {
  %t = trunc i32 %x to i6
  %r = uitofp i6 %t to float
  ret float %r
}

define float @sitofp24(i32 %x) noinline {
  %t = trunc i32 %x to i24
  %r = sitofp i24 %t to float
  ret float %r
}

define float @uitofp24(i32 %x) noinline {
  %t = trunc i32 %x to i24
  %r = uitofp i24 %t to float
  ret float %r
}

define i32 @back(float %f) noinline {
  %t = fptosi float %f to i24
  %r = zext i24 %t to i32
  ret i32 %r
}

define i32 @main() {
check1:
  %r1 = call float @sitofp1(i32 -1)
  %bits1 = bitcast float %r1 to i32
  %ok1 = icmp eq i32 %bits1, -1082130432
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call float @uitofp1(i32 -1)
  %bits2 = bitcast float %r2 to i32
  %ok2 = icmp eq i32 %bits2, 1065353216
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call float @sitofp1(i32 1)
  %bits3 = bitcast float %r3 to i32
  %ok3 = icmp eq i32 %bits3, -1082130432
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call float @uitofp1(i32 1)
  %bits4 = bitcast float %r4 to i32
  %ok4 = icmp eq i32 %bits4, 1065353216
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call float @sitofp1(i32 2)
  %bits5 = bitcast float %r5 to i32
  %ok5 = icmp eq i32 %bits5, 0
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call float @uitofp1(i32 2)
  %bits6 = bitcast float %r6 to i32
  %ok6 = icmp eq i32 %bits6, 0
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call float @sitofp6(i32 -1)
  %bits7 = bitcast float %r7 to i32
  %ok7 = icmp eq i32 %bits7, -1082130432
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call float @uitofp6(i32 -1)
  %bits8 = bitcast float %r8 to i32
  %ok8 = icmp eq i32 %bits8, 1115422720
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call float @sitofp6(i32 32)
  %bits9 = bitcast float %r9 to i32
  %ok9 = icmp eq i32 %bits9, -1040187392
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call float @uitofp6(i32 32)
  %bits10 = bitcast float %r10 to i32
  %ok10 = icmp eq i32 %bits10, 1107296256
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call float @sitofp6(i32 95)
  %bits11 = bitcast float %r11 to i32
  %ok11 = icmp eq i32 %bits11, 1106771968
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call float @uitofp6(i32 95)
  %bits12 = bitcast float %r12 to i32
  %ok12 = icmp eq i32 %bits12, 1106771968
  br i1 %ok12, label %check13, label %fail
check13:
  %r13 = call float @sitofp24(i32 -1)
  %bits13 = bitcast float %r13 to i32
  %ok13 = icmp eq i32 %bits13, -1082130432
  br i1 %ok13, label %check14, label %fail
check14:
  %r14 = call float @uitofp24(i32 -1)
  %bits14 = bitcast float %r14 to i32
  %ok14 = icmp eq i32 %bits14, 1266679807
  br i1 %ok14, label %check15, label %fail
check15:
  %r15 = call float @sitofp24(i32 8388608)
  %bits15 = bitcast float %r15 to i32
  %ok15 = icmp eq i32 %bits15, -889192448
  br i1 %ok15, label %check16, label %fail
check16:
  %r16 = call float @uitofp24(i32 8388608)
  %bits16 = bitcast float %r16 to i32
  %ok16 = icmp eq i32 %bits16, 1258291200
  br i1 %ok16, label %check17, label %fail
check17:
  %r17 = call float @sitofp24(i32 25165823)
  %bits17 = bitcast float %r17 to i32
  %ok17 = icmp eq i32 %bits17, 1258291198
  br i1 %ok17, label %check18, label %fail
check18:
  %r18 = call float @uitofp24(i32 25165823)
  %bits18 = bitcast float %r18 to i32
  %ok18 = icmp eq i32 %bits18, 1258291198
  br i1 %ok18, label %check19, label %fail
check19:
  %r19 = call i32 @back(float 0xBFFC000000000000)
  %ok19 = icmp eq i32 %r19, 16777215
  br i1 %ok19, label %check20, label %fail
check20:
  %r20 = call i32 @back(float 0xC160000000000000)
  %ok20 = icmp eq i32 %r20, 8388608
  br i1 %ok20, label %check21, label %fail
check21:
  %r21 = call i32 @back(float 0x415FFFFFC0000000)
  %ok21 = icmp eq i32 %r21, 8388607
  br i1 %ok21, label %check22, label %fail
check22:
  %r22 = call i32 @back(float 0x3FE0000000000000)
  %ok22 = icmp eq i32 %r22, 0
  br i1 %ok22, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ], [ 13, %check13 ], [ 14, %check14 ], [ 15, %check15 ], [ 16, %check16 ], [ 17, %check17 ], [ 18, %check18 ], [ 19, %check19 ], [ 20, %check20 ], [ 21, %check21 ], [ 22, %check22 ]
  ret i32 %code
}
