; A nested struct holding 8-lane and 16-lane vectors, passed once as a value and once through a byval pointer.
; RUN: bash %S/Inputs/run-case.sh %s %t

%args = type { i8, <8 x i16>, { <16 x i8>, i32 } }

define <8 x i16> @by_value(%args %s) noinline {
  %k = extractvalue %args %s, 0
  %v = extractvalue %args %s, 1
  %b = extractvalue %args %s, 2, 0
  %w = bitcast <16 x i8> %b to <8 x i16>
  %t = add <8 x i16> %v, %w
  %e = sext i8 %k to i16
  %r = insertelement <8 x i16> %t, i16 %e, i32 4
  ret <8 x i16> %r
}

define <8 x i16> @by_copy(ptr byval(%args) align 16 %p) noinline {
  %s = load %args, ptr %p, align 16
  store %args zeroinitializer, ptr %p, align 16
  %r = call <8 x i16> @by_value(%args %s)
  ret <8 x i16> %r
}

@input = global %args { i8 127, <8 x i16> <i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767>, { <16 x i8>, i32 } { <16 x i8> <i8 -121, i8 -106, i8 -91, i8 -76, i8 -61, i8 -46, i8 -31, i8 -16, i8 -17, i8 -51, i8 -85, i8 -119, i8 103, i8 69, i8 35, i8 -127>, i32 -1 } }, align 16

define i1 @same_v8i16(<8 x i16> %a, <8 x i16> %b) noinline {
  %a0 = extractelement <8 x i16> %a, i32 0
  %b0 = extractelement <8 x i16> %b, i32 0
  %all0 = icmp eq i16 %a0, %b0
  %a1 = extractelement <8 x i16> %a, i32 1
  %b1 = extractelement <8 x i16> %b, i32 1
  %e1 = icmp eq i16 %a1, %b1
  %all1 = and i1 %all0, %e1
  %a2 = extractelement <8 x i16> %a, i32 2
  %b2 = extractelement <8 x i16> %b, i32 2
  %e2 = icmp eq i16 %a2, %b2
  %all2 = and i1 %all1, %e2
  %a3 = extractelement <8 x i16> %a, i32 3
  %b3 = extractelement <8 x i16> %b, i32 3
  %e3 = icmp eq i16 %a3, %b3
  %all3 = and i1 %all2, %e3
  %a4 = extractelement <8 x i16> %a, i32 4
  %b4 = extractelement <8 x i16> %b, i32 4
  %e4 = icmp eq i16 %a4, %b4
  %all4 = and i1 %all3, %e4
  %a5 = extractelement <8 x i16> %a, i32 5
  %b5 = extractelement <8 x i16> %b, i32 5
  %e5 = icmp eq i16 %a5, %b5
  %all5 = and i1 %all4, %e5
  %a6 = extractelement <8 x i16> %a, i32 6
  %b6 = extractelement <8 x i16> %b, i32 6
  %e6 = icmp eq i16 %a6, %b6
  %all6 = and i1 %all5, %e6
  %a7 = extractelement <8 x i16> %a, i32 7
  %b7 = extractelement <8 x i16> %b, i32 7
  %e7 = icmp eq i16 %a7, %b7
  %all7 = and i1 %all6, %e7
  ret i1 %all7
}

define i32 @main() {
check1:
  %r1 = call <8 x i16> @by_value(%args { i8 -128, <8 x i16> <i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1, i16 1>, { <16 x i8>, i32 } { <16 x i8> <i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1, i8 -1>, i32 -1 } })
  %ok1 = call i1 @same_v8i16(<8 x i16> %r1, <8 x i16> <i16 0, i16 0, i16 0, i16 0, i16 -128, i16 0, i16 0, i16 0>)
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call <8 x i16> @by_value(%args { i8 127, <8 x i16> <i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767, i16 32767>, { <16 x i8>, i32 } { <16 x i8> <i8 -121, i8 -106, i8 -91, i8 -76, i8 -61, i8 -46, i8 -31, i8 -16, i8 -17, i8 -51, i8 -85, i8 -119, i8 103, i8 69, i8 35, i8 -127>, i32 -1 } })
  %ok2 = call i1 @same_v8i16(<8 x i16> %r2, <8 x i16> <i16 5766, i16 13476, i16 21186, i16 28896, i16 127, i16 2474, i16 -15002, i16 290>)
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call <8 x i16> @by_copy(ptr byval(%args) align 16 @input)
  %ok3 = call i1 @same_v8i16(<8 x i16> %r3, <8 x i16> <i16 5766, i16 13476, i16 21186, i16 28896, i16 127, i16 2474, i16 -15002, i16 290>)
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call <8 x i16> @by_copy(ptr byval(%args) align 16 @input)
  %ok4 = call i1 @same_v8i16(<8 x i16> %r4, <8 x i16> <i16 5766, i16 13476, i16 21186, i16 28896, i16 127, i16 2474, i16 -15002, i16 290>)
  br i1 %ok4, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ]
  ret i32 %code
}
