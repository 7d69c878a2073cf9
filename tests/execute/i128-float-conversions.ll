; Conversions between i128 and float or double, with inputs whose lowest bit decides a rounding tie.
; RUN: bash %S/Inputs/run-case.sh %s %t

define double @u2d(i128 %x) noinline {
  %r = uitofp i128 %x to double
  ret double %r
}

define float @s2f(i128 %x) noinline {
  %r = sitofp i128 %x to float
  ret float %r
}

define i128 @d2s(double %x) noinline {
  %r = fptosi double %x to i128
  ret i128 %r
}

define i128 @f2u(float %x) noinline {
  %r = fptoui float %x to i128
  ret i128 %r
}

define i32 @main() {
check1:
  %r1 = call double @u2d(i128 0)
  %bits1 = bitcast double %r1 to i64
  %ok1 = icmp eq i64 %bits1, 0
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call float @s2f(i128 0)
  %bits2 = bitcast float %r2 to i32
  %ok2 = icmp eq i32 %bits2, 0
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call double @u2d(i128 -1)
  %bits3 = bitcast double %r3 to i64
  %ok3 = icmp eq i64 %bits3, 5183643171103440896
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call float @s2f(i128 -1)
  %bits4 = bitcast float %r4 to i32
  %ok4 = icmp eq i32 %bits4, -1082130432
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call double @u2d(i128 -170141183460469231731687303715884105728)
  %bits5 = bitcast double %r5 to i64
  %ok5 = icmp eq i64 %bits5, 5179139571476070400
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call float @s2f(i128 -170141183460469231731687303715884105728)
  %bits6 = bitcast float %r6 to i32
  %ok6 = icmp eq i32 %bits6, -16777216
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call double @u2d(i128 1267650600228229542234191560704)
  %bits7 = bitcast double %r7 to i64
  %ok7 = icmp eq i64 %bits7, 5057542381537067008
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call float @s2f(i128 1267650600228229542234191560704)
  %bits8 = bitcast float %r8 to i32
  %ok8 = icmp eq i32 %bits8, 1904214016
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call double @u2d(i128 1267650600228229542234191560705)
  %bits9 = bitcast double %r9 to i64
  %ok9 = icmp eq i64 %bits9, 5057542381537067009
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call float @s2f(i128 1267650600228229542234191560705)
  %bits10 = bitcast float %r10 to i32
  %ok10 = icmp eq i32 %bits10, 1904214016
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call double @u2d(i128 1267650675786093127411026624513)
  %bits11 = bitcast double %r11 to i64
  %ok11 = icmp eq i64 %bits11, 5057542381805502464
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call float @s2f(i128 1267650675786093127411026624513)
  %bits12 = bitcast float %r12 to i32
  %ok12 = icmp eq i32 %bits12, 1904214017
  br i1 %ok12, label %check13, label %fail
check13:
  %r13 = call double @u2d(i128 -18446744073709551616)
  %bits13 = bitcast double %r13 to i64
  %ok13 = icmp eq i64 %bits13, 5183643171103440896
  br i1 %ok13, label %check14, label %fail
check14:
  %r14 = call float @s2f(i128 -18446744073709551616)
  %bits14 = bitcast float %r14 to i32
  %ok14 = icmp eq i32 %bits14, -545259520
  br i1 %ok14, label %check15, label %fail
check15:
  %r15 = call i128 @d2s(double 0xBFE8000000000000)
  %ok15 = icmp eq i128 %r15, 0
  br i1 %ok15, label %check16, label %fail
check16:
  %r16 = call i128 @d2s(double 0xC004000000000000)
  %ok16 = icmp eq i128 %r16, -2
  br i1 %ok16, label %check17, label %fail
check17:
  %r17 = call i128 @d2s(double 0x43F0000000000000)
  %ok17 = icmp eq i128 %r17, 18446744073709551616
  br i1 %ok17, label %check18, label %fail
check18:
  %r18 = call i128 @d2s(double 0xC7E0000000000000)
  %ok18 = icmp eq i128 %r18, -170141183460469231731687303715884105728
  br i1 %ok18, label %check19, label %fail
check19:
  %r19 = call i128 @d2s(double 0x46293E5939A08CEA)
  %ok19 = icmp eq i128 %r19, 1000000000000000019884624838656
  br i1 %ok19, label %check20, label %fail
check20:
  %r20 = call i128 @f2u(float 0x3FE0000000000000)
  %ok20 = icmp eq i128 %r20, 0
  br i1 %ok20, label %check21, label %fail
check21:
  %r21 = call i128 @f2u(float 0x47E0000000000000)
  %ok21 = icmp eq i128 %r21, -170141183460469231731687303715884105728
  br i1 %ok21, label %check22, label %fail
check22:
  %r22 = call i128 @f2u(float 0x43F0000020000000)
  %ok22 = icmp eq i128 %r22, 18446746272732807168
  br i1 %ok22, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ], [ 13, %check13 ], [ 14, %check14 ], [ 15, %check15 ], [ 16, %check16 ], [ 17, %check17 ], [ 18, %check18 ], [ 19, %check19 ], [ 20, %check20 ], [ 21, %check21 ], [ 22, %check22 ]
  ret i32 %code
}
