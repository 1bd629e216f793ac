#define KERNEL_AVX512
#include "grid/kernels/fields/directions.h"
#include "grid/kernels/fields/relax.h"

const group_kernel group_kernel_avx512 = GROUP_KERNEL;
const direction_kernel direction_kernel_avx512 = {point_nearer};
