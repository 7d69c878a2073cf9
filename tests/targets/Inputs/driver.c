/* Runs the functions of a generated module on records from standard input, and echoes each record
 * with what the function left in it. harness.py describes the records. */
#include <fenv.h>
#include <stdint.h>
#include <stdio.h>

extern void (*const cases[])(unsigned char *);

int main(void) {
  static const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  static const int exceptions[] = {FE_INVALID, FE_OVERFLOW, FE_UNDERFLOW, FE_INEXACT};
  static struct {
    _Alignas(256) unsigned char slots[6 * 256];
    uint32_t function, mode, raised;
  } record;
  while (fread(&record, sizeof record, 1, stdin)) {
    fesetround(modes[record.mode]);
    feclearexcept(FE_ALL_EXCEPT);
    cases[record.function](record.slots);
    for (unsigned i = 0; i < 4; i++)
      record.raised |= fetestexcept(exceptions[i]) ? 1U << i : 0;
    if (!fwrite(&record, sizeof record, 1, stdout))
      return 1;
  }
  return 0;
}
