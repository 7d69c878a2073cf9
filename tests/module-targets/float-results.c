// A result keeps every bit of each lane. x86 would quiet a signaling NaN in an x87 register.
// RUN: clang -O2 -c -emit-llvm %s -o - | lathe apply -t scalar64 -o %t.bc
// RUN: clang %t.bc -o %t && %t
// RUN: clang -O2 -m32 -msse2 -c -emit-llvm %s -o %t.32.bc
// RUN: lathe apply -t scalar32 %t.32.bc -o %t.bc && clang -m32 %t.bc -o %t && %t
// RUN: lathe apply -t bpf %t.32.bc -o %t.bc && clang -m32 %t.bc -o %t && %t

// Other machines have no such registers, so their results stay floats.
// RUN: clang -O2 --target=aarch64 -c -emit-llvm %s -o - | lathe apply -t scalar64 -S | FileCheck %s
// CHECK: { float, float, float, float } @copy_floats__scalar64(

typedef float Floats __attribute__((vector_size(16)));
typedef double Doubles __attribute__((vector_size(16)));
typedef unsigned Bits __attribute__((vector_size(16)));

volatile Bits signaling_nans = {0xFF804020, 0x7FF00001, 0x7F800001, 0xFFF00002};

__attribute__((noinline)) Floats copy_floats(void) { return (Floats)signaling_nans; }
__attribute__((noinline)) Doubles copy_doubles(void) { return (Doubles)signaling_nans; }

int main(void) {
  Bits differences =
      ((Bits)copy_floats() ^ signaling_nans) | ((Bits)copy_doubles() ^ signaling_nans);
  return (differences[0] | differences[1] | differences[2] | differences[3]) != 0;
}
