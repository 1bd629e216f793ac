/* The fuzz targets, which libFuzzer and the replay of the corpus share. A fault aborts. */
#ifndef BREADTH_TESTS_FUZZ_H
#define BREADTH_TESTS_FUZZ_H

#include <breadth/io.h>
#include <stdio.h>
#include <stdlib.h>

/* `name` is that of a folder in the corpus. True if the input was accepted. */
bool fuzz_target(const char *name, const uint8_t *data, size_t size);

bool fuzz_reader(const char *name, const uint8_t *data, size_t size);
bool fuzz_engines(const uint8_t *data, size_t size);
bool fuzz_arguments(const uint8_t *data, size_t size);
bool fuzz_file_list(const uint8_t *data, size_t size);
bool fuzz_resume(const uint8_t *data, size_t size);
bool fuzz_spec(const uint8_t *data, size_t size);

/* A file in memory, for the caller to close. */
typedef struct stored_file {
    int descriptor;
    char path[32];
} stored_file;

stored_file store(const uint8_t *data, size_t size);

static inline void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "failed: %s\n", what);
    abort();
}

#endif
