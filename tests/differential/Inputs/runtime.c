/* Calls a test module's `run` and writes what it stored to standard output.
   Built without a C library for the emulated machines. */

#include <stddef.h>

enum { PAGE = 1 << 16, FILL = 0xA5, CAPACITY = 1 << 25 };

extern const int output_size;
/* `edge` is the first byte of a page that faults, so that reading too far is seen. */
void run(unsigned char *output, unsigned char *edge);

static _Alignas(PAGE) unsigned char output[CAPACITY];
static _Alignas(PAGE) unsigned char pages[2 * PAGE];

#if __STDC_HOSTED__
#include <sys/syscall.h>
#include <unistd.h>
#else
enum { SYS_exit = 1, SYS_write = 4, SYS_mprotect = 125 };

static long syscall(long number, long a, long b, long c) {
  register long r0 __asm__("r0") = number, r3 __asm__("r3") = a;
  register long r4 __asm__("r4") = b, r5 __asm__("r5") = c;
  __asm__ volatile("sc\n\tbns+ 1f\n\tneg 3, 3\n1:"
                   : "+r"(r0), "+r"(r3), "+r"(r4), "+r"(r5)
                   :
                   : "r6", "r7", "r8", "r9", "r10", "r11", "r12", "cr0", "ctr", "memory");
  return r3;
}

void *memset(void *to, int byte, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((char *)to)[i] = (char)byte;
  return to;
}

void *memmove(void *to, const void *from, size_t size) {
  for (size_t n = 0; n < size; n++) {
    size_t i = to < from ? n : size - 1 - n;
    ((char *)to)[i] = ((const char *)from)[i];
  }
  return to;
}

void *memcpy(void *to, const void *from, size_t size) { return memmove(to, from, size); }
#endif

int main(void) {
  if (output_size > CAPACITY || syscall(SYS_mprotect, (long)(pages + PAGE), PAGE, 0))
    return 1;
  __builtin_memset(output, FILL, output_size);
  run(output, pages + PAGE);
  for (long done = 0, written; done < output_size; done += written) {
    written = syscall(SYS_write, 1, (long)(output + done), output_size - done);
    if (written <= 0)
      return 1;
  }
  return 0;
}

#if !__STDC_HOSTED__
void _start(void) { syscall(SYS_exit, main(), 0, 0); }
#endif
