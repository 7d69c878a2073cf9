/* What LLVM-C does not tell of an intrinsic's type. */
#ifndef LATHE_OVERLOADS_H
#define LATHE_OVERLOADS_H

#ifdef __cplusplus
extern "C" {
#endif

/* Fills `kinds` with 'i', 'f', 'v', 'p' or '*' for each type that the intrinsic is overloaded on,
 * and returns their count. Returns -1 if it derives other types from them, since LLVM then aborts
 * on a wrong guess. */
int overload_kinds(unsigned id, char *kinds, unsigned room);

#ifdef __cplusplus
}
#endif

#endif
