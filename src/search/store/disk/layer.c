#include "search/store/disk/layer.h"

/* As in a record, a hint that does not fit becomes 0. */
static size_t hint_bytes(unsigned hint_bits) {
    return hint_bits > 8 ? sizeof(uint32_t) : hint_bits > 0;
}

bool layer_flush(const layer *layer, layer_writer *writer, size_t bucket, unsigned hint_bits) {
    successors *states = &writer->waiting;
    list *keys = &states->keys;
    const size_t count = states->count, size = hint_bytes(hint_bits),
                 words = words_for(8 * count * size);
    if (count == 0) return true;
    if (!list_reserve(states->run, keys, words)) return false;
    if (words) keys->items[keys->count + words - 1] = 0;
    uint8_t *restrict hints = (uint8_t *)(keys->items + keys->count);
    if (size == 1)
        for (size_t i = 0; i < count; i++)
            hints[i] = states->hints[i] > UINT8_MAX ? 0 : (uint8_t)states->hints[i];
    else
        memcpy(hints, states->hints, count * size);
    const key_block block = {
        .key_words = keys->count, .count = (uint32_t)count, .bucket = (uint32_t)bucket};
    successors_clear(states);
    return block_write(states->run, layer->file, keys->items, block.key_words + words, block,
                       &writer->blocks);
}

/* A counting sort, in which each bucket is counted two places late and filled one place late. */
bool layer_close(run *run, layer *layer, size_t buckets) {
    block_list *blocks = &layer->blocks;
    size_t *starts = layer->starts = memory_zeroed(run, buckets + 2, sizeof *starts);
    key_block *sorted = starts ? memory_alloc(run, blocks->count, sizeof *sorted) : NULL;
    if (!sorted) return false;
    for (size_t i = 0; i < blocks->count; i++) {
        starts[blocks->items[i].bucket + 2]++;
        layer->states += blocks->items[i].count;
    }
    for (size_t bucket = 2; bucket < buckets + 2; bucket++) starts[bucket] += starts[bucket - 1];
    for (size_t i = 0; i < blocks->count; i++)
        sorted[starts[blocks->items[i].bucket + 1]++] = blocks->items[i];
    memory_free(run, blocks->items);
    *blocks = (block_list){sorted, blocks->count, blocks->count};
    return true;
}

bool layer_read(const layer *layer, size_t block, unsigned hint_bits, successors *states) {
    const key_block *wanted = &layer->blocks.items[block];
    const size_t count = wanted->count, size = hint_bytes(hint_bits);
    successors_clear(states);
    if (!successors_reserve(states, count, 0) ||
        !block_read(states->run, layer->file, wanted, &states->keys))
        return false;
    const uint8_t *restrict hints = (const uint8_t *)(states->keys.items + states->keys.count);
    if (size == 0)
        memset(states->hints, 0, count * sizeof *states->hints);
    else if (size == 1)
        for (size_t i = 0; i < count; i++) states->hints[i] = hints[i];
    else
        memcpy(states->hints, hints, count * size);
    states->count = count;
    return true;
}

uint64_t layer_bucket_words(const layer *layer, size_t bucket) {
    uint64_t words = 0;
    for (size_t i = layer->starts[bucket]; i < layer->starts[bucket + 1]; i++)
        words += layer->blocks.items[i].key_words;
    return words;
}

void layer_free(run *run, layer *layer) {
    spill_file_free(run, layer->file);
    memory_free(run, layer->blocks.items);
    memory_free(run, layer->starts);
    *layer = (struct layer){0};
}
