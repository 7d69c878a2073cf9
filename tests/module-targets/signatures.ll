; RUN: lathe apply -t scalar64 -S %s | FileCheck %s --check-prefixes=CHECK,STRUCT
; RUN: lathe apply -t simd128 -S %s | FileCheck %s --check-prefixes=CHECK,POINTERS
; RUN: lathe apply -t 'scalar64;keep-symbols' -S %s | not grep __scalar64
; RUN: lathe apply -t 'scalar64;keep-external' -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=KEPT < %t.ll
; RUN: lathe verify -t 'scalar64;keep-external' %t.ll
; RUN: not lathe verify -t scalar64 %t.ll

; No triple, so the weak alias and the function pointers are accepted; see escapes.test.
target datalayout = "e-i64:64-i128:128"

; CHECK: $shared__[[T:[a-z0-9]+]] = comdat nodeduplicate
; CHECK: @guard = global i8 0, comdat($shared__[[T]])
; CHECK: @table = global ptr @taken
; CHECK: @other__[[T]] = weak alias
; CHECK-SAME: ptr @shared__[[T]]
$shared = comdat nodeduplicate
@guard = global i8 0, comdat($shared)
@table = global ptr @taken
@other = weak alias i128 (i128), ptr @shared

; CHECK: define void @first()
define void @first() {
  ret void
}

; STRUCT: define weak_odr protected fastcc noundef { i64, i64 } @shared__scalar64(i64 inreg noundef %a.0, i64 inreg noundef %a.1) unnamed_addr #[[#PURE:]] section "hot" comdat align 32 gc "shadow-stack" prefix i32 7 personality ptr @first !mine
; POINTERS: define weak_odr protected fastcc noundef i64 @shared__simd128(ptr nonnull align 8 captures(none) dereferenceable(8) %0, i64 inreg noundef %a.0, i64 inreg noundef %a.1) unnamed_addr #[[#PURE:]] section "hot"
; KEPT: i128 @shared(i128
define weak_odr protected fastcc noundef range(i128 0, 9) i128 @shared(i128 returned noundef inreg %a) unnamed_addr #0 section "hot" comdat align 32 gc "shadow-stack" prefix i32 7 personality ptr @first !mine !{} {
  ret i128 %a
}

; CHECK: declare ptr @allocate__[[T]](i64, i64, i32) #[[#SIZED:]]
declare ptr @allocate(i128, i32) allocsize(1)

; CHECK: define internal signext i8 @local(i32 zeroext %a.0)
; CHECK: ashr i8
; KEPT: define internal signext i8 @local(
define internal signext i5 @local(i24 zeroext %a) {
  %r = trunc i24 %a to i5
  ret i5 %r
}

; CHECK: define internal void @taken(i16 %a.0)
; KEPT: define internal void @taken(half %a)
define internal void @taken(half %a) {
  ret void
}

; A tail call may not be given the caller's stack, and calls share their slots.
; CHECK-LABEL: define void @calls(
; POINTERS-NEXT: %[[#SLOT:]] = alloca i64
; STRUCT: tail call fastcc { i64, i64 } @shared__scalar64(i64 1, i64 0) [ "deopt"(i32 %n) ], !annotation ![[#]]{{$}}
; POINTERS-NEXT: = call fastcc i64 @shared__simd128(ptr {{.*}} %[[#SLOT]], i64 1, i64 0)
; STRUCT: call { i64, i64 } %f(
; POINTERS: call i64 %f(ptr {{.*}} %[[#SLOT]],
; KEPT: call i128 %f(i128
; CHECK: %[[#MASKED:]] = and i32 %n, 16777215
; CHECK: call i8 @local(i32 zeroext %[[#MASKED]])
define void @calls(ptr %f, i32 %n) {
  %x = tail call fastcc i128 @shared(i128 1) [ "deopt"(i32 %n) ], !range !{i128 0, i128 2}, !annotation !{!"a"}
  %y = call i128 %f(i128 %x)
  %t = trunc i32 %n to i24
  %z = call i5 @local(i24 zeroext %t)
  ret void
}

; POINTERS-LABEL: @forwards__simd128(
; POINTERS-NEXT: %[[#RESULT:]] = musttail call i64 @forwards__simd128(ptr {{.*}} %0, i64 %a.0, i64 %a.1)
; POINTERS-NEXT: ret i64 %[[#RESULT]]
define i128 @forwards(i128 %a) {
  %r = musttail call i128 @forwards(i128 %a)
  ret i128 %r
}

; STRUCT: define spir_kernel void @kernel(i32 %n, ptr byval([4 x float]) align 16 %v, ptr %out)
; POINTERS: define spir_kernel void @kernel(i32 %n, ptr byval([4 x float]) align 16 %v, ptr %out)
define spir_kernel void @kernel(i32 %n, <3 x float> %v, ptr %out) {
  store <3 x float> %v, ptr %out
  ret void
}

; CHECK: define void @last()
define void @last() {
  ret void
}

; STRUCT: attributes #[[#PURE]] = { speculatable memory(none) "key"="value" }
; POINTERS: attributes #[[#PURE]] = { memory(argmem: readwrite) "key"="value" }
; CHECK: attributes #[[#SIZED]] = { allocsize(2) }
attributes #0 = { speculatable memory(none) "key"="value" }
