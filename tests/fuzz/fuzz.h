/* The fuzz targets, which libFuzzer and the replay of the corpus share. A fault aborts. */
#ifndef BREADTH_TESTS_FUZZ_H
#define BREADTH_TESTS_FUZZ_H

#include <breadth/io.h>
#include <stdio.h>
#include <stdlib.h>

/* Each folder corpus/NAME has a target fuzz_NAME, defined in any file of targets/. It is true if
 * the input was accepted. The build lists the folders, so a new target needs no other change. */
#define TARGET(name) bool fuzz_##name(const uint8_t *data, size_t size);
#include "fuzz_targets.inc"
#undef TARGET

/* A file in memory, for the caller to close. */
typedef struct stored_file {
    int descriptor;
    char path[32];
} stored_file;

stored_file store(const uint8_t *data, size_t size);

/* One call of a reader, which must give something sound or else name the file in its refusal. */
typedef struct trial {
    const char *path;
    breadth_read_options how;
    breadth_options options;
    breadth_error error;
} trial;

/* Stores the input and has `read` try it: plainly, and for some inputs again as UTF-16. */
bool try_reader(bool (*read)(trial *t), const char *format, const uint8_t *data, size_t size);

/* Checks what a reader returned. True if it loaded something. */
bool accepted(const trial *t, breadth_status status, const void *loaded);

void require_text(const char *text);

static inline void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "failed: %s\n", what);
    abort();
}

#endif
