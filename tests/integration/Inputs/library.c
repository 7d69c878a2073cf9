typedef int Lanes __attribute__((vector_size(32)));

__attribute__((noinline)) unsigned __int128 scale(unsigned __int128 a, unsigned __int128 b) {
  return a * b / (b + 1);
}

/* The optimizer turns this loop into vector code. */
__attribute__((noinline)) int total(const int *numbers, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += numbers[i];
  return sum;
}

__attribute__((noinline)) void square(Lanes *lanes) { *lanes *= *lanes; }
