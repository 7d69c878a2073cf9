/* Portable x86 intrinsics from libsimde-dev: 64- to 512-bit vectors, shuffles, masks, saturation.
 */
#define SIMDE_NO_NATIVE
#include <simde/x86/avx512.h>
#include <stdio.h>
#include <string.h>

static unsigned char input[2][64];

static void report(const char *what, const void *value, size_t size) {
  printf("%s ", what);
  for (size_t i = 0; i < size; i++)
    printf("%02x", ((const unsigned char *)value)[i]);
  putchar('\n');
}

#define OPERATIONS(X)                                                                              \
  X(m64, mm_adds_pi16(a, b))                                                                       \
  X(m64, mm_packs_pu16(a, b)) X(m64, mm_madd_pi16(a, b)) X(m128i, mm_shuffle_epi8(a, b)) X(        \
      m128i, mm_sad_epu8(a, b)) X(m128i, mm_mulhi_epi16(a, b)) X(m128i, mm_alignr_epi8(a, b, 5))   \
      X(m128i, mm_minpos_epu16(a)) X(m128i, mm_cvtepi8_epi32(a))                                   \
          X(m256i, mm256_maddubs_epi16(a, b)) X(m256i, mm256_packus_epi32(a, b)) X(                \
              m256i, mm256_unpackhi_epi8(a, b)) X(m256i, mm256_hadd_epi16(a, b))                   \
              X(m256i, mm256_avg_epu8(a, b)) X(m256i, mm256_mul_epu32(a, b)) X(m256i,              \
                                                                               mm256_abs_epi8(a))  \
                  X(m256i, mm256_blendv_epi8(a, b, a)) X(m256i, mm256_permutevar8x32_epi32(a, b))  \
                      X(m256i, mm256_movemask_epi8(a)) X(m256i, mm256_cmpgt_epi64(a, b))           \
                          X(m256i,                                                                 \
                            mm256_sqrt_ps(simde_mm256_cvtepi32_ps(simde_mm256_srli_epi32(a, 3))))  \
                              X(m512i, mm512_subs_epi8(a, b)) X(m512i, mm512_max_epu16(a, b))      \
                                  X(m512i, mm512_mullo_epi64(a, b))                                \
                                      X(m512i, mm512_cmpeq_epi8_mask(a, b))                        \
                                          X(m512i, mm512_cvtsepi16_epi8(a))                        \
                                              X(m512i, mm512_mask_add_epi32(a, 0x5a3c, a, b))      \
                                                  X(m512i, mm512_permutexvar_epi32(a, b))

#define RUN(type, call)                                                                            \
  {                                                                                                \
    simde__##type a, b;                                                                            \
    memcpy(&a, input[0], sizeof a);                                                                \
    memcpy(&b, input[1], sizeof b);                                                                \
    __auto_type result = simde_##call;                                                             \
    report(#call, &result, sizeof result);                                                         \
  }

int main(void) {
  unsigned state = 1;
  for (int round = 0; round < 50; round++) {
    for (int i = 0; i < 128; i++) {
      state = state * 1664525u + 1013904223u;
      input[i / 64][i % 64] = (unsigned char)(round % 2 ? state >> 24 : (state >> 30) * 0x7f + 1);
    }
    OPERATIONS(RUN)
  }
  return 0;
}
