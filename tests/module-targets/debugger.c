// gdb shows split values whole, and debug info changes no instruction.
//
// RUN: clang -O1 -gdwarf-4 -emit-llvm -c %s -o %t.bc
// RUN: lathe apply -t scalar64 %t.bc -o %t.legal.bc
// RUN: llvm-dis %t.legal.bc -o - | FileCheck %s --check-prefix=FRAGMENTS
// RUN: llc -O2 -relocation-model=pic -filetype=obj %t.legal.bc -o %t.o && clang %t.o -o %t
// RUN: gdb -batch -nx -ex 'break pause_here' -ex run -ex up -ex 'print/x wide' \
// RUN:   -ex 'print lanes' %t | FileCheck %s
//
// RUN: opt -strip-debug -S < %t.legal.bc | grep '^  ' > %t.with
// RUN: opt -strip-debug %t.bc | lathe apply -t scalar64 -S | grep '^  ' | diff %t.with -
//
// FRAGMENTS: #dbg_value(i64 %{{.*}}, !DIExpression(DW_OP_LLVM_fragment, 0, 64)
// FRAGMENTS-NEXT: #dbg_value(i64 %{{.*}}, !DIExpression(DW_OP_LLVM_fragment, 64, 64)
// CHECK: $1 = 0x20000000000000003
// CHECK: $2 = {3, 6, 9, 12}

typedef int Lanes __attribute__((vector_size(16)));

volatile unsigned __int128 wide_cell = ((unsigned __int128)1 << 65) + 2;
volatile Lanes lanes_cell = {1, 2, 3, 4};

__attribute__((noinline)) void pause_here(void) { __asm__ volatile(""); }

int main(void) {
  unsigned __int128 wide = wide_cell + 1;
  Lanes lanes = lanes_cell * 3;
  pause_here();
  wide_cell = wide;
  lanes_cell = lanes;
  return 0;
}
