; An address space whose offsets have an illegal width works in the container of that width.

; RUN: lathe apply -t scalar64 -S %s | FileCheck %s
; RUN: lathe apply -t scalar64 %s | lathe verify -t scalar64 -

target datalayout = "e-p1:24:32"

; CHECK-LABEL: @step
; CHECK: [[I:%.*]] = ashr i32 {{.*}}, 8
; CHECK-NEXT: getelementptr i8, ptr addrspace(1) %p, i32 [[I]]
define ptr addrspace(1) @step(ptr addrspace(1) %p, i24 %i) {
  %r = getelementptr nuw i8, ptr addrspace(1) %p, i24 %i
  ret ptr addrspace(1) %r
}

; CHECK-LABEL: @mask
; CHECK-NEXT: [[A:%.*]] = ptrtoint ptr addrspace(1) %p to i32
; CHECK-NEXT: [[KEPT:%.*]] = and i32 [[A]], %m.0
; CHECK-NEXT: sub i32 [[KEPT]], [[A]]
; CHECK: getelementptr i8, ptr addrspace(1) %p
define ptr addrspace(1) @mask(ptr addrspace(1) noundef %p, i24 %m) {
  %r = call ptr addrspace(1) @llvm.ptrmask(ptr addrspace(1) %p, i24 %m)
  ret ptr addrspace(1) %r
}

; CHECK-LABEL: @clear
; CHECK-NEXT: [[N:%.*]] = and i32 %n.0, 16777215
; CHECK-NEXT: call void @llvm.memset.p1.i32(ptr addrspace(1) %p, i8 0, i32 [[N]], i1 false)
define void @clear(ptr addrspace(1) %p, i24 %n) {
  call void @llvm.memset(ptr addrspace(1) %p, i8 0, i24 %n, i1 false)
  ret void
}

; CHECK-LABEL: @size
; CHECK-NEXT: call i32 @llvm.objectsize.i32.p1(ptr addrspace(1) %p,
define i24 @size(ptr addrspace(1) %p) {
  %r = call i24 @llvm.objectsize(ptr addrspace(1) %p, i1 false, i1 false, i1 false)
  ret i24 %r
}
