#define KERNEL_AVX2
#include "grid/kernels/flat/all.h"

const flood_kernel flat_kernel_avx2 = FLOOD_KERNEL;
const tree_kernel tree_kernel_avx2 = TREE_KERNEL;
