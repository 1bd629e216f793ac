#define KERNEL_AVX2
#include "grid/kernels/fields/directions.h"
#include "grid/kernels/fields/relax.h"

const group_kernel group_kernel_avx2 = GROUP_KERNEL;
const direction_kernel direction_kernel_avx2 = {point_nearer};
