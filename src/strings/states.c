#include "strings/states.h"

static slice view(const state_list *states, size_t short_begin, size_t short_end, size_t long_begin,
                  size_t long_end) {
    slice slice = {.short_count = short_end - short_begin, .long_count = long_end - long_begin};
    if (slice.short_count) slice.shorts = states->shorts.items + short_begin;
    if (slice.long_count) slice.longs = states->longs + long_begin;
    return slice;
}

slice states_slice(const state_list *states, size_t begin, size_t end) {
    size_t shorts = states->shorts.count;
    size_t short_begin = begin < shorts ? begin : shorts, short_end = end < shorts ? end : shorts;
    return view(states, short_begin, short_end, begin - short_begin, end - short_end);
}

bool states_append(run *run, state_list *states, slice more) {
    for (size_t i = 0; i < more.long_count; i++)
        if (!states_push_long(run, states, more.longs[i])) return false;
    return list_append(run, &states->shorts, more.shorts, more.short_count);
}

void states_free(run *run, state_list *states) {
    memory_free(run, states->shorts.items);
    memory_free(run, states->longs);
}

bool history_end_level(run *run, history *history) {
    const uint64_t ends[] = {history->states.shorts.count, history->states.long_count};
    return list_append(run, &history->ends, ends, 2);
}

slice history_level(const history *history, size_t level) {
    const uint64_t *ends = history->ends.items + 2 * level;
    return view(&history->states, level ? ends[-2] : 0, ends[0], level ? ends[-1] : 0, ends[1]);
}

void history_free(run *run, history *history) {
    states_free(run, &history->states);
    memory_free(run, history->ends.items);
}
