/* Keys in a spilled file, in blocks that are written and read whole. */
#ifndef BREADTH_SEARCH_STORE_SPILL_BLOCKS_H
#define BREADTH_SEARCH_STORE_SPILL_BLOCKS_H

#include "search/key.h"
#include "search/store/spill/spill.h"

/* Whole keys back to back, and then whatever their writer adds. */
typedef struct key_block {
    extent extent;
    uint64_t key_words;
    uint32_t count, bucket;
} key_block;

typedef struct block_list {
    key_block *items;
    size_t count, capacity;
} block_list;

/* Takes blocks that are all in one file. Returns false to stop. */
typedef bool block_visitor(void *context, const spill_file *file, const key_block *blocks,
                           size_t count);

/* How many words make a block worth a call to the system, if so many threads each hold a few. */
size_t block_words_for(run *run, unsigned threads);

/* Writes the words, and adds the block to the list with its extent filled in. */
bool block_write(run *run, spill_file *file, const uint64_t *words, size_t count, key_block block,
                 block_list *to);
/* Writes any number of keys as they lie, in blocks of about `block_words`. */
bool blocks_write_keys(run *run, spill_file *file, size_t key_bits, const uint64_t *keys,
                       size_t words, size_t block_words, block_list *to);
/* Replaces the list's items by the block, and its count by the words of the keys. */
bool block_read(run *run, const spill_file *file, const key_block *block, list *to);
/* Moves all of one list to the end of another. */
bool blocks_move(run *run, block_list *from, block_list *to);

#endif
