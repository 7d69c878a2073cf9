; Chains of half operations that give a different answer unless each intermediate result is rounded to half.
; RUN: bash %S/Inputs/run-case.sh %s %t

define half @add_sub(half %a, half %b) noinline {
  %s = fadd half %a, %b
  %r = fsub half %s, %a
  ret half %r
}

define half @mul_div(half %a, half %b) noinline {
  %p = fmul half %a, %b
  %r = fdiv half %p, %b
  ret half %r
}

define half @narrow(double %x) noinline {
  %r = fptrunc double %x to half
  ret half %r
}

define i32 @main() {
check1:
  %r1 = call half @add_sub(half 0xH6800, half 0xH3C00)
  %bits1 = bitcast half %r1 to i16
  %ok1 = icmp eq i16 %bits1, 0
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call half @add_sub(half 0xH6800, half 0xH4200)
  %bits2 = bitcast half %r2 to i16
  %ok2 = icmp eq i16 %bits2, 17408
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call half @add_sub(half 0xHE800, half 0xHBC00)
  %bits3 = bitcast half %r3 to i16
  %ok3 = icmp eq i16 %bits3, 0
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call half @add_sub(half 0xH3C00, half 0xH1000)
  %bits4 = bitcast half %r4 to i16
  %ok4 = icmp eq i16 %bits4, 0
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call half @add_sub(half 0xH7BFF, half 0xH4C00)
  %bits5 = bitcast half %r5 to i16
  %ok5 = icmp eq i16 %bits5, 31744
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call half @mul_div(half 0xHDCB0, half 0xH5CB0)
  %bits6 = bitcast half %r6 to i16
  %ok6 = icmp eq i16 %bits6, -1024
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call half @mul_div(half 0xH0001, half 0xH3800)
  %bits7 = bitcast half %r7 to i16
  %ok7 = icmp eq i16 %bits7, 0
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call half @mul_div(half 0xH0003, half 0xH3800)
  %bits8 = bitcast half %r8 to i16
  %ok8 = icmp eq i16 %bits8, 4
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call half @narrow(double 0x3FF0020000000000)
  %bits9 = bitcast half %r9 to i16
  %ok9 = icmp eq i16 %bits9, 15360
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call half @narrow(double 0x3FF0020000001000)
  %bits10 = bitcast half %r10 to i16
  %ok10 = icmp eq i16 %bits10, 15361
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call half @narrow(double 0x40EFFDFFFFEB074A)
  %bits11 = bitcast half %r11 to i16
  %ok11 = icmp eq i16 %bits11, 31743
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call half @narrow(double 0xBE60000000020000)
  %bits12 = bitcast half %r12 to i16
  %ok12 = icmp eq i16 %bits12, -32767
  br i1 %ok12, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ]
  ret i32 %code
}
