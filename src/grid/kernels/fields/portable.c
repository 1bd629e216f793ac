#define KERNEL_PORTABLE
#include "grid/kernels/fields/directions.h"
#include "grid/kernels/fields/relax.h"

const group_kernel group_kernel_portable = GROUP_KERNEL;
const direction_kernel direction_kernel_portable = {point_nearer};
