/* What the two fuzzers share. */
#ifndef LATHE_FUZZ_HARNESS_H
#define LATHE_FUZZ_HARNESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whether a string holds a '/', with which an import could read any file of the machine. */
bool names_a_path(const uint8_t *data, size_t size);

/* Unless `holds`, prints `what` and aborts, so that libFuzzer saves the input. */
void require(bool holds, const char *what);

#endif
