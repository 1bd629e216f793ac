/* Chooses among the kernels that this build has and this CPU can run. */
#include "grid/kernel.h"

#include <stdlib.h>

static const char *const NAMES[] = {"auto", "portable", "avx2", "avx512"};

const char *breadth_kernel_name(breadth_kernel kernel) {
    return (unsigned)kernel <= BREADTH_KERNEL_AVX512 ? NAMES[kernel] : "unknown";
}

static const kernel *runnable(breadth_kernel which) {
#ifdef BREADTH_X86_KERNELS
    if (which == BREADTH_KERNEL_AVX2 && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("bmi2"))
        return &kernel_avx2;
    if (which == BREADTH_KERNEL_AVX512 && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl"))
        return &kernel_avx512;
#endif
    return which == BREADTH_KERNEL_PORTABLE ? &kernel_portable : NULL;
}

static bool read_environment(run *run, breadth_kernel *which) {
    const char *name = getenv("BREADTH_KERNEL");
    if (!name || !*name) return true;
    for (*which = BREADTH_KERNEL_AUTO; *which <= BREADTH_KERNEL_AVX512; ++*which)
        if (strcmp(name, NAMES[*which]) == 0) return true;
    return run_fail(run, BREADTH_INVALID,
                    "BREADTH_KERNEL is '%s', but must be portable, avx2 or avx512", name);
}

static bool choose(run *run, breadth_kernel *which) {
    if (*which == BREADTH_KERNEL_AUTO && !read_environment(run, which)) return false;
    if (*which == BREADTH_KERNEL_AUTO)
        for (*which = BREADTH_KERNEL_AVX512; !runnable(*which);) --*which;
    return runnable(*which) ||
           run_fail(run, BREADTH_INVALID, "this CPU or build lacks the %s kernel (BREADTH_KERNEL)",
                    breadth_kernel_name(*which));
}

const kernel *kernel_for(run *run) {
    breadth_kernel which = run->options.kernel;
    return choose(run, &which) ? runnable(which) : NULL;
}

breadth_status breadth_kernel_choose(breadth_kernel wanted, breadth_kernel *chosen,
                                     breadth_error *error) {
    run run;
    run_begin(&run, NULL, error);
    *chosen = choose(&run, &wanted) ? wanted : BREADTH_KERNEL_AUTO;
    return run_status(&run);
}
