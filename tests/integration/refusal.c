// Each refusal is an ordinary compiler error, at its line with -g and at its function without.
//
// DEFINE: %{clang} = not clang -fpass-plugin=%plugin -mllvm -lathe-target=scalar64 -c %s -o %t.o
// RUN: rm -f %t.o
// RUN: %{clang} -O2 -g 2>&1 | FileCheck %s --check-prefixes=CHECK,LINE
// RUN: %{clang} -O0 2>&1 | FileCheck %s --check-prefixes=CHECK,FUNCTION
// RUN: not test -e %t.o

// FUNCTION: refusal.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}fp128 is not legal
void square(__float128 *x) {
  // LINE: refusal.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}fp128 is not legal
  *x *= *x;
}

// FUNCTION: refusal.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}inline assembly
void touch(const float *p) {
  typedef float Four __attribute__((vector_size(16)));
  // LINE: refusal.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}inline assembly
  __asm__ volatile("" : : "x"(*(const Four *)p));
}

// CHECK: errors generated
// CHECK-NOT: PLEASE submit
