; All refusals come in one run, each with its function, instruction and source line, and nothing is
; written. `verify` lists what is illegal in the same way.

; RUN: rm -f %t
; RUN: not lathe apply -t scalar64 %s -o %t 2>&1 | FileCheck %s --implicit-check-not=error
; RUN: not test -e %t
; RUN: not %opt -passes='lathe<scalar64>' -disable-output %s 2>&1 | FileCheck %s
; RUN: not lathe verify -t scalar64 %s 2>&1 | FileCheck %s --check-prefix=VERIFY
; RUN: not lathe apply -t scalar32 %s -o %t 2>&1 | FileCheck %s --check-prefix=NARROW

target triple = "x86_64-linux-gnu"

; CHECK: error: in global 'low': unsupported relocation in constant of type i24
; VERIFY: error: in global 'low': i24 is not legal
@low = global i24 ptrtoint (ptr @low to i24)

declare void @variadic(...)

define void @f(ptr %p, i32 %n) !dbg !3 {
; CHECK: f.c:7:3: error: in function 'f': an atomic access needs a legal integer of the same size
; CHECK-NEXT: %a = load atomic i128, ptr %p
; VERIFY: f.c:7:3: error: in function 'f': i128 is not legal
; VERIFY-NEXT: %a = load atomic i128
; NARROW: the pointer is wider than the widest legal integer
  %a = load atomic i128, ptr %p acquire, align 16, !dbg !4
; VERIFY: error: in function 'f': i128 is not legal
; VERIFY-NEXT: %fine = add i128
  %fine = add i128 %a, 1
; CHECK: error: in function 'f': i128 is not legal in inline assembly
  call void asm "", "r"(i128 %fine)
; CHECK: error: in function 'f': i128 is not legal, and a variadic argument of that type cannot be split
  call void (...) @variadic(i128 %fine)
; CHECK: error: in function 'f': <4 x float> is not legal in an intrinsic
  %r = call <4 x float> @llvm.x86.sse.rcp.ps(<4 x float> zeroinitializer)
; CHECK: error: in function 'f': fp128 is not legal
  %q = sitofp i32 %n to fp128
; CHECK: error: in function 'f': <vscale x 2 x i32> is not legal: its length is not fixed
  %s = load <vscale x 2 x i32>, ptr %p
; CHECK: error: in function 'f': i8193 is not legal: it is past the limits
  %w = load i8193, ptr %p
  %ok = load i8192, ptr %p
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
