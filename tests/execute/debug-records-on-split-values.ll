; Debug records on a vector and on an i128 value, one of which already describes only a fragment of its variable.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i128 @total(<4 x i32> %v, i128 %w) noinline !dbg !3 {
  %n = sub <4 x i32> zeroinitializer, %v, !dbg !9
    #dbg_value(<4 x i32> %n, !7, !DIExpression(DW_OP_LLVM_fragment, 128, 128), !9)
  %b = bitcast <4 x i32> %n to i128, !dbg !9
  %r = add i128 %b, %w, !dbg !9
    #dbg_value(i128 %r, !8, !DIExpression(), !9)
  ret i128 %r, !dbg !9
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "total.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "total", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DIBasicType(name: "u256", size: 256, encoding: DW_ATE_unsigned)
!6 = !DIBasicType(name: "u128", size: 128, encoding: DW_ATE_unsigned)
!7 = !DILocalVariable(name: "pair", scope: !3, file: !1, line: 2, type: !5)
!8 = !DILocalVariable(name: "sum", scope: !3, file: !1, line: 3, type: !6)
!9 = !DILocation(line: 2, scope: !3)

define i32 @main() {
check1:
  %r1 = call i128 @total(<4 x i32> <i32 1, i32 1, i32 1, i32 1>, i128 1)
  %ok1 = icmp eq i128 %r1, 0
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i128 @total(<4 x i32> <i32 1, i32 1, i32 0, i32 0>, i128 1)
  %ok2 = icmp eq i128 %r2, 18446744073709551616
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i128 @total(<4 x i32> <i32 1, i32 -2, i32 -2147483648, i32 4>, i128 -168628817385265060785362320713840224633)
  %ok3 = icmp eq i128 %r3, -168628817662563629585287502278359148922
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i128 @total(<4 x i32> <i32 0, i32 0, i32 0, i32 -2147483648>, i128 -170141183460469231731687303715884105728)
  %ok4 = icmp eq i128 %r4, 0
  br i1 %ok4, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ]
  ret i32 %code
}
