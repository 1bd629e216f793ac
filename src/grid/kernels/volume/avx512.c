#define KERNEL_AVX512
#include "grid/kernels/volume/all.h"

const flood_kernel volume_kernel_avx512 = FLOOD_KERNEL;
