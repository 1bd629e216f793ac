#define KERNEL generator_kernel_avx512
#define VECTOR_BYTES 64
#include "grid/generate/kernels/all.h"
