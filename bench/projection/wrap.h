/* Declares the two names that the linker's --wrap gives a function. They are reserved in C, so they
 * are given as labels. */
#ifndef BREADTH_BENCH_PROJECTION_WRAP_H
#define BREADTH_BENCH_PROJECTION_WRAP_H

#define WRAP(name)                                                                                 \
    __typeof__(name) real_##name __asm__("__real_" #name), wrap_##name __asm__("__wrap_" #name)

#endif
