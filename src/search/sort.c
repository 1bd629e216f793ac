#include "search/sort.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, FEW = 24, COMPARISONS_A_POLL = 1 << 14 };

static void insertion_sort(uint64_t *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t item = items[i];
        size_t at = i;
        for (; at && items[at - 1] > item; at--) items[at] = items[at - 1];
        items[at] = item;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, unsigned shift) {
    size_t places[DIGITS] = {0};
    for (size_t i = 0; i < count; i++) places[from[i] >> shift & (DIGITS - 1)]++;
    for (size_t digit = 0, total = 0; digit < DIGITS; digit++) {
        size_t here = places[digit];
        places[digit] = total;
        total += here;
    }
    for (size_t i = 0; i < count; i++) to[places[from[i] >> shift & (DIGITS - 1)]++] = from[i];
}

bool sort_list(run *run, list *items, list *spare, uint64_t mask) {
    size_t count = items->count;
    if (count <= FEW) {
        insertion_sort(items->items, count);
        return true;
    }
    spare->count = 0;
    if (!list_reserve(run, spare, count)) return false;
    spare->count = count;
    /* Bits that all items share, such as a common prefix or suffix, need no pass. */
    uint64_t varying = 0;
    for (size_t i = 0; i < count; i++) varying |= items->items[i] ^ items->items[0];
    for (varying &= mask; varying;) {
        unsigned shift = (unsigned)__builtin_ctzll(varying);
        sort_by_digit(items->items, spare->items, count, shift);
        list sorted = *spare;
        *spare = *items;
        *items = sorted;
        varying &= ~((uint64_t)(DIGITS - 1) << shift);
    }
    return true;
}

typedef struct sorting {
    run *run;
    size_t size;
    comparison *compare;
    void *context;
    char *spare; /* for half of the items */
    uint64_t comparisons;
} sorting;

static bool merge_sort(sorting *sorting, char *items, size_t count) { // NOLINT(misc-no-recursion)
    if (count < 2) return true;
    const size_t size = sorting->size, half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    if (!merge_sort(sorting, items, half) || !merge_sort(sorting, right, count - half))
        return false;
    char *left = memcpy(sorting->spare, items, half * size);
    bool going = true;
    for (; going && items < right && right < end; items += size) {
        char **least = sorting->compare(right, left, sorting->context) < 0 ? &right : &left;
        memcpy(items, *least, size);
        *least += size;
        going = run_poll_every(sorting->run, sorting->comparisons++, COMPARISONS_A_POLL);
    }
    memcpy(items, left, (size_t)(right - items));
    return going;
}

bool sort_items(run *run, void *items, size_t count, size_t size, comparison *compare,
                void *context) {
    if (count < 2) return run_ok(run);
    sorting sorting = {run, size, compare, context, memory_alloc(run, count / 2, size), 0};
    if (sorting.spare) merge_sort(&sorting, items, count);
    memory_free(run, sorting.spare);
    return run_ok(run);
}

size_t sorted_place(const list *sorted, uint64_t item) {
    size_t low = 0, high = sorted->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (sorted->items[middle] < item)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
