/* Which instruction set the vector code uses. A part that has such code compiles it once for each,
 * with the flags that breadth_kernel_sources() in cmake/Settings.cmake gives. */
#ifndef BREADTH_CORE_CPU_H
#define BREADTH_CORE_CPU_H

#include "core/run.h"

/* The one that the run's options ask for, or else the CPU's best. Fails if the CPU lacks it. */
bool cpu_choose_kernel(run *run, breadth_kernel *chosen);

/* The address of NAME_portable, NAME_avx2 or NAME_avx512. */
#ifdef BREADTH_X86_KERNELS
#define KERNEL_FOR(name, chosen)                                                                   \
    ((chosen) == BREADTH_KERNEL_AVX512 ? &name##_avx512                                            \
     : (chosen) == BREADTH_KERNEL_AVX2 ? &name##_avx2                                              \
                                       : &name##_portable)
#else
#define KERNEL_FOR(name, chosen) ((void)(chosen), &name##_portable)
#endif

/* A kernel stays in registers only if all of it is inlined. Under a sanitizer, or with no
 * optimiser, that would take minutes to compile, to no purpose. */
#if defined BREADTH_SANITIZED || !defined __OPTIMIZE__
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif

#endif
