; Extract and insert chains over two sources, a longer source, an overwritten lane and a partial result that is also used elsewhere.
; RUN: bash %S/Inputs/run-case.sh %s %t

define <4 x i32> @weave(<4 x i32> %a, <4 x i32> %b) noinline {
  %e0 = extractelement <4 x i32> %b, i32 3
  %v0 = insertelement <4 x i32> poison, i32 %e0, i32 0
  %e1 = extractelement <4 x i32> %a, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %e1, i32 1
  %e2 = extractelement <4 x i32> %b, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %e2, i32 2
  %e3 = extractelement <4 x i32> %a, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %e3, i32 3
  ret <4 x i32> %v3
}

define <4 x i32> @patch(<4 x i32> %a, <6 x i32> %w) noinline {
  %e = extractelement <6 x i32> %w, i32 5
  %f = extractelement <6 x i32> %w, i32 2
  %v0 = insertelement <4 x i32> %a, i32 %e, i32 1
  %v1 = insertelement <4 x i32> %v0, i32 %e, i32 3
  %v2 = insertelement <4 x i32> %v1, i32 %f, i32 1
  %r = add <4 x i32> %v2, %v0
  ret <4 x i32> %r
}

define i1 @same_v4i32(<4 x i32> %a, <4 x i32> %b) noinline {
  %a0 = extractelement <4 x i32> %a, i32 0
  %b0 = extractelement <4 x i32> %b, i32 0
  %all0 = icmp eq i32 %a0, %b0
  %a1 = extractelement <4 x i32> %a, i32 1
  %b1 = extractelement <4 x i32> %b, i32 1
  %e1 = icmp eq i32 %a1, %b1
  %all1 = and i1 %all0, %e1
  %a2 = extractelement <4 x i32> %a, i32 2
  %b2 = extractelement <4 x i32> %b, i32 2
  %e2 = icmp eq i32 %a2, %b2
  %all2 = and i1 %all1, %e2
  %a3 = extractelement <4 x i32> %a, i32 3
  %b3 = extractelement <4 x i32> %b, i32 3
  %e3 = icmp eq i32 %a3, %b3
  %all3 = and i1 %all2, %e3
  ret i1 %all3
}

define i32 @main() {
check1:
  %r1 = call <4 x i32> @weave(<4 x i32> <i32 1, i32 -2, i32 -2147483648, i32 4>, <4 x i32> <i32 -1, i32 20, i32 30, i32 2147483647>)
  %ok1 = call i1 @same_v4i32(<4 x i32> %r1, <4 x i32> <i32 2147483647, i32 1, i32 20, i32 -2147483648>)
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call <4 x i32> @patch(<4 x i32> <i32 1, i32 -2, i32 -2147483648, i32 4>, <6 x i32> <i32 -1, i32 20, i32 30, i32 2147483647, i32 55, i32 -66>)
  %ok2 = call i1 @same_v4i32(<4 x i32> %r2, <4 x i32> <i32 2, i32 -36, i32 0, i32 -62>)
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call <4 x i32> @weave(<4 x i32> <i32 -1, i32 20, i32 30, i32 2147483647>, <4 x i32> <i32 1, i32 -2, i32 -2147483648, i32 4>)
  %ok3 = call i1 @same_v4i32(<4 x i32> %r3, <4 x i32> <i32 4, i32 -1, i32 -2, i32 30>)
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call <4 x i32> @patch(<4 x i32> <i32 -1, i32 20, i32 30, i32 2147483647>, <6 x i32> <i32 1, i32 -2, i32 -2147483648, i32 4, i32 55, i32 -66>)
  %ok4 = call i1 @same_v4i32(<4 x i32> %r4, <4 x i32> <i32 -2, i32 2147483582, i32 60, i32 2147483581>)
  br i1 %ok4, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ]
  ret i32 %code
}
