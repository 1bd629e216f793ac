#include "grid/kernels/advance.h"
#include "grid/kernels/survey.h"

const kernel kernel_portable = {advance, survey, ripple, tally, count};
