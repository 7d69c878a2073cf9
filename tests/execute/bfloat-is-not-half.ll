; Bfloat products outside the range of half, and float to bfloat conversions that must round to nearest even.
; RUN: bash %S/Inputs/run-case.sh %s %t

define bfloat @product(bfloat %a, bfloat %b) noinline {
  %r = fmul bfloat %a, %b
  ret bfloat %r
}

define bfloat @narrow(float %x) noinline {
  %r = fptrunc float %x to bfloat
  ret bfloat %r
}

define float @widen(bfloat %x) noinline {
  %r = fpext bfloat %x to float
  ret float %r
}

define i32 @main() {
check1:
  %r1 = call bfloat @product(bfloat 0xR5D80, bfloat 0xRD380)
  %bits1 = bitcast bfloat %r1 to i16
  %ok1 = icmp eq i16 %bits1, -3712
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call bfloat @product(bfloat 0xR4040, bfloat 0xR42AE)
  %bits2 = bitcast bfloat %r2 to i16
  %ok2 = icmp eq i16 %bits2, 17282
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call bfloat @product(bfloat 0xR3FC0, bfloat 0xR3F81)
  %bits3 = bitcast bfloat %r3 to i16
  %ok3 = icmp eq i16 %bits3, 16322
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call bfloat @product(bfloat 0xR7F00, bfloat 0xR4000)
  %bits4 = bitcast bfloat %r4 to i16
  %ok4 = icmp eq i16 %bits4, 32640
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call bfloat @product(bfloat 0xR2180, bfloat 0xR2180)
  %bits5 = bitcast bfloat %r5 to i16
  %ok5 = icmp eq i16 %bits5, 896
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call bfloat @narrow(float 0x3FF0100000000000)
  %bits6 = bitcast bfloat %r6 to i16
  %ok6 = icmp eq i16 %bits6, 16256
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call bfloat @narrow(float 0x3FF0300000000000)
  %bits7 = bitcast bfloat %r7 to i16
  %ok7 = icmp eq i16 %bits7, 16258
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call bfloat @narrow(float 0x3FF0100020000000)
  %bits8 = bitcast bfloat %r8 to i16
  %ok8 = icmp eq i16 %bits8, 16257
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call bfloat @narrow(float 0xBFFFFFFFE0000000)
  %bits9 = bitcast bfloat %r9 to i16
  %ok9 = icmp eq i16 %bits9, -16384
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call bfloat @narrow(float 0x47EFFFFFE0000000)
  %bits10 = bitcast bfloat %r10 to i16
  %ok10 = icmp eq i16 %bits10, 32640
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call float @widen(bfloat 0xR8000)
  %bits11 = bitcast float %r11 to i32
  %ok11 = icmp eq i32 %bits11, -2147483648
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call float @widen(bfloat 0xRFF7F)
  %bits12 = bitcast float %r12 to i32
  %ok12 = icmp eq i32 %bits12, -8454144
  br i1 %ok12, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ]
  ret i32 %code
}
