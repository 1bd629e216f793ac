/* The AVX-512 kernel's source without its instruction set, so that every CPU tests it. */
#define KERNEL_NAME kernel_wide
#define VECTOR_BYTES 64
#include "grid/kernels/visit.h"
