define i64 @f(i64 %x, i64 %y) {
  %a = and i64 %x, %y
  ret i64 %a
}
