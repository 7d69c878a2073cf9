; An argument that must stay an argument is refused where it would go through memory, and the module
; stays valid. So is code that would go on using an old signature. An attribute that numbers
; arguments does not outlast them.
; RUN: not lathe apply -t bpf %s -o %t 2>&1 | FileCheck %s --implicit-check-not=early
; RUN: grep '^declare' %s | lathe apply -t scalar64 -S | FileCheck %s --check-prefix=FORMAT

; CHECK: 'late': argument 6 is 'swifterror', so it cannot be passed in memory
define void @late(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, ptr swifterror %error) {
  store ptr null, ptr %error
  ret void
}

define void @early(ptr swifterror %error, i64 %a, i64 %b, i64 %c, i64 %d, i64 %e) {
  store ptr null, ptr %error
  ret void
}

; CHECK: 'caller': argument 6 is 'swifterror'
; CHECK: 'caller': argument 3 is 'nest'
define void @caller(ptr %f) {
  %error = alloca swifterror ptr
  call void @late(i64 1, i64 2, i64 3, i64 4, i64 5, ptr swifterror %error)
  call void @early(ptr swifterror %error, i64 1, i64 2, i64 3, i64 4, i64 5)
  call void %f(i128 1, i128 2, ptr nest null, i64 3)
  ret void
}

; CHECK: 'bare': cannot change the signature of a function that is 'naked'
define i128 @bare() naked {
  call void asm sideeffect "ret", ""()
  unreachable
}

; CHECK: 'collected': an intrinsic cannot call a function whose signature changes
define void @collected() gc "statepoint-example" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint(
      i64 0, i32 0, ptr elementtype(i128 ()) @bare, i32 0, i32 0, i32 0, i32 0)
  ret void
}

; FORMAT: declare i32 @log__scalar64(i64, i64, ptr, ...){{$}}
declare i32 @log(i128, ptr, ...) "modular-format"="printf,2,3,modular_log,log,float"

; Nor may the optimizer take this for an allocation, which it could remove.
; FORMAT: declare { ptr, i64, i64 } @allocate__scalar64(){{$}}
declare { ptr, i128 } @allocate() allockind("alloc")
