; RUN: lathe apply -t promote-ints -S %s | FileCheck %s

; A value is masked only where its high bits matter and are not known.
; CHECK-LABEL: @masks(
; CHECK-NEXT: %x.0 = zext i8 %a to i32
; CHECK-NEXT: %q.0 = udiv exact i32 %x.0, 3
; CHECK-NEXT: %s.0 = add i32 %q.0, 16777215
; CHECK-NEXT: %[[#MASKED:]] = and i32 %s.0, 16777215
; CHECK-NEXT: %r.0 = lshr i32 %[[#MASKED]], 1
; CHECK-NEXT: ret i32 %r.0
define i32 @masks(i8 %a) {
  %x = zext i8 %a to i24
  %q = udiv exact i24 %x, 3
  %s = add nsw i24 %q, -1
  %r = lshr i24 %s, 1
  %z = zext i24 %r to i32
  ret i32 %z
}

; CHECK-LABEL: @known_through_phi(
; CHECK-NOT: and
; CHECK: %p.0 = phi i32 [ %x.0, %left ], [ 5, %entry ]
; CHECK-NEXT: ret i32 %p.0
define i32 @known_through_phi(i1 %c, i8 %a) {
entry:
  br i1 %c, label %left, label %end
left:
  %x = zext i8 %a to i17
  br label %end
end:
  %p = phi i17 [ %x, %left ], [ 5, %entry ]
  %z = zext i17 %p to i32
  ret i32 %z
}

; The signature stays; the slot and the switch do not.
; CHECK-LABEL: define i24 @edges(i24 %a)
; CHECK: %slot = alloca i32, align 4
; CHECK: store i16 %{{.*}}, ptr %slot, align 4
; CHECK: store i8 %{{.*}}, align 2
; CHECK: switch i32 %a.0, label %other [
; CHECK-NEXT: i32 16777215, label %one
; CHECK: %b = trunc i32 %b.0 to i24
define i24 @edges(i24 %a) {
  %slot = alloca i24, align 4
  store i24 %a, ptr %slot, align 4
  switch i24 %a, label %other [ i24 -1, label %one ]
one:
  ret i24 %a
other:
  %b = mul i24 %a, %a
  ret i24 %b
}

; CHECK-LABEL: @left_alone(
; CHECK-NEXT: add i65 %a, %a
; CHECK-NEXT: add <2 x i24> %v, %v
define void @left_alone(i65 %a, <2 x i24> %v) {
  %x = add i65 %a, %a
  %y = add <2 x i24> %v, %v
  ret void
}
