; RUN: lathe apply -t combine-shuffles -S %s | FileCheck %s
; RUN: python3 %S/Inputs/every_shuffle.py > %t.ll
; RUN: lathe apply -t combine-shuffles -S %t.ll | FileCheck %t.ll

; CHECK-LABEL: @zero_base(
; CHECK-NEXT: shufflevector <4 x i8> %a, <4 x i8> zeroinitializer, <4 x i32> <i32 4, i32 3, i32 6, i32 0>
; CHECK-NEXT: ret
define <4 x i8> @zero_base(<4 x i8> %a) {
  %x = extractelement <4 x i8> %a, i32 3
  %y = extractelement <4 x i8> %a, i32 0
  %v = insertelement <4 x i8> zeroinitializer, i8 %y, i32 1
  %w = insertelement <4 x i8> %v, i8 %x, i32 1
  %r = insertelement <4 x i8> %w, i8 %y, i32 3
  ret <4 x i8> %r
}

; An undef lane must not become poison.
; CHECK-LABEL: @undef_base(
; CHECK-NEXT: shufflevector <2 x i8> %a, <2 x i8> undef, <2 x i32> <i32 1, i32 3>
define <2 x i8> @undef_base(<2 x i8> %a) {
  %x = extractelement <2 x i8> %a, i32 1
  %r = insertelement <2 x i8> undef, i8 %x, i32 0
  ret <2 x i8> %r
}

; CHECK-LABEL: @three_sources(
; CHECK-COUNT-2: = shufflevector
; CHECK-NEXT: ret
define <4 x i8> @three_sources(<4 x i8> %a, <4 x i8> %b, <4 x i8> %c) {
  %s = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 0, i32 5, i32 poison, i32 poison>
  %x = extractelement <4 x i8> %c, i32 0
  %y = extractelement <4 x i8> %a, i32 2
  %v = insertelement <4 x i8> %s, i8 %x, i32 2
  %r = insertelement <4 x i8> %v, i8 %y, i32 3
  ret <4 x i8> %r
}

; CHECK-LABEL: @other_length_and_bad_index(
; CHECK-NEXT: shufflevector <8 x i8> %a, <8 x i8> poison, <2 x i32> <i32 7, i32 poison>
; CHECK-NEXT: ret
define <2 x i8> @other_length_and_bad_index(<8 x i8> %a) {
  %x = extractelement <8 x i8> %a, i32 7
  %y = extractelement <8 x i8> %a, i32 8
  %v = insertelement <2 x i8> poison, i8 %x, i32 0
  %r = insertelement <2 x i8> %v, i8 %y, i32 1
  ret <2 x i8> %r
}

; CHECK-LABEL: @poison_goes_right(
; CHECK-NEXT: shufflevector <2 x i8> %a, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
define <2 x i8> @poison_goes_right(<2 x i8> %a) {
  %r = shufflevector <2 x i8> poison, <2 x i8> %a, <2 x i32> <i32 3, i32 2>
  ret <2 x i8> %r
}

; CHECK-LABEL: @rejoined(
; CHECK-NEXT: %r = load <2 x i32>, ptr %p, align 4
; CHECK-NEXT: store <2 x i32> %r, ptr %q, align 8
; CHECK-NEXT: ret void
define void @rejoined(ptr %p, ptr %q) {
  %p1 = getelementptr i32, ptr %p, i64 1
  %y = load i32, ptr %p1
  %x = load i32, ptr %p
  %v = insertelement <2 x i32> poison, i32 %x, i32 0
  %r = insertelement <2 x i32> %v, i32 %y, i32 1
  %q1 = getelementptr i8, ptr %q, i64 4
  %e1 = extractelement <2 x i32> %r, i32 1
  store i32 %e1, ptr %q1
  %e0 = extractelement <2 x i32> %r, i32 0
  store i32 %e0, ptr %q, align 8
  ret void
}

; CHECK-LABEL: @write_between_loads(
; CHECK-NOT: load <2
; CHECK: ret
define <2 x i32> @write_between_loads(ptr %p, ptr %q) {
  %p1 = getelementptr i32, ptr %p, i64 1
  %x = load i32, ptr %p
  store i32 0, ptr %q
  %y = load i32, ptr %p1
  %v = insertelement <2 x i32> poison, i32 %x, i32 0
  %r = insertelement <2 x i32> %v, i32 %y, i32 1
  ret <2 x i32> %r
}

; CHECK-LABEL: @read_between_stores(
; CHECK-NOT: store <2
; CHECK: ret
define i32 @read_between_stores(<2 x i32> %v, ptr %p, ptr %q) {
  %p1 = getelementptr i32, ptr %p, i64 1
  %x = extractelement <2 x i32> %v, i32 0
  %y = extractelement <2 x i32> %v, i32 1
  store i32 %x, ptr %p
  %seen = load i32, ptr %q
  store i32 %y, ptr %p1
  ret i32 %seen
}

; CHECK-LABEL: @volatile_lane(
; CHECK-NOT: load <2
; CHECK: ret
define <2 x i32> @volatile_lane(ptr %p) {
  %p1 = getelementptr i32, ptr %p, i64 1
  %x = load volatile i32, ptr %p
  %y = load i32, ptr %p1
  %v = insertelement <2 x i32> poison, i32 %x, i32 0
  %r = insertelement <2 x i32> %v, i32 %y, i32 1
  ret <2 x i32> %r
}
