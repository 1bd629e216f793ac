#define KERNEL_AVX2
#include "grid/kernels/costs/all.h"

const cost_kernel cost_kernel_avx2 = COST_KERNEL;
