/* Sorts a handful of candidates, all short or all long, and of each state's repeats keeps the one
 * with the greatest hint. A few repeats of long states may get through. */
#ifndef BREADTH_STRINGS_SIEVE_H
#define BREADTH_STRINGS_SIEVE_H

#include "strings/key.h"

typedef struct sieve {
    /* Short candidates themselves. For long ones, part of the digest over a place in `records`. */
    list items;
    list spare;
    const uint64_t **records;
    size_t record_capacity;
} sieve;

static inline void sieve_clear(sieve *sieve) { sieve->items.count = 0; }

/* Each adds the words of `from` between `begin` and `end`. Records are not copied. */
bool sieve_add_shorts(run *run, sieve *sieve, const list *from, size_t begin, size_t end);
bool sieve_add_longs(run *run, sieve *sieve, const list *from, size_t begin, size_t end);

/* `key_mask` has the bits that tell the keys apart. */
bool sieve_sift_shorts(run *run, sieve *sieve, uint64_t key_mask);
bool sieve_sift_longs(run *run, sieve *sieve);

static inline const uint64_t *sieve_record(const sieve *sieve, size_t index) {
    return sieve->records[(uint32_t)sieve->items.items[index]];
}

void sieve_free(run *run, sieve *sieve);

#endif
