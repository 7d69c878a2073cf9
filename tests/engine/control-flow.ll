; Shapes of control flow that leave no obvious place for new code. Every output must verify.

; RUN: lathe apply -t 'scalarize;load-store' %s | opt -passes=verify -S | FileCheck %s
; RUN: lathe apply -t scalarize-kernels %s | opt -passes=verify -disable-output
; RUN: lathe apply -t promote-ints %s | opt -passes=verify -disable-output
; RUN: llvm-extract --delete --func=asm_goto %s -o %t.bc
; RUN: lathe apply -t scalar64 %t.bc | lathe verify -t scalar64
; RUN: lathe apply -t pnacl %t.bc | lathe verify -t pnacl
; RUN: lathe apply -t bpf %t.bc | lathe verify -t bpf
; RUN: lathe apply -t 'pnacl;keep-external' %t.bc | lathe verify -t 'pnacl;keep-external'

@g = global i32 0
declare <2 x i32> @source()
declare void @sink(<2 x i32>, i24)
declare i32 @__gxx_personality_v0(...)
declare i32 @__CxxFrameHandler3(...)

; CHECK-LABEL: @unreachable_cycles(
; CHECK-NOT: add <2
define <2 x i32> @unreachable_cycles(<2 x i32> %a) {
entry:
  br label %end
dead:
  %self = add <2 x i32> %self, %later
  %later = insertelement <2 x i32> %later, i32 %lane, i32 0
  %lane = extractelement <2 x i32> %self, i32 1
  %odd = add i24 %odd, 1
  call void @sink(<2 x i32> %self, i24 %odd)
  br i1 poison, label %dead, label %end
end:
  %p = phi <2 x i32> [ %a, %entry ], [ %self, %dead ]
  ret <2 x i32> %p
}

; CHECK-LABEL: @invoke_into_own_loop(
; CHECK: %v = invoke <2 x i32> @source()
; CHECK-NEXT: to label %[[#EDGE:]] unwind
; CHECK: landingpad
define i32 @invoke_into_own_loop(<2 x i32> %a, i1 %c) personality ptr @__gxx_personality_v0 {
entry:
  br label %loop
loop:
  %p = phi <2 x i32> [ %a, %entry ], [ %v, %loop ]
  %v = invoke <2 x i32> @source() to label %loop unwind label %pad
pad:
  %q = phi <2 x i32> [ %p, %loop ]
  %e = landingpad { ptr, i32 } cleanup
  %x = extractelement <2 x i32> %q, i32 1
  %changed = insertvalue { ptr, i32 } %e, i32 %x, 1
  br i1 %c, label %rethrow, label %end
rethrow:
  resume { ptr, i32 } %changed
end:
  ret i32 %x
}

; CHECK-LABEL: @funclets(
; CHECK: phi <2 x i32>
; CHECK-NEXT: catchswitch
define void @funclets(<2 x i32> %a, i128 %n, ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  %v = invoke <2 x i32> @source() to label %next unwind label %dispatch
next:
  %w = invoke <2 x i32> @source() to label %end unwind label %dispatch
dispatch:
  %seen = phi <2 x i32> [ %a, %entry ], [ %v, %next ]
  %switch = catchswitch within none [ label %catch ] unwind to caller
catch:
  %pad = catchpad within %switch [ ptr null, i32 64, ptr null ]
  %twice = add <2 x i32> %seen, %seen
  %q = udiv i128 %n, 10
  store i128 %q, ptr %p
  call void @sink(<2 x i32> %twice, i24 0) [ "funclet"(token %pad) ]
  call void @sink(<2 x i32> %seen, i24 0) [ "funclet"(token %pad) ]
  catchret from %pad to label %end
end:
  ret void
}

; CHECK-LABEL: @asm_goto(
define <2 x i32> @asm_goto() {
entry:
  %v = callbr <2 x i32> asm "", "=x,!i"() to label %next [ label %end ]
next:
  %w = add <2 x i32> %v, %v
  br label %end
end:
  %p = phi <2 x i32> [ %v, %entry ], [ %w, %next ]
  ret <2 x i32> %p
}

; A branch that a rule adds must leave block addresses, self-loops and static allocas right.
define spir_kernel void @branches(ptr %p, <2 x i1> %m, ptr %where) {
entry:
  call void @llvm.masked.store(<2 x i32> splat (i32 1), ptr %p, <2 x i1> %m)
  %late = alloca i32
  store ptr blockaddress(@branches, %loop), ptr %p
  br label %loop
loop:
  %v = phi <2 x i32> [ <i32 ptrtoint (ptr @g to i32), i32 1>, %entry ], [ %w, %loop ]
  %w = call <2 x i32> @llvm.masked.load(ptr %late, <2 x i1> %m, <2 x i32> %v)
  store <2 x i32> %w, ptr %p
  indirectbr ptr %where, [ label %loop ]
}
; RUN: lathe apply -t scalar64 %t.bc -S | FileCheck %s --check-prefix=BRANCHES
; BRANCHES-LABEL: @funclets
; BRANCHES-NOT: call {{.*}}@__lathe
; BRANCHES-LABEL: @branches(
; BRANCHES-NEXT: entry:
; BRANCHES-NEXT: %late = alloca i32
; BRANCHES: blockaddress(@branches, %loop)
; BRANCHES: {{^}}loop:
; BRANCHES-NEXT: %v.0 = phi i32 [ ptrtoint (ptr @g to i32), %
