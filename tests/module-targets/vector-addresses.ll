; LLVM makes every index of a constant vector of addresses a vector. Where only the pointers are legal
; as vectors, the address stays an instruction.
; RUN: split-file %s %t && cd %t
; RUN: lathe apply -t pointers.rules in.ll -o out.bc
; RUN: lathe verify -t pointers.rules out.bc
; RUN: lli out.bc

;--- pointers.rules
import "scalar64.rules"
target pointers { legal <2 x ptr> }

;--- in.ll
@a = global [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@b = global [4 x i32] [i32 5, i32 6, i32 7, i32 8]

define i32 @main() {
  %slot = alloca <2 x ptr>
  %places = getelementptr i32, <2 x ptr> <ptr @a, ptr @b>, i24 2
  store <2 x ptr> %places, ptr %slot
  %second = getelementptr ptr, ptr %slot, i32 1
  %p = load ptr, ptr %second
  %x = load i32, ptr %p
  store <2 x ptr> getelementptr (i32, <2 x ptr> <ptr @a, ptr @b>, <2 x i64> splat (i64 3)), ptr %slot
  %q = load ptr, ptr %slot
  %y = load i32, ptr %q
  %sum = add i32 %x, %y
  %status = sub i32 %sum, 11
  ret i32 %status
}
