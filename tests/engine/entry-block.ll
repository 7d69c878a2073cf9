; What must be in the entry block stays there when a rule's branch splits it. The memory of an
; inalloca call belongs after its stacksave.
; RUN: lathe apply -t scalar64 -S %s -o %t.ll
; RUN: opt -disable-output %t.ll
; RUN: FileCheck %s < %t.ll

; CHECK-LABEL: @f
; CHECK: %slot = alloca i32
; CHECK: @llvm.experimental.convergence.entry
; CHECK: @llvm.localescape
; CHECK: br i1
; CHECK: @llvm.stacksave
; CHECK-NEXT: alloca inalloca
define void @f(ptr %p, <2 x i1> %mask) convergent {
  call void @llvm.masked.store(<2 x i32> zeroinitializer, ptr %p, <2 x i1> %mask)
  %token = call token @llvm.experimental.convergence.entry()
  %slot = alloca i32
  call void (...) @llvm.localescape(ptr %slot)
  %stack = call ptr @llvm.stacksave()
  %arguments = alloca inalloca i32
  call void @g(ptr inalloca(i32) %arguments) [ "convergencectrl"(token %token) ]
  call void @llvm.stackrestore(ptr %stack)
  ret void
}

define void @heart(ptr %p, <2 x i1> %mask, i1 %again) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  br label %loop
loop:
  call void @llvm.masked.store(<2 x i32> zeroinitializer, ptr %p, <2 x i1> %mask)
  %turn = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %token) ]
  call void @h() [ "convergencectrl"(token %turn) ]
  br i1 %again, label %loop, label %end
end:
  ret void
}

declare void @g(ptr inalloca(i32)) convergent
declare void @h() convergent
