; A set-membership table held in an i27 constant with its top bit set and read by logical and arithmetic shifts.
; RUN: bash %S/Inputs/run-case.sh %s %t

define i32 @table_lshr(i32 %k) noinline {
entry:
  %in = icmp ult i32 %k, 27
  br i1 %in, label %look, label %miss
look:
  %s = trunc i32 %k to i27
  %v = lshr i27 -33546234, %s
  %r = zext i27 %v to i32
  ret i32 %r
miss:
  ret i32 -1
}

define i32 @table_ashr(i32 %k) noinline {
entry:
  %in = icmp ult i32 %k, 27
  br i1 %in, label %look, label %miss
look:
  %s = trunc i32 %k to i27
  %v = ashr i27 -33546234, %s
  %r = zext i27 %v to i32
  ret i32 %r
miss:
  ret i32 -1
}

define i32 @main() {
check1:
  %r1 = call i32 @table_lshr(i32 0)
  %ok1 = icmp eq i32 %r1, 100671494
  br i1 %ok1, label %check2, label %fail
check2:
  %r2 = call i32 @table_ashr(i32 0)
  %ok2 = icmp eq i32 %r2, 100671494
  br i1 %ok2, label %check3, label %fail
check3:
  %r3 = call i32 @table_lshr(i32 1)
  %ok3 = icmp eq i32 %r3, 50335747
  br i1 %ok3, label %check4, label %fail
check4:
  %r4 = call i32 @table_ashr(i32 1)
  %ok4 = icmp eq i32 %r4, 117444611
  br i1 %ok4, label %check5, label %fail
check5:
  %r5 = call i32 @table_lshr(i32 13)
  %ok5 = icmp eq i32 %r5, 12289
  br i1 %ok5, label %check6, label %fail
check6:
  %r6 = call i32 @table_ashr(i32 13)
  %ok6 = icmp eq i32 %r6, 134213633
  br i1 %ok6, label %check7, label %fail
check7:
  %r7 = call i32 @table_lshr(i32 25)
  %ok7 = icmp eq i32 %r7, 3
  br i1 %ok7, label %check8, label %fail
check8:
  %r8 = call i32 @table_ashr(i32 25)
  %ok8 = icmp eq i32 %r8, 134217727
  br i1 %ok8, label %check9, label %fail
check9:
  %r9 = call i32 @table_lshr(i32 26)
  %ok9 = icmp eq i32 %r9, 1
  br i1 %ok9, label %check10, label %fail
check10:
  %r10 = call i32 @table_ashr(i32 26)
  %ok10 = icmp eq i32 %r10, 134217727
  br i1 %ok10, label %check11, label %fail
check11:
  %r11 = call i32 @table_lshr(i32 27)
  %ok11 = icmp eq i32 %r11, -1
  br i1 %ok11, label %check12, label %fail
check12:
  %r12 = call i32 @table_ashr(i32 27)
  %ok12 = icmp eq i32 %r12, -1
  br i1 %ok12, label %check13, label %fail
check13:
  %r13 = call i32 @table_lshr(i32 -1)
  %ok13 = icmp eq i32 %r13, -1
  br i1 %ok13, label %check14, label %fail
check14:
  %r14 = call i32 @table_ashr(i32 -1)
  %ok14 = icmp eq i32 %r14, -1
  br i1 %ok14, label %pass, label %fail
pass:
  ret i32 0
fail:
  %code = phi i32 [ 1, %check1 ], [ 2, %check2 ], [ 3, %check3 ], [ 4, %check4 ], [ 5, %check5 ], [ 6, %check6 ], [ 7, %check7 ], [ 8, %check8 ], [ 9, %check9 ], [ 10, %check10 ], [ 11, %check11 ], [ 12, %check12 ], [ 13, %check13 ], [ 14, %check14 ]
  ret i32 %code
}
