#include "grid/kernel.h"

#include "core/cpu.h"

const kernel *kernel_for(run *run) {
    breadth_kernel chosen;
    return cpu_choose_kernel(run, &chosen) ? KERNEL_FOR(kernel, chosen) : NULL;
}
