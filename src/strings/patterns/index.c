#include "strings/patterns/index.h"

#include "search/sort.h"
#include "strings/patterns/pattern.h"

enum { FEW_PATTERNS = 16 };

static int by_symbols(const void *a, const void *b, void *unused) {
    (void)unused;
    const constant_run *first = a, *second = b;
    for (uint32_t i = 0; i < first->length && i < second->length; i++)
        if (first->terms[i].value != second->terms[i].value)
            return first->terms[i].value < second->terms[i].value ? -1 : 1;
    return (first->length > second->length) - (first->length < second->length);
}

/* Counts the runs of constants, and lists them unless `runs` is NULL. */
static size_t list_runs(const pattern *patterns, size_t count, constant_run *runs) {
    size_t listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        const term *left = patterns[i].left;
        for (uint32_t at = 0, first = 0; at <= patterns[i].left_terms; at++) {
            if (at < patterns[i].left_terms && left[at].kind == CONSTANT) continue;
            if (at > first && runs) runs[listed] = (constant_run){left + first, at - first, i};
            listed += at > first;
            first = at + 1;
        }
    }
    return listed;
}

static void choose_rarest(const constant_run *all, size_t count, constant_run *chosen,
                          size_t *sharers) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && by_symbols(&all[first], &all[end], NULL) == 0) end++;
        for (const constant_run *run = all + first; run < all + end; run++) {
            size_t *fewest = &sharers[run->pattern];
            if (*fewest && (*fewest < end - first ||
                            (*fewest == end - first && chosen[run->pattern].length >= run->length)))
                continue;
            *fewest = end - first;
            chosen[run->pattern] = *run;
        }
    }
}

bool pattern_index_build(run *run, pattern_index *index, const pattern *patterns, size_t count) {
    if (count <= FEW_PATTERNS && !run->options.stress) return true;
    const size_t total = list_runs(patterns, count, NULL);
    constant_run *all = memory_alloc(run, total, sizeof *all);
    size_t *sharers = memory_zeroed(run, count, sizeof *sharers);
    *index = (pattern_index){memory_alloc(run, count, sizeof *all), count};
    if (all && sharers && index->runs) {
        /* A pattern with no constants keeps the empty run, which every string has. */
        for (uint32_t i = 0; i < count; i++) index->runs[i] = (constant_run){.pattern = i};
        if (sort_items(run, all, list_runs(patterns, count, all), sizeof *all, by_symbols, NULL)) {
            choose_rarest(all, total, index->runs, sharers);
            sort_items(run, index->runs, count, sizeof *all, by_symbols, NULL);
        }
    }
    memory_free(run, all);
    memory_free(run, sharers);
    return run_ok(run);
}

/* Among runs that agree before `depth` and go on past it: the first whose next is at least that. */
static size_t first_from(const constant_run *runs, size_t low, size_t high, size_t depth,
                         uint64_t symbol) {
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (runs[middle].terms[depth].value < symbol)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool pattern_index_find(run *run, const pattern_index *index, const uint32_t *symbols,
                        size_t length, list *found, list *spare) {
    const constant_run *runs = index->runs;
    size_t first = 0;
    for (found->count = 0; first < index->count && runs[first].length == 0; first++)
        if (!list_push(run, found, runs[first].pattern)) return false;
    for (size_t start = 0; start < length; start++) {
        size_t low = first, high = index->count;
        for (size_t depth = 0; low < high && start + depth < length; depth++) {
            low = first_from(runs, low, high, depth, symbols[start + depth]);
            high = first_from(runs, low, high, depth, symbols[start + depth] + UINT64_C(1));
            for (; low < high && runs[low].length == depth + 1; low++)
                if (!list_push(run, found, runs[low].pattern)) return false;
        }
        /* A long string may hold the same runs again and again. */
        if ((found->count > 2 * index->count || start + 1 == length) && found->count > 1) {
            if (!sort_list(run, found, spare, UINT32_MAX)) return false;
            size_t kept = 1;
            for (size_t i = 1; i < found->count; i++)
                if (found->items[i] != found->items[kept - 1])
                    found->items[kept++] = found->items[i];
            found->count = kept;
        }
    }
    return true;
}
