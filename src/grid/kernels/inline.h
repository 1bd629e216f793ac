#ifndef BREADTH_GRID_KERNELS_INLINE_H
#define BREADTH_GRID_KERNELS_INLINE_H

/* A kernel stays in registers only if all of it is inlined. Under a sanitizer that would take
 * minutes to compile, to no purpose. */
#ifdef BREADTH_SANITIZED
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif

#endif
