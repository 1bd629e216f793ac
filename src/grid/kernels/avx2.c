#define KERNEL_AVX2
#include "grid/kernels/all.h"

const kernel kernel_avx2 = KERNEL_FUNCTIONS;
