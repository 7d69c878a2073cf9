define <2 x i24> @f(<2 x i24> %a) {
  %r = add <2 x i24> %a, %a
  ret <2 x i24> %r
}
