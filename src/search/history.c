#include "search/history.h"

bool history_widen(run *run, history *history, size_t parts) {
    if (parts <= history->part_count) return true;
    history_part *wider = memory_resize(run, history->parts, parts, sizeof *wider);
    if (!wider) return false;
    memset(wider + history->part_count, 0, (parts - history->part_count) * sizeof *wider);
    history->parts = wider;
    history->part_count = parts;
    return true;
}

bool history_end_level(run *run, history *history) {
    for (size_t i = 0; i < history->part_count; i++) {
        history_part *part = &history->parts[i];
        if (part->count == 0) continue;
        if (!memory_reserve(run, &history->ranges, &history->range_capacity,
                            history->range_count + 1, sizeof *history->ranges))
            return false;
        history->ranges[history->range_count++] =
            (history_range){i, part->closed, part->keys.count, part->count};
        part->closed = part->keys.count;
        part->count = 0;
    }
    return list_push(run, &history->ends, history->range_count);
}

void history_free(run *run, history *history) {
    for (size_t i = 0; i < history->part_count; i++) memory_free(run, history->parts[i].keys.items);
    memory_free(run, history->parts);
    memory_free(run, history->ranges);
    memory_free(run, history->ends.items);
}

level_cursor history_level(run *run, const history *history, size_t level, list *block) {
    level_cursor cursor = {.history = history,
                           .run = run,
                           .block = block,
                           .next_range = level ? history->ends.items[level - 1] : 0};
    for (size_t i = cursor.next_range; i < history->ends.items[level]; i++)
        cursor.count += history->ranges[i].count;
    return cursor;
}

const uint64_t *level_next(level_cursor *cursor) {
    if (cursor->count == 0) return NULL;
    const history *history = cursor->history;
    if (cursor->at == cursor->end) {
        const history_range *range = &history->ranges[cursor->next_range++];
        cursor->at = history->parts[range->part].keys.items + range->begin;
        cursor->end = cursor->at + (range->end - range->begin);
    }
    const uint64_t *key = cursor->at;
    cursor->at += key_words(history->key_bits, key);
    cursor->count--;
    return key;
}
