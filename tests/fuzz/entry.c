/* Compiled once for each target, with FUZZ_TARGET as its name. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_target(FUZZ_TARGET, data, size);
    return 0;
}
