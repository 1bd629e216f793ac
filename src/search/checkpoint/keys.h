/* A group of keys in a stream. They come in any order, and are stored in runs: keys of one word
 * sorted, as the gaps between them, and longer keys as they are. Keys that have been spilled stay
 * in their files. */
#ifndef BREADTH_SEARCH_CHECKPOINT_KEYS_H
#define BREADTH_SEARCH_CHECKPOINT_KEYS_H

#include "search/checkpoint/attachments.h"
#include "search/store/store.h"

typedef struct key_writer {
    run *run;
    size_t key_bits;
    stream *out;
    list waiting, spare; /* keys of one word, and room to sort them */
    size_t run_length;
    attachments attachments;
} key_writer;

/* Takes all the memory that writing will need. Starts zeroed but for the first three fields. */
bool key_writer_reserve(key_writer *writer);
void key_writer_free(key_writer *writer);

/* A key_visitor, whose context is the writer. False if the stream has an error. */
bool keys_write(void *context, const uint64_t *keys, size_t count, size_t words);
/* Likewise a block_visitor. */
bool keys_write_blocks(void *context, const spill_file *file, const key_block *blocks,
                       size_t count);
void keys_end_group(key_writer *writer);

/* Gives a group to the visitor, in batches made in `batch`. False if the stream has an error, or
 * the run has failed. */
bool keys_read_group(run *run, stream *in, size_t key_bits, list *batch, key_visitor *visit,
                     void *context);

#endif
