#define KERNEL_PORTABLE
#include "grid/kernels/flat/all.h"

const flood_kernel flat_kernel_portable = FLOOD_KERNEL;
const tree_kernel tree_kernel_portable = TREE_KERNEL;
