/* A level fills two 32-byte registers, so wider ones would not help. This is the AVX2 source, for
 * which AVX-512 gives the compiler three-input logic and twice the registers. */
#define KERNEL_USES_AVX2
#include "grid/kernels/advance.h"
#include "grid/kernels/survey.h"

const kernel kernel_avx512 = {advance, survey, ripple, tally, count};
