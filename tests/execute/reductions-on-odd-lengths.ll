; Integer and ordered floating-point reductions over 3, 5 and 7 lanes, where padding lanes or a changed order would alter the result.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i8 @smax(<7 x i8> %a) noinline {
  %r = call i8 @llvm.vector.reduce.smax.v7i8(<7 x i8> %a)
  ret i8 %r
}

define i16 @umin(<3 x i16> %a) noinline {
  %r = call i16 @llvm.vector.reduce.umin.v3i16(<3 x i16> %a)
  ret i16 %r
}

define i32 @product(<5 x i32> %a) noinline {
  %r = call i32 @llvm.vector.reduce.mul.v5i32(<5 x i32> %a)
  ret i32 %r
}

define float @ordered(float %a, <5 x float> %b) noinline {
  %r = call float @llvm.vector.reduce.fadd.v5f32(float %a, <5 x float> %b)
  ret float %r
}

define i32 @main() {
check1:
  %r1 = call i8 @smax(<7 x i8> <i8 -128, i8 -128, i8 -128, i8 -128, i8 -128, i8 -128, i8 -128>)
  %ok1 = icmp eq i8 %r1, -128
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i8 @smax(<7 x i8> <i8 -9, i8 -8, i8 -7, i8 -6, i8 -5, i8 -4, i8 -3>)
  %ok2 = icmp eq i8 %r2, -3
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i8 @smax(<7 x i8> <i8 0, i8 127, i8 -1, i8 0, i8 0, i8 0, i8 1>)
  %ok3 = icmp eq i8 %r3, 127
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i16 @umin(<3 x i16> <i16 -1, i16 -1, i16 -1>)
  %ok4 = icmp eq i16 %r4, -1
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i16 @umin(<3 x i16> <i16 -32768, i16 -32767, i16 32767>)
  %ok5 = icmp eq i16 %r5, 32767
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i32 @product(<5 x i32> <i32 -1, i32 2, i32 3, i32 5, i32 7>)
  %ok6 = icmp eq i32 %r6, -210
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i32 @product(<5 x i32> <i32 65537, i32 65535, i32 1, i32 1, i32 -3>)
  %ok7 = icmp eq i32 %r7, 3
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call float @ordered(float 0x0000000000000000, <5 x float> <float 0x4170000000000000, float 0x3FF0000000000000, float 0x3FF0000000000000, float 0xC170000000000000, float 0x3FF0000000000000>)
  %bits8 = bitcast float %r8 to i32
  %ok8 = icmp eq i32 %bits8, 1065353216
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call float @ordered(float 0x8000000000000000, <5 x float> <float 0x8000000000000000, float 0x8000000000000000, float 0x8000000000000000, float 0x8000000000000000, float 0x8000000000000000>)
  %bits9 = bitcast float %r9 to i32
  %ok9 = icmp eq i32 %bits9, -2147483648
  br i1 %ok9, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ]
  ret i32 %code
}
