#define KERNEL_PORTABLE
#include "grid/kernels/volume/all.h"

const flood_kernel volume_kernel_portable = FLOOD_KERNEL;
