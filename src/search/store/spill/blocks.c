#include "search/store/spill/blocks.h"

enum {
    LEAST_BLOCK_WORDS = 1 << 8,
    MOST_BLOCK_WORDS = 1 << 14,
    STRESSED_BLOCK_WORDS = 12,
    BLOCKS_IN_MEMORY = 128
};

size_t block_words_for(run *run, unsigned threads) {
    if (run->options.stress) return STRESSED_BLOCK_WORDS;
    const uint64_t words = memory_room(run) / sizeof(uint64_t) / BLOCKS_IN_MEMORY / threads;
    return most_of(least_of(words, MOST_BLOCK_WORDS), LEAST_BLOCK_WORDS);
}

static bool make_room(run *run, block_list *blocks, size_t more) {
    return memory_reserve(run, &blocks->items, &blocks->capacity, blocks->count + more,
                          sizeof *blocks->items);
}

bool block_write(run *run, spill_file *file, const uint64_t *words, size_t count, key_block block,
                 block_list *to) {
    if (!make_room(run, to, 1) || !spill_write(run, file, words, count, &block.extent))
        return false;
    to->items[to->count++] = block;
    return true;
}

bool blocks_write_keys(run *run, spill_file *file, size_t key_bits, const uint64_t *keys,
                       size_t words, size_t block_words, block_list *to) {
    for (size_t at = 0; at < words;) {
        key_block block = {0};
        for (; block.key_words < least_of(block_words, words - at); block.count++)
            block.key_words += key_words(key_bits, keys + at + block.key_words);
        if (!block_write(run, file, keys + at, block.key_words, block, to)) return false;
        at += block.key_words;
    }
    return true;
}

bool block_read(run *run, const spill_file *file, const key_block *block, list *to) {
    to->count = 0;
    if (!list_reserve(run, to, block->extent.words) ||
        !spill_read(run, file, block->extent, to->items))
        return false;
    to->count = block->key_words;
    return true;
}

bool blocks_move(run *run, block_list *from, block_list *to) {
    if (!make_room(run, to, from->count)) return false;
    for (size_t i = 0; i < from->count; i++) to->items[to->count++] = from->items[i];
    from->count = 0;
    return true;
}
