; Add, per-lane shift, signed compare and select on two i64 lanes, needing both a vector and an integer rewrite on a 32-bit target.
; RUN: bash %S/Inputs/run-case.sh %s %t

define <2 x i64> @mix(<2 x i64> %a, <2 x i64> %b, <2 x i64> %k) noinline {
  %s = add <2 x i64> %a, %b
  %h = ashr <2 x i64> %s, %k
  %c = icmp slt <2 x i64> %a, %b
  %n = sub <2 x i64> zeroinitializer, %h
  %r = select <2 x i1> %c, <2 x i64> %h, <2 x i64> %n
  ret <2 x i64> %r
}

define i1 @same_v2i64(<2 x i64> %a, <2 x i64> %b) noinline {
  %a0 = extractelement <2 x i64> %a, i32 0
  %b0 = extractelement <2 x i64> %b, i32 0
  %all0 = icmp eq i64 %a0, %b0
  %a1 = extractelement <2 x i64> %a, i32 1
  %b1 = extractelement <2 x i64> %b, i32 1
  %e1 = icmp eq i64 %a1, %b1
  %all1 = and i1 %all0, %e1
  ret i1 %all1
}

define i32 @main() {
check1:
  %r1 = call <2 x i64> @mix(<2 x i64> <i64 4294967295, i64 -1>, <2 x i64> <i64 1, i64 1>, <2 x i64> <i64 0, i64 0>)
  %ok1 = call i1 @same_v2i64(<2 x i64> %r1, <2 x i64> <i64 -4294967296, i64 0>)
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call <2 x i64> @mix(<2 x i64> <i64 -9223372036854775808, i64 2147483648>, <2 x i64> <i64 0, i64 1>, <2 x i64> <i64 63, i64 31>)
  %ok2 = call i1 @same_v2i64(<2 x i64> %r2, <2 x i64> <i64 -1, i64 -1>)
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call <2 x i64> @mix(<2 x i64> <i64 -1089357896855742841, i64 -9141386507638288913>, <2 x i64> <i64 5, i64 -5>, <2 x i64> <i64 32, i64 33>)
  %ok3 = call i1 @same_v2i64(<2 x i64> %r3, <2 x i64> <i64 -253635901, i64 -1064197453>)
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call <2 x i64> @mix(<2 x i64> <i64 4294967296, i64 2147483648>, <2 x i64> <i64 6442450944, i64 4294967296>, <2 x i64> <i64 1, i64 0>)
  %ok4 = call i1 @same_v2i64(<2 x i64> %r4, <2 x i64> <i64 5368709120, i64 6442450944>)
  br i1 %ok4, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ]
  ret i32 %code
}
