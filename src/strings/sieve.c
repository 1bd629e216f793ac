#include "strings/sieve.h"

#include "strings/sort.h"

bool sieve_add_shorts(run *run, sieve *sieve, const list *from, size_t begin, size_t end) {
    return begin == end || list_append(run, &sieve->items, from->items + begin, end - begin);
}

bool sieve_add_longs(run *run, sieve *sieve, const list *from, size_t begin, size_t end) {
    for (size_t at = begin; at < end; at += record_words(from->items + at)) {
        size_t place = sieve->items.count;
        if (!memory_reserve(run, &sieve->records, &sieve->record_capacity, place + 1,
                            sizeof *sieve->records) ||
            !list_push(run, &sieve->items, from->items[at] >> 32 << 32 | place))
            return false;
        sieve->records[place] = from->items + at;
    }
    return true;
}

bool sieve_sift_shorts(run *run, sieve *sieve, uint64_t key_mask) {
    if (!sort_list(run, &sieve->items, &sieve->spare, key_mask << SHORT_HINT_BITS)) return false;
    if (sieve->items.count == 0) return true;
    uint64_t *items = sieve->items.items, best = items[0];
    size_t last = 0;
    for (size_t i = 1; i < sieve->items.count; i++) {
        bool repeat = (items[i] ^ best) >> SHORT_HINT_BITS == 0;
        uint64_t rival = repeat ? best : 0;
        best = rival > items[i] ? rival : items[i];
        last += !repeat;
        items[last] = best;
    }
    sieve->items.count = last + 1;
    return true;
}

bool sieve_sift_longs(run *run, sieve *sieve) {
    size_t count = sieve->items.count, last = 0;
    /* Enough of the digest to bring nearly all repeats together. */
    unsigned sorted_bits = count < 8192 ? 16 : 24;
    if (!sort_list(run, &sieve->items, &sieve->spare, ~low_bits(64 - sorted_bits))) return false;
    if (count == 0) return true;
    uint64_t *items = sieve->items.items;
    for (size_t i = 1; i < count; i++) {
        const uint64_t *kept = sieve_record(sieve, last), *record = sieve_record(sieve, i);
        if ((items[i] ^ items[last]) >> 32 || key_compare(kept + 1, record + 1) != 0)
            items[++last] = items[i];
        else if (record_hint(record) > record_hint(kept))
            items[last] = items[i];
    }
    sieve->items.count = last + 1;
    return true;
}

void sieve_free(run *run, sieve *sieve) {
    memory_free(run, sieve->items.items);
    memory_free(run, sieve->spare.items);
    memory_free(run, sieve->records);
}
