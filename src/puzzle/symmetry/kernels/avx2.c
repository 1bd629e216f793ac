#define CHOOSE_CANONICAL choose_canonical_avx2
#include "puzzle/symmetry/kernels/choose.h"
