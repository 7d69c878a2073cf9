#include <stdio.h>

typedef int Lanes __attribute__((vector_size(32)));

unsigned __int128 scale(unsigned __int128 a, unsigned __int128 b);
int total(const int *numbers, int count);
void square(Lanes *lanes);

int main(int count, char **words) {
  (void)words;
  Lanes lanes = {count, 2, 3, 4, 5, 6, 7, 8};
  square(&lanes);
  unsigned __int128 r = scale((unsigned __int128)count << 100, 999 + count);
  printf("%llx %llx %d\n", (unsigned long long)(r >> 64), (unsigned long long)r,
         total((const int *)&lanes, 7 + count));
  return 0;
}
