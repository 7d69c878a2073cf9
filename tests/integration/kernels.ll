; Odd and wide types in kernels, through the command and then each back end.
;
; RUN: opt -mtriple=spirv64-unknown-unknown %s | lathe apply -t spirv - -S -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc -filetype=obj %t.ll -o %t.spv && spirv-val %t.spv
;
; RUN: sed 's/spir_kernel//; s/ addrspace(1)//g' %s | opt -mtriple=bpf \
; RUN:   | lathe apply -t bpf - -o - | llc -filetype=obj -o %t.o
; RUN: llvm-nm -u %t.o | count 0

; The back end alone would read and write four bytes.
; CHECK-LABEL: @narrow(
; CHECK: load i16
; CHECK: load i8
; CHECK: sdiv i32
; CHECK: store i16
; CHECK: store i8
define spir_kernel void @narrow(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %a = load i24, ptr addrspace(1) %p
  %b = load i24, ptr addrspace(1) %q
  %m = mul i24 %a, %a
  %r = sdiv i24 %m, %b
  store i24 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @wide(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %a = load i128, ptr addrspace(1) %p
  %b = load i128, ptr addrspace(1) %q
  %m = mul i128 %a, %a
  %r = sdiv i128 %m, %b
  store i128 %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @five(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %a = load <5 x i32>, ptr addrspace(1) %p
  %b = load <5 x i32>, ptr addrspace(1) %q
  %m = mul <5 x i32> %a, %a
  %r = sdiv <5 x i32> %m, %b
  store <5 x i32> %r, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @bytes(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %a = load <32 x i8>, ptr addrspace(1) %p
  %b = load <32 x i8>, ptr addrspace(1) %q
  %m = mul <32 x i8> %a, %a
  %r = add <32 x i8> %m, %b
  store <32 x i8> %r, ptr addrspace(1) %p
  ret void
}
