; A vector, an odd width and a wide integer, none of which the scalar32 target allows.
target datalayout = "e-p:32:32"

define i64 @accumulate(i64 noundef %total, <2 x i24> noundef %samples) {
  %halves = lshr <2 x i24> %samples, splat (i24 1)
  %mean = call i24 @llvm.vector.reduce.add(<2 x i24> %halves)
  %wide = zext i24 %mean to i64
  %sum = add i64 %total, %wide
  ret i64 %sum
}
