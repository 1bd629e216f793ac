#define KERNEL_NAME kernel_portable
#define VECTOR_BYTES 16
#include "grid/kernels/visit.h"
