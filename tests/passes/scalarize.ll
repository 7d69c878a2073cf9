; RUN: lathe apply -t scalarize -S %s | FileCheck %s --check-prefixes=CHECK,WHOLE,SELECTS
; RUN: lathe apply -t 'scalarize;load-store;no-variable-insert-extract' -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,SPLIT,INDEXED
; RUN: lathe apply -t 'scalarize;min-bits=64' -S %s | FileCheck %s --check-prefix=BITS

; Flags and true metadata carry over; parts are named after their value.
; CHECK-LABEL: @arithmetic(
; CHECK-NEXT: %a.0 = extractelement <2 x float> %a, i32 0
; CHECK-NEXT: %a.1 = extractelement <2 x float> %a, i32 1
; CHECK-NEXT: %x.0 = fdiv nnan arcp float %a.0, 1.000000e+00, !fpmath ![[#]]{{$}}
; CHECK-NEXT: %x.1 = fdiv nnan arcp float %a.1, 2.000000e+00, !fpmath ![[#]]{{$}}
; CHECK-NEXT: %[[#LOW:]] = insertelement <2 x float> poison, float %x.0, i32 0
; CHECK-NEXT: %x = insertelement <2 x float> %[[#LOW]], float %x.1, i32 1
; CHECK-NEXT: ret <2 x float> %x
define <2 x float> @arithmetic(<2 x float> %a) {
  %x = fdiv nnan arcp <2 x float> %a, <float 1.0, float 2.0>, !fpmath !0, !unknown !0
  ret <2 x float> %x
}

; Only the lane that is used is built, a splat's lanes once, and nothing gets a name.
; CHECK-LABEL: @lean(
; CHECK-NEXT: %2 = mul nsw i32 %0, %0
; CHECK-NEXT: %3 = add i32 %2, %2
; CHECK-NEXT: ret i32 %3
define i32 @lean(i32 %0) {
  %2 = insertelement <4 x i32> poison, i32 %0, i32 0
  %3 = shufflevector <4 x i32> %2, <4 x i32> poison, <4 x i32> zeroinitializer
  %4 = mul nsw <4 x i32> %3, %3
  %5 = extractelement <4 x i32> %4, i32 1
  %6 = extractelement <4 x i32> %4, i32 3
  %7 = add i32 %5, %6
  ret i32 %7
}

; CHECK-LABEL: @memory(
; WHOLE-NEXT: %v = load <2 x i32>, ptr %p, align 8
; WHOLE-NEXT: store <2 x i32> %v, ptr %q, align 8
; SPLIT-NEXT: %v.0 = load i32, ptr %p, align 8, !invariant.load
; SPLIT-NEXT: %[[#NEXT:]] = getelementptr inbounds i8, ptr %p, i32 4
; SPLIT-NEXT: %v.1 = load i32, ptr %[[#NEXT]], align 4, !invariant.load
; SPLIT-NEXT: store i32 %v.0, ptr %q, align 8
; SPLIT: store i32 %v.1, ptr %[[#]], align 4
; CHECK-NEXT: %w = load volatile <2 x i32>, ptr %p
; CHECK-NEXT: store atomic <2 x i32> %w, ptr %q
define void @memory(ptr %p, ptr %q) {
  %v = load <2 x i32>, ptr %p, align 8, !invariant.load !{}
  store <2 x i32> %v, ptr %q, align 8
  %w = load volatile <2 x i32>, ptr %p
  store atomic <2 x i32> %w, ptr %q monotonic, align 8
  ret void
}

; An i1 index reaches two lanes only.
; CHECK-LABEL: @run_time_index(
; SELECTS-NOT: i32 2
; SELECTS: %x = select i1 %{{.*}}, i8 %v.1, i8 %v.0
; INDEXED-NEXT: %x = extractelement <4 x i8> %v, i1 %i
define i8 @run_time_index(<4 x i8> %v, i1 %i) {
  %x = extractelement <4 x i8> %v, i1 %i
  ret i8 %x
}

; CHECK-LABEL: @index_out_of_range(
; CHECK-NEXT: ret i8 poison
define i8 @index_out_of_range(<4 x i8> %v) {
  %w = insertelement <4 x i8> %v, i8 0, i64 -1
  %x = extractelement <4 x i8> %w, i128 18446744073709551616
  ret i8 %x
}

; CHECK-LABEL: @struct_result(
; CHECK: call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a.1, i32 7)
; CHECK-NOT: call
; CHECK: ret i1
; BITS-LABEL: @struct_result(
; BITS-COUNT-2: call { <2 x i32>, <2 x i1> } @llvm.sadd.with.overflow.v2i32(
; BITS: ret i1
define i1 @struct_result(<4 x i32> %a) {
  %s = call { <4 x i32>, <4 x i1> } @llvm.sadd.with.overflow(<4 x i32> %a, <4 x i32> splat (i32 7))
  %o = extractvalue { <4 x i32>, <4 x i1> } %s, 1
  %x = extractelement <4 x i1> %o, i32 1
  ret i1 %x
}

; CHECK-LABEL: @scalable(
; CHECK-NEXT: add <vscale x 2 x i32> %a, %a
define <vscale x 2 x i32> @scalable(<vscale x 2 x i32> %a) {
  %x = add <vscale x 2 x i32> %a, %a
  ret <vscale x 2 x i32> %x
}

!0 = !{float 2.5}
