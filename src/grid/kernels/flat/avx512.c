#define KERNEL_AVX512
#include "grid/kernels/flat/all.h"

const flood_kernel flat_kernel_avx512 = FLOOD_KERNEL;
const tree_kernel tree_kernel_avx512 = TREE_KERNEL;
