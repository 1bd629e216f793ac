#define KERNEL_NAME kernel_avx2
#define VECTOR_BYTES 32
#include "grid/kernels/visit.h"
