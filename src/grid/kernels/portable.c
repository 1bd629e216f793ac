#define KERNEL_PORTABLE
#include "grid/kernels/all.h"

const kernel kernel_portable = KERNEL_FUNCTIONS;
