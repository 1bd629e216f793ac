/* A file of a checkpoint: bytes and numbers, cut into blocks that each end in a checksum. No byte
 * is given to a reader before its block has been checked.
 *
 * The first error is kept, and later calls do nothing, so callers need look only now and then.
 * Nothing here allocates or touches a run, since a search is also saved after its run has failed.
 */
#ifndef BREADTH_SEARCH_CHECKPOINT_STREAM_H
#define BREADTH_SEARCH_CHECKPOINT_STREAM_H

#include "search/store/spill/checksum.h"
#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BLOCK_BYTES = 1 << 16, STREAM_DAMAGED = EBADMSG };

typedef struct file_name {
    char text[48];
} file_name;

typedef struct stream {
    int folder, file;
    file_name name;
    int error;         /* as errno */
    uint64_t checksum; /* of the file so far, starting from its seed */
    uint64_t offset;   /* of the next block in the file */
    size_t at, end;    /* the next byte of the block, and the end of those that a reader has */
    uint8_t block[BLOCK_BYTES];
} stream;

/* Fails if the open folder has a file of that name. */
void stream_create(stream *out, int folder, file_name name, uint64_t seed);
void stream_write(stream *out, const void *bytes, size_t count);
void stream_write_number(stream *out, uint64_t number);
/* Syncs and closes the file. Returns the error. */
int stream_finish(stream *out);

/* Reads the first block. A reader holds no descriptor, so there may be one for each of thousands
 * of ranks, and needs no closing. After an error it gives zeros. */
void stream_open(stream *in, int folder, file_name name, uint64_t seed);
void stream_read(stream *in, void *bytes, size_t count);
uint64_t stream_read_number(stream *in);
void stream_expect_end(stream *in);

/* Marks the file as damaged unless the condition holds. True if there has been no error. */
static inline bool stream_expect(stream *in, bool holds) {
    if (!holds && !in->error) in->error = STREAM_DAMAGED;
    return !in->error;
}

#endif
