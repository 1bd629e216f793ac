#define KERNEL generator_kernel_portable
#define VECTOR_BYTES 8
#include "grid/generate/kernels/all.h"
