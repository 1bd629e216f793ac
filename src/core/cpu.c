#include "core/cpu.h"

#include <stdlib.h>

static const char *const NAMES[] = {"auto", "portable", "avx2", "avx512"};

const char *breadth_kernel_name(breadth_kernel kernel) {
    return (unsigned)kernel <= BREADTH_KERNEL_AVX512 ? NAMES[kernel] : "unknown";
}

/* Asks for every feature that the kernel's compiler flags allow. */
static bool can_run(breadth_kernel which) {
#ifdef BREADTH_X86_KERNELS
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (which == BREADTH_KERNEL_AVX2) return avx2;
    if (which == BREADTH_KERNEL_AVX512)
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#endif
    return which == BREADTH_KERNEL_PORTABLE;
}

static bool read_environment(run *run, breadth_kernel *which) {
    const char *name = getenv("BREADTH_KERNEL");
    if (!name || !*name) return true;
    for (*which = BREADTH_KERNEL_AUTO; *which <= BREADTH_KERNEL_AVX512; ++*which)
        if (strcmp(name, NAMES[*which]) == 0) return true;
    return run_fail(run, BREADTH_INVALID,
                    "BREADTH_KERNEL is '%s', but must be portable, avx2 or avx512", name);
}

bool cpu_choose_kernel(run *run, breadth_kernel *chosen) {
    *chosen = run->options.kernel;
    if (*chosen == BREADTH_KERNEL_AUTO && !read_environment(run, chosen)) return false;
    if (*chosen == BREADTH_KERNEL_AUTO)
        for (*chosen = BREADTH_KERNEL_AVX512; !can_run(*chosen);) --*chosen;
    return can_run(*chosen) ||
           run_fail(run, BREADTH_INVALID, "this CPU or build lacks the %s kernel (BREADTH_KERNEL)",
                    breadth_kernel_name(*chosen));
}

breadth_status breadth_kernel_choose(breadth_kernel wanted, breadth_kernel *chosen,
                                     breadth_error *error) {
    run run;
    run_begin(&run, NULL, error);
    run.options.kernel = wanted;
    if (!cpu_choose_kernel(&run, chosen)) *chosen = BREADTH_KERNEL_AUTO;
    return run_status(&run);
}
