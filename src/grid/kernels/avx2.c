#define KERNEL_USES_AVX2
#include "grid/kernels/advance.h"
#include "grid/kernels/survey.h"

const kernel kernel_avx2 = {advance, survey, ripple, tally, count};
