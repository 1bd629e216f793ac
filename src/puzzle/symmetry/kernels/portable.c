#define CHOOSE_CANONICAL choose_canonical_portable
#include "puzzle/symmetry/kernels/choose.h"
