; A poison lane that a bitcast joins to others, and a shift then drops, leaves the others intact.
;
; RUN: lathe apply -t scalar64 %s -o - | lli
; RUN: lathe apply -t scalarize %s -o - | lli

@byte = global i8 42

define i32 @main() {
  %x = load i8, ptr @byte
  %bytes = insertelement <8 x i8> poison, i8 %x, i32 3
  %words = bitcast <8 x i8> %bytes to <2 x i32>
  %shifted = lshr <2 x i32> %words, splat (i32 24)
  %r = extractelement <2 x i32> %shifted, i32 0
  %right = icmp eq i32 %r, 42
  %status = select i1 %right, i32 0, i32 1
  ret i32 %status
}
