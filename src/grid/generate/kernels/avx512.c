#define KERNEL generator_kernel_avx512
/* Multiplying in full vectors slows some CPUs for milliseconds, and so the search that follows. */
#define VECTOR_BYTES 32
#include "grid/generate/kernels/all.h"
