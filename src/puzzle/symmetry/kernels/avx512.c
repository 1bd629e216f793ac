#define CHOOSE_CANONICAL choose_canonical_avx512
#include "puzzle/symmetry/kernels/choose.h"
