// C with types that the BPF back end cannot compile, through clang and the plugin.
//
// DEFINE: %{clang} = clang -target bpf -O2 -c %s -o %t.o
// RUN: %{clang} -fpass-plugin=%plugin -mllvm -lathe-target=bpf
// RUN: llvm-nm %t.o | FileCheck %s --implicit-check-not=' U '
// RUN: not %{clang} 2>&1 | FileCheck %s --check-prefix=PLAIN

// CHECK-DAG: T bytes
// CHECK-DAG: T five
// CHECK-DAG: T narrow
// CHECK-DAG: T seven__bpf
// CHECK-DAG: T wide
// PLAIN: error: {{.*}}not supported

typedef struct __attribute__((packed)) {
  int n : 24;
} Narrow;
typedef int Five __attribute__((ext_vector_type(5)));
typedef char Bytes __attribute__((ext_vector_type(32)));

void narrow(Narrow *p) { p[0].n = p[1].n * p[2].n / p[3].n; }
void wide(__int128 *p) { p[0] = p[1] * p[2] / p[3]; }
void five(Five *p) { p[0] = p[1] * p[2] / p[3]; }
void bytes(Bytes *p) { p[0] = p[1] * p[2] + p[3]; }
long seven(long a, long b, long c, long d, long e, long f, long g) {
  return a + b + c + d + e + f / g;
}
