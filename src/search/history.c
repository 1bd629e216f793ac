#include "search/history.h"

bool history_widen(run *run, history *history, size_t parts) {
    return memory_extend(run, &history->parts, &history->part_count, parts, sizeof *history->parts);
}

static bool end_part(run *run, history *history, size_t index) {
    history_part *part = &history->parts[index];
    if (history->file) return blocks_move(run, &part->blocks, &history->blocks);
    if (part->count == 0) return true;
    if (!memory_reserve(run, &history->ranges, &history->range_capacity, history->range_count + 1,
                        sizeof *history->ranges))
        return false;
    history->ranges[history->range_count++] =
        (history_range){index, part->closed, part->keys.count, part->count};
    part->closed = part->keys.count;
    part->count = 0;
    return true;
}

bool history_end_level(run *run, history *history) {
    for (size_t i = 0; i < history->part_count; i++)
        if (!end_part(run, history, i)) return false;
    return list_push(run, &history->ends,
                     history->file ? history->blocks.count : history->range_count);
}

void history_truncate(history *history, size_t levels) {
    assert(!history->file && levels <= history_levels(history));
    history->ends.count = levels;
    while (history->range_count > history_level_start(history, levels)) {
        const history_range *range = &history->ranges[--history->range_count];
        history->parts[range->part].closed = range->begin;
    }
    for (size_t i = 0; i < history->part_count; i++) {
        history->parts[i].keys.count = history->parts[i].closed;
        history->parts[i].count = 0;
    }
}

static bool copy_level(run *run, const history *from, size_t level, history *to) {
    const size_t block_words = block_words_for(run, 1);
    for (size_t i = history_level_start(from, level); i < from->ends.items[level]; i++) {
        const history_range *range = &from->ranges[i];
        if (!blocks_write_keys(run, to->file, from->key_bits,
                               from->parts[range->part].keys.items + range->begin,
                               range->end - range->begin, block_words, &to->blocks) ||
            !run_poll(run))
            return false;
    }
    return history_end_level(run, to);
}

bool history_spill(run *run, history *history, spill *spill) {
    struct history spilled = {.key_bits = history->key_bits, .file = spill_file_new(run, spill)};
    bool ok = spilled.file;
    for (size_t level = 0; ok && level < history_levels(history); level++)
        ok = copy_level(run, history, level, &spilled);
    history_free(run, ok ? history : &spilled);
    if (ok) *history = spilled;
    return ok;
}

bool history_write(run *run, history *history, size_t part, const list *keys, size_t count) {
    const key_block block = {.key_words = keys->count, .count = (uint32_t)count};
    return block_write(run, history->file, keys->items, keys->count, block,
                       &history->parts[part].blocks);
}

void history_free(run *run, history *history) {
    for (size_t i = 0; i < history->part_count; i++) {
        memory_free(run, history->parts[i].keys.items);
        memory_free(run, history->parts[i].blocks.items);
    }
    memory_free(run, history->parts);
    memory_free(run, history->ranges);
    memory_free(run, history->ends.items);
    memory_free(run, history->blocks.items);
    spill_file_free(run, history->file);
}

level_cursor history_level(run *run, const history *history, size_t level, list *block) {
    level_cursor cursor = {.history = history,
                           .run = run,
                           .block = block,
                           .next = history_level_start(history, level)};
    for (size_t i = cursor.next; i < history->ends.items[level]; i++)
        cursor.count += history->file ? history->blocks.items[i].count : history->ranges[i].count;
    return cursor;
}

static bool refill(level_cursor *cursor) {
    const history *history = cursor->history;
    if (!history->file) {
        const history_range *range = &history->ranges[cursor->next++];
        cursor->at = history->parts[range->part].keys.items + range->begin;
        cursor->end = cursor->at + (range->end - range->begin);
        return true;
    }
    const key_block *block = &history->blocks.items[cursor->next++];
    if (block->count < cursor->count) spill_prefetch(history->file, block[1].extent);
    if (!block_read(cursor->run, history->file, block, cursor->block)) return false;
    cursor->at = cursor->block->items;
    cursor->end = cursor->at + cursor->block->count;
    return true;
}

const uint64_t *level_next(level_cursor *cursor) {
    if (cursor->count && cursor->at == cursor->end && !refill(cursor)) cursor->count = 0;
    if (cursor->count == 0) return NULL;
    const uint64_t *key = cursor->at;
    cursor->at += key_words(cursor->history->key_bits, key);
    cursor->count--;
    return key;
}
