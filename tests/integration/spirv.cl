// OpenCL C with types that the SPIR-V back end cannot compile, through clang and the plugin.
//
// DEFINE: %{clang} = clang -target spirv64 -cl-std=CL2.0 -cl-no-stdinc -emit-llvm -c %s -o %t.bc
// DEFINE: %{compile} = llc -mtriple=spirv64-unknown-unknown -filetype=obj %t.bc -o %t.spv
// RUN: %{clang} -O2 -fpass-plugin=%plugin -mllvm -lathe-target=spirv && %{compile}
// RUN: spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s
// RUN: %{clang} -O0 -fpass-plugin=%plugin -mllvm -lathe-target=spirv && %{compile}
// RUN: spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s
//
// Without the plugin, either the back end or the validator fails.
// RUN: %{clang} -O2 && not sh -c '%{compile} && spirv-val %t.spv'

// CHECK-DAG: OpEntryPoint Kernel %{{.*}} "narrow"
// CHECK-DAG: OpEntryPoint Kernel %{{.*}} "wide"
// CHECK-DAG: OpEntryPoint Kernel %{{.*}} "five"
// CHECK-DAG: OpEntryPoint Kernel %{{.*}} "bytes"

typedef int Five __attribute__((ext_vector_type(5)));
typedef char Bytes __attribute__((ext_vector_type(32)));

kernel void narrow(global _BitInt(24) * p) { p[0] = p[1] * p[2] / p[3]; }
kernel void wide(global unsigned _BitInt(128) * p) { p[0] = p[1] * p[2] / p[3]; }
kernel void five(global Five *p) { p[0] = p[1] * p[2] / p[3]; }
kernel void bytes(global Bytes *p) { p[0] = p[1] * p[2] + p[3]; }
