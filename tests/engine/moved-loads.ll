; A rule's body runs at the matched instruction, so it must not take a load's place across a write.
; RUN: split-file %s %t && cd %t
; RUN: lathe apply -t memory.rules -S in.ll -o out.ll --trace 2> trace
; RUN: FileCheck in.ll < out.ll
; RUN: lli out.ll
; RUN: grep 'not combine narrow.*%v read memory that may have changed since' trace
; RUN: lathe apply -t lowering.rules in.ll | lli

;--- memory.rules
combine narrow: trunc (load i32, %p) to i8 if !big_endian => load i8, %p
combine by_address: trunc (%v = load) to i16 if !big_endian => load i16, address(%v)
combine store_back: store (load i32, %p), %p => {}
combine same_twice: sub (load i32, %p), (load i32, %p) => 0
combine sum: @vector.reduce.or(@masked.load(%p, true, _)) => @vector.reduce.or(load <2 x i32>, %p)
combine whole: store (extractelement %v, 1), _ if len(lane_stores(%v)) == 2 => {
  erase(lane_stores(%v))
  store %v, address(lane_stores(%v)[0])
}

;--- lowering.rules
pass lowering { forbid trunc }
lower trunc (load i32, %p) => load R, %p

;--- in.ll
target datalayout = "e"

; CHECK-LABEL: @apart(
; CHECK: load i8
; CHECK: load i16
define i32 @apart(ptr %p) {
  %v = load i32, ptr %p
  %next = getelementptr i32, ptr %p, i32 1
  store i32 0, ptr %next
  %byte = trunc i32 %v to i8
  %half = trunc i32 %v to i16
  %a = zext i8 %byte to i32
  %b = zext i16 %half to i32
  %r = sub i32 %a, %b
  ret i32 %r
}

define void @write(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  ret void
}

define i32 @across(ptr %p, ptr %alias) {
  %v = load i32, ptr %p
  %pair = call <2 x i32> @llvm.masked.load(ptr align 4 %p, <2 x i1> splat (i1 true), <2 x i32> poison)
  store i32 2, ptr %alias
  %byte = trunc i32 %v to i8
  %half = trunc i32 %v to i16
  %bits = call i32 @llvm.vector.reduce.or(<2 x i32> %pair)
  %w = load i32, ptr %p
  %difference = sub i32 %v, %w
  call void @write(ptr %alias, i32 100)
  store i32 %v, ptr %p
  %back = load i32, ptr %alias
  %a = zext i8 %byte to i32
  %b = zext i16 %half to i32
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %bits
  %abcd = add i32 %abc, %difference
  %r = add i32 %abcd, %back
  ret i32 %r
}

define i32 @blocks(ptr %p, i1 %c) {
  %v = load i32, ptr %p
  br i1 %c, label %change, label %end
change:
  store i32 50, ptr %p
  br label %end
end:
  %byte = trunc i32 %v to i8
  %r = zext i8 %byte to i32
  ret i32 %r
}

define i32 @seen(ptr %p, <2 x i32> %v) {
  %first = extractelement <2 x i32> %v, i32 0
  store i32 %first, ptr %p
  %r = load i32, ptr %p
  %next = getelementptr i32, ptr %p, i32 1
  %second = extractelement <2 x i32> %v, i32 1
  store i32 %second, ptr %next
  ret i32 %r
}

define i32 @main() {
  %p = alloca [2 x i32]
  store [2 x i32] [i32 7, i32 7], ptr %p
  %zero = call i32 @apart(ptr %p)
  %is33 = call i32 @across(ptr %p, ptr %p)
  %is7 = call i32 @blocks(ptr %p, i1 true)
  %is9 = call i32 @seen(ptr %p, <2 x i32> <i32 9, i32 1>)
  %a = add i32 %zero, %is33
  %b = add i32 %a, %is7
  %c = add i32 %b, %is9
  %status = sub i32 %c, 49
  ret i32 %status
}
