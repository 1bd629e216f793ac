/* cmocka with the headers that it needs first, and seeded chance for property tests. */
#ifndef BREADTH_TESTS_TESTING_H
#define BREADTH_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <breadth/base.h>
#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct chance {
    uint64_t state;
} chance;

/* From 0 to bound - 1, for bounds below 2^32. */
static inline uint64_t chance_below(chance *chance, uint64_t bound) {
    chance->state = chance->state * 0xd1342543de82ef95U + 0x9e3779b97f4a7c15U;
    return (chance->state >> 32) * bound >> 32;
}

/* SOAK=N in the environment runs N times as many cases. */
static inline uint64_t soaked(uint64_t usual) {
    const char *soak = getenv("SOAK");
    return soak ? usual * strtoull(soak, NULL, 10) : usual;
}

/* The same for cases that take long. Sanitizers slow them further, and so run a third. */
static inline uint64_t slow_cases(uint64_t usual) {
#ifdef BREADTH_SANITIZED
    usual = (usual + 2) / 3;
#endif
    return soaked(usual);
}

/* Forces the parallel paths on small inputs. */
static inline breadth_options stressed(unsigned threads) {
    breadth_options options = breadth_options_defaults();
    options.threads = threads;
    options.stress = true;
    return options;
}

#endif
