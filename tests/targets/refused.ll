; RUN: python3 %S/Inputs/check_intrinsic_coverage.py %root
; RUN: not lathe apply -t scalar32 %s -o %t 2>&1 | FileCheck %s
; RUN: lathe apply -t scalar64 %s -S | FileCheck %s --check-prefix=LEGAL

target datalayout = "e-p:32:32"

; CHECK: LLVM fixes this intrinsic's type
; CHECK: belongs to the machine
; CHECK: hands over whole values
; LEGAL: call i64 @llvm.readcyclecounter
; LEGAL: call i64 @llvm.get.fpenv
; LEGAL: @llvm.experimental.stackmap(i64 1, i32 0, i64 %environment)
define i64 @f() {
  %time = call i64 @llvm.readcyclecounter()
  %environment = call i64 @llvm.get.fpenv()
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, i64 %environment)
  ret i64 %time
}
