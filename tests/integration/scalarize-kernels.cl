// OpenCL C from clang meets the contract of scalarize-kernels, with and without optimization.
//
// DEFINE: %{level} =
// DEFINE: %{check} = \
// DEFINE:   clang -target spir64 -cl-std=CL2.0 %{level} -emit-llvm -S %s -o %t.in.ll && \
// DEFINE:   opt -S %t.in.ll -o %t.before.ll && \
// DEFINE:   lathe apply -t scalarize-kernels %t.in.ll -S -o %t.after.ll && \
// DEFINE:   python3 %S/Inputs/kernel_contract.py %t.before.ll %t.after.ll && \
// DEFINE:   not python3 %S/Inputs/kernel_contract.py %t.before.ll %t.before.ll
// REDEFINE: %{level} = -O0
// RUN: %{check}
// REDEFINE: %{level} = -O2
// RUN: %{check}

__attribute__((noinline)) float4 tint(float4 colour) { return colour * colour + colour.wzyx; }

kernel void blur(read_only image2d_t from, write_only image2d_t to, sampler_t sampler, float4 gain,
                 int radius) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = 0;
  for (int i = -radius; i <= radius; i++)
    sum += read_imagef(from, sampler, at + (int2)(i, 0)) * gain;
  write_imagef(to, at, sum > 1 ? tint(sum) : sum);
}

kernel void pack(global uchar16 *bytes, global int4 *words, global float3 *points, int lane) {
  size_t i = get_global_id(0);
  int4 word = as_int4(bytes[i] + bytes[i].s1032547698badcfe) >> 3;
  word[lane] = word[lane ^ 1] + __builtin_reduce_add(word);
  words[i] = __builtin_elementwise_max(word, word.yzwx);
  points[i] = points[i].zxy * __builtin_convertvector(word.xyz, float3) + points[i];
}
