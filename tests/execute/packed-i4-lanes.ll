; Six i4 lanes packed in three bytes, loaded, sign extended, incremented and stored back between guard bytes.
; RUN: bash %S/Inputs/run-case.sh %s %t

@buf = global [5 x i8] c"\C3\F7\08\1E\3C"

define <6 x i8> @widen(ptr %p) noinline {
  %v = load <6 x i4>, ptr %p, align 1
  %r = sext <6 x i4> %v to <6 x i8>
  ret <6 x i8> %r
}

define void @bump(ptr %p, <6 x i8> %d) noinline {
  %v = load <6 x i4>, ptr %p, align 1
  %t = trunc <6 x i8> %d to <6 x i4>
  %s = add <6 x i4> %v, %t
  store <6 x i4> %s, ptr %p, align 1
  ret void
}

@want2 = private constant [5 x i8] c"\C3\08\19\2F\3C"
@want4 = private constant [5 x i8] c"\C3\07\21\97\3C"
@want6 = private constant [5 x i8] c"\C3\F6\10\86\3C"

define i1 @same_v6i8(<6 x i8> %a, <6 x i8> %b) noinline {
  %a0 = extractelement <6 x i8> %a, i32 0
  %b0 = extractelement <6 x i8> %b, i32 0
  %all0 = icmp eq i8 %a0, %b0
  %a1 = extractelement <6 x i8> %a, i32 1
  %b1 = extractelement <6 x i8> %b, i32 1
  %e1 = icmp eq i8 %a1, %b1
  %all1 = and i1 %all0, %e1
  %a2 = extractelement <6 x i8> %a, i32 2
  %b2 = extractelement <6 x i8> %b, i32 2
  %e2 = icmp eq i8 %a2, %b2
  %all2 = and i1 %all1, %e2
  %a3 = extractelement <6 x i8> %a, i32 3
  %b3 = extractelement <6 x i8> %b, i32 3
  %e3 = icmp eq i8 %a3, %b3
  %all3 = and i1 %all2, %e3
  %a4 = extractelement <6 x i8> %a, i32 4
  %b4 = extractelement <6 x i8> %b, i32 4
  %e4 = icmp eq i8 %a4, %b4
  %all4 = and i1 %all3, %e4
  %a5 = extractelement <6 x i8> %a, i32 5
  %b5 = extractelement <6 x i8> %b, i32 5
  %e5 = icmp eq i8 %a5, %b5
  %all5 = and i1 %all4, %e5
  ret i1 %all5
}

define i1 @same_bytes(ptr %a, ptr %b, i32 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %pa = getelementptr i8, ptr %a, i32 %i
  %pb = getelementptr i8, ptr %b, i32 %i
  %x = load volatile i8, ptr %pa
  %y = load volatile i8, ptr %pb
  %same = icmp eq i8 %x, %y
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  %go = and i1 %same, %more
  br i1 %go, label %loop, label %done
done:
  ret i1 %same
}

define i32 @main() {
check1:
  %r1 = call <6 x i8> @widen(ptr getelementptr (i8, ptr @buf, i32 1))
  %ok1 = call i1 @same_v6i8(<6 x i8> %r1, <6 x i8> <i8 7, i8 -1, i8 -8, i8 0, i8 -2, i8 1>)
  br i1 %ok1, label %check2, label %fail
check2:
  call void @bump(ptr getelementptr (i8, ptr @buf, i32 1), <6 x i8> <i8 1, i8 1, i8 1, i8 1, i8 1, i8 1>)
  %ok2 = call i1 @same_bytes(ptr @buf, ptr @want2, i32 5)
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call <6 x i8> @widen(ptr getelementptr (i8, ptr @buf, i32 1))
  %ok3 = call i1 @same_v6i8(<6 x i8> %r3, <6 x i8> <i8 -8, i8 0, i8 -7, i8 1, i8 -1, i8 2>)
  br i1 %ok3, label %check4, label %fail
check4:
  call void @bump(ptr getelementptr (i8, ptr @buf, i32 1), <6 x i8> <i8 -1, i8 0, i8 8, i8 17, i8 -8, i8 7>)
  %ok4 = call i1 @same_bytes(ptr @buf, ptr @want4, i32 5)
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call <6 x i8> @widen(ptr getelementptr (i8, ptr @buf, i32 1))
  %ok5 = call i1 @same_v6i8(<6 x i8> %r5, <6 x i8> <i8 7, i8 0, i8 1, i8 2, i8 7, i8 -7>)
  br i1 %ok5, label %check6, label %fail
check6:
  call void @bump(ptr getelementptr (i8, ptr @buf, i32 1), <6 x i8> <i8 15, i8 15, i8 15, i8 15, i8 15, i8 15>)
  %ok6 = call i1 @same_bytes(ptr @buf, ptr @want6, i32 5)
  br i1 %ok6, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ]
  ret i32 %code
}
