#include "grid/kernels/costs/all.h"

const cost_kernel cost_kernel_portable = COST_KERNEL;
