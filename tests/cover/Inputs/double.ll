define i32 @f(i32 %x) {
  %a = mul i32 %x, 4
  %b = mul i32 %a, 8
  ret i32 %b
}
