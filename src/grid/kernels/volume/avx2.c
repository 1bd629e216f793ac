#define KERNEL_AVX2
#include "grid/kernels/volume/all.h"

const flood_kernel volume_kernel_avx2 = FLOOD_KERNEL;
