#define KERNEL generator_kernel_avx2
#define VECTOR_BYTES 32
#include "grid/generate/kernels/all.h"
