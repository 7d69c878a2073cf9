; One of most things that a rule can match, on legal and illegal types.
target datalayout = "e-p:64:64-i64:64"

@table = global { i24, <3 x i8> } { i24 5, <3 x i8> <i8 1, i8 2, i8 3> }

define i24 @narrow(i24 %a, i24 %b, ptr %p, <4 x i1> %m) {
  %load = load i24, ptr %p
  %add = add nsw i24 %a, %load
  %shl = shl i24 %add, %b
  %ashr = ashr i24 %shl, 3
  %div = sdiv i24 %ashr, %b
  %cmp = icmp slt i24 %div, %a
  %count = call i24 @llvm.ctlz.i24(i24 %div, i1 false)
  %sat = call i24 @llvm.uadd.sat.i24(i24 %count, i24 %a)
  %select = select i1 %cmp, i24 %sat, i24 %b
  %at = getelementptr i32, ptr %p, i24 %a
  store i24 %select, ptr %at
  %bits = bitcast <4 x i1> %m to i4
  %wide = zext i4 %bits to i24
  switch i24 %select, label %other [i24 1, label %one]
one:
  ret i24 %wide
other:
  ret i24 %add
}

define i128 @wide(i128 %a, i64 %n, ptr %p, double %d) {
entry:
  %b = sext i64 %n to i128
  br label %loop
loop:
  %x = phi i128 [%a, %entry], [%sum, %loop]
  %mul = mul i128 %x, %b
  %shr = lshr i128 %mul, 70
  %shl = shl i128 %shr, %b
  %rem = urem i128 %shl, %a
  %load = load volatile i128, ptr %p
  %sum = add i128 %rem, %load
  %more = icmp ult i128 %sum, %a
  br i1 %more, label %loop, label %done
done:
  %pair = call { i128, i1 } @llvm.sadd.with.overflow.i128(i128 %sum, i128 1)
  %first = extractvalue { i128, i1 } %pair, 0
  %whole = fptoui double %d to i128
  %r = xor i128 %first, %whole
  store i128 %r, ptr %p
  ret i128 %r
}

define <3 x i32> @vectors(<3 x i32> %a, <4 x float> %f, <3 x i1> %m, ptr %p, i32 %i) {
  %load = load <3 x i32>, ptr %p
  %div = udiv <3 x i32> %a, %load
  %lane = extractelement <3 x i32> %div, i32 %i
  %insert = insertelement <3 x i32> %a, i32 %lane, i32 1
  %shuffle = shufflevector <3 x i32> %insert, <3 x i32> %div, <3 x i32> <i32 5, i32 poison, i32 1>
  %short = trunc <3 x i32> %shuffle to <3 x i16>
  %cast = bitcast <3 x i16> %short to <6 x i8>
  store <6 x i8> %cast, ptr %p
  %masked = call <3 x i32> @llvm.masked.load.v3i32(ptr %p, <3 x i1> %m, <3 x i32> %div)
  %total = call float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %f)
  store float %total, ptr %p
  %reverse = call <3 x i32> @llvm.vector.reverse.v3i32(<3 x i32> %masked)
  ret <3 x i32> %reverse
}

define half @floats(half %h, float %f, ptr %p) {
  %narrow = fptrunc float %f to half
  %sum = fadd fast half %h, %narrow
  %negative = fneg half %sum
  %less = fcmp olt half %negative, %h
  %old = atomicrmw fadd ptr %p, half %h seq_cst
  %r = select i1 %less, half %old, half %negative
  ret half %r
}

declare i32 @external(i32, ...)
declare i32 @personality(...)

define i32 @legal(i32 %x, ptr %p, <2 x i32> %v) personality ptr @personality {
entry:
  %slot = alloca i32
  %times = mul nuw i32 %x, 8
  %plus = add i32 %times, 0
  store i32 %plus, ptr %slot
  %v0 = extractelement <2 x i32> %v, i32 0
  %v1 = extractelement <2 x i32> %v, i32 1
  %p1 = getelementptr i32, ptr %p, i64 1
  store i32 %v0, ptr %p
  store i32 %v1, ptr %p1
  %swap = cmpxchg ptr %p, i32 %x, i32 %plus seq_cst seq_cst
  %seen = extractvalue { i32, i1 } %swap, 0
  %ones = call i32 @llvm.ctpop.i32(i32 %seen)
  %r = invoke i32 (i32, ...) @external(i32 %ones, ptr %slot) to label %done unwind label %pad
done:
  %merged = phi i32 [%r, %entry], [%self, %nowhere]
  ret i32 %merged
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
nowhere:
  %self = add i32 %self, 1
  br label %done
}
