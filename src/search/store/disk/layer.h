/* A level on disk, or several old ones together: a file of blocks, each of one bucket. A block has
 * keys, and then their hints. */
#ifndef BREADTH_SEARCH_STORE_DISK_LAYER_H
#define BREADTH_SEARCH_STORE_DISK_LAYER_H

#include "search/graph.h"
#include "search/store/spill/blocks.h"

/* Starts zeroed. */
typedef struct layer {
    spill_file *file;
    block_list blocks; /* in order of bucket, once it is closed */
    size_t *starts;    /* where each bucket's blocks begin, and the last one's end */
    uint64_t states;
} layer;

/* One worker's part of a layer that is being made. Starts zeroed but for `waiting.run`. */
typedef struct layer_writer {
    successors waiting;
    block_list blocks;
} layer_writer;

/* Writes the states that wait as one block, if there are any. */
bool layer_flush(const layer *layer, layer_writer *writer, size_t bucket, unsigned hint_bits);
/* Call once the writers' blocks have been moved to the layer. */
bool layer_close(run *run, layer *layer, size_t buckets);
/* Replaces the states by those of a block. */
bool layer_read(const layer *layer, size_t block, unsigned hint_bits, successors *states);
uint64_t layer_bucket_words(const layer *layer, size_t bucket);
/* Leaves it as it started. */
void layer_free(run *run, layer *layer);

#endif
