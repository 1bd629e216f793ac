#define KERNEL_AVX512
#include "grid/kernels/costs/all.h"

const cost_kernel cost_kernel_avx512 = COST_KERNEL;
