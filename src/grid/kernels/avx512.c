#define KERNEL_AVX512
#include "grid/kernels/all.h"

const kernel kernel_avx512 = KERNEL_FUNCTIONS;
