#define KERNEL_NAME kernel_avx512
#define VECTOR_BYTES 64
#include "grid/kernels/visit.h"
