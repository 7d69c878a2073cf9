; Work stays in vectors, and pnacl's single lanes come back together.
;
; RUN: lathe apply -t simd128 %s -S | FileCheck %s
; RUN: lathe apply -t 'pnacl;keep-symbols' %s -S -o %t.ll && not grep shufflevector %t.ll
; RUN: lathe apply -t combine-shuffles %t.ll -S | FileCheck %s

; CHECK-LABEL: @eight
; CHECK-NEXT: fadd <4 x float>
; CHECK-NEXT: fadd <4 x float>
; CHECK-NEXT: store <4 x float>
; CHECK-NEXT: ret <4 x float>
define <8 x float> @eight(<8 x float> %a, <8 x float> %b) {
  %r = fadd <8 x float> %a, %b
  ret <8 x float> %r
}

; CHECK-LABEL: @three
; CHECK-NEXT: fmul <4 x float>
; CHECK-NEXT: ret <4 x float>
define <3 x float> @three(<3 x float> %a, <3 x float> %b) {
  %r = fmul <3 x float> %a, %b
  ret <3 x float> %r
}

; Each part draws on two parts, so it is one shuffle.
; CHECK-LABEL: @zip
; CHECK-NEXT: shufflevector <4 x i32> {{.*}} <i32 0, i32 4, i32 1, i32 5>
; CHECK-NEXT: shufflevector <4 x i32> {{.*}} <i32 2, i32 6, i32 3, i32 7>
; CHECK-NEXT: store
; CHECK-NEXT: ret
define <8 x i32> @zip(<8 x i32> %a) {
  %r = shufflevector <8 x i32> %a, <8 x i32> poison,
    <8 x i32> <i32 0, i32 4, i32 1, i32 5, i32 2, i32 6, i32 3, i32 7>
  ret <8 x i32> %r
}

; CHECK-LABEL: @total
; CHECK-NEXT: add <4 x i32>
; CHECK-NEXT: @llvm.vector.reduce.add.v4i32
; CHECK-NEXT: ret
define i32 @total(<8 x i32> %a) {
  %r = call i32 @llvm.vector.reduce.add(<8 x i32> %a)
  ret i32 %r
}

; CHECK-LABEL: @tail
; CHECK: store i64
; CHECK-NEXT: ret
define void @tail(<8 x i8> %a, ptr %p) {
  store <8 x i8> %a, ptr %p
  ret void
}
