/* The successors of a word in a ladder. A key is the word's number; starts that are not listed
 * are numbered after the list. */
#include "strings/ladder/ladder.h"

#include "search/sort.h"
#include "strings/ladder/words.h"
#include "strings/moves.h"

#include <stdlib.h>

enum { MOST_PENDING = 64 };

typedef struct ladder {
    graph graph;
    const string_space *space;
    text ends;
    const char **unlisted; /* the starts that are not listed, sorted */
    size_t unlisted_count;
    /* The steps between those and listed words, in both directions and sorted: one number over
     * another. A step to a start is harmless, since it is never on a shortest path. */
    list unlisted_steps;
} ladder;

static bool put_unlisted_steps(const ladder *ladder, uint64_t word, successors *out) {
    const list *steps = &ladder->unlisted_steps;
    for (size_t i = sorted_place(steps, word << 32); i < steps->count; i++) {
        if (steps->items[i] >> 32 != word) break;
        if (!successors_add(out, &(uint64_t){(uint32_t)steps->items[i]}, 1, 0)) return false;
    }
    return true;
}

/* Sets a bit, and tells whether it was clear. */
static inline bool first_time(uint64_t *bits, size_t bit) {
    uint64_t before = bits[bit / 64];
    bits[bit / 64] = before | (uint64_t)1 << bit % 64;
    return !(before >> bit % 64 & 1);
}

/* The memo has a bit for each word and then one for each bucket, so that a worker gives neither
 * twice. A short search would spend longer clearing it than it saves. */
static bool start_memo(const string_space *space, successors *out) {
    memo *memo = out->memo;
    size_t words = (space->count + space->words->bucket_entries / 2) / 64 + 1;
    if (!memo || memo->bits || memo->given < words / 8) return true;
    memo->bits = memory_zeroed(out->run, words, sizeof *memo->bits);
    return memo->bits;
}

/* Buckets that are due to be read. Finding many before reading any overlaps their cache misses. */
typedef struct pending {
    uint32_t buckets[MOST_PENDING];
    size_t count;
} pending;

static bool put_buckets(const string_space *space, pending *pending, successors *out) {
    const uint32_t *entries = space->words->buckets;
    uint64_t *given = out->memo ? out->memo->bits : NULL;
    size_t due = 0;
    for (size_t i = 0; i < pending->count; i++) {
        uint32_t bucket = pending->buckets[due] = pending->buckets[i];
        __builtin_prefetch(entries + bucket);
        /* Every bucket has two entries at least. */
        due += !given || first_time(given, space->count + bucket / 2);
    }
    pending->count = 0;
    for (size_t i = 0; i < due; i++) {
        if (!successors_reserve(out, space->alphabet.count, space->alphabet.count)) return false;
        size_t count = out->count;
        for (uint32_t at = pending->buckets[i], entry = 0; !(entry & LAST_IN_BUCKET); at++) {
            entry = entries[at];
            uint32_t word = entry & ~LAST_IN_BUCKET;
            out->keys.items[count] = word;
            count += !given || first_time(given, word);
        }
        if (out->memo) out->memo->given += count - out->count;
        out->keys.count = out->count = count;
    }
    return start_memo(space, out);
}

/* Gives the word itself too, which does no harm. */
static bool put_neighbours(const string_space *space, uint32_t word, pending *pending,
                           successors *out) {
    const word_index *index = space->words;
    for (size_t i = index->starts[word], end = index->starts[word + 1] - 1; i < end; i++) {
        pending->buckets[pending->count] = index->links[i];
        pending->count += index->links[i] != 0;
        if (pending->count == MOST_PENDING && !put_buckets(space, pending, out)) return false;
    }
    return true;
}

static void prefetch_links(const string_space *space, const slice *states) {
    for (size_t i = 0; i < states->count; i++) {
        uint32_t word = (uint32_t)states->keys[i];
        if (word < space->count)
            __builtin_prefetch(space->words->links + space->words->starts[word]);
    }
}

static bool expand(const graph *graph, direction way, slice *states, successors *out) {
    const ladder *ladder = (const struct ladder *)graph;
    const string_space *space = ladder->space;
    pending pending = {0};
    prefetch_links(space, states);
    for (; states->count && !successors_full(out); states->count--) {
        uint32_t word = (uint32_t)*states->keys++;
        bool listed = word < space->count;
        if (listed && !put_neighbours(space, word, &pending, out)) return false;
        if ((!listed || way == BACKWARD) && !put_unlisted_steps(ladder, word, out)) return false;
    }
    return put_buckets(space, &pending, out);
}

static const char *word_of(const graph *graph, const uint64_t *key) {
    const ladder *ladder = (const struct ladder *)graph;
    size_t listed = ladder->space->count;
    uint32_t number = (uint32_t)*key;
    return number < listed ? word_text(ladder->space->words, number)
                           : ladder->unlisted[number - listed];
}

static bool spell(const graph *graph, run *run, const uint64_t *key, text *out) {
    return text_append_string(run, out, word_of(graph, key));
}

static bool name_move(const graph *graph, run *run, const uint64_t *from, const uint64_t *to,
                      text *out) {
    return move_of_words(run, word_of(graph, from), word_of(graph, to), out);
}

static void free_graph(graph *graph, run *run) {
    ladder *ladder = (struct ladder *)graph;
    memory_free(run, ladder->ends.bytes);
    memory_free(run, ladder->unlisted);
    memory_free(run, ladder->unlisted_steps.items);
    memory_free(run, graph->ends[FORWARD].items);
    memory_free(run, graph->ends[BACKWARD].items);
    memory_free(run, graph);
}

static int by_string(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* For an end that is not listed. */
static bool check_case(run *run, const word_index *index, const char *role, const char *end) {
    return !words_differ_by_case(run, index, end) ||
           run_fail(run, BREADTH_INVALID,
                    "the %s \"%s\" is in the word list only in another case; spell it as it is "
                    "listed, or give {BREADTH_WORDS_IGNORE_CASE}",
                    role, string_excerpt(end).text);
}

/* A start need not be listed, but if it has no neighbour it is probably mistyped. */
static void check_start(run *run, const word_index *index, const char *start, size_t neighbours) {
    if (check_case(run, index, "start", start) && neighbours == 0)
        run_warn(run, "the start \"%s\" is not in the word list, nor one step from a word in it",
                 string_excerpt(start).text);
}

static bool link_unlisted(run *run, ladder *ladder) {
    list near = {0};
    for (size_t i = 0; i < ladder->unlisted_count && run_ok(run); i++) {
        uint64_t start = ladder->space->count + i;
        near.count = 0;
        if (!list_push(run, &ladder->graph.ends[FORWARD], start) ||
            !words_near(run, ladder->space, ladder->unlisted[i], &near))
            break;
        check_start(run, ladder->space->words, ladder->unlisted[i], near.count);
        for (size_t j = 0; j < near.count; j++) {
            const uint64_t steps[] = {start << 32 | near.items[j], near.items[j] << 32 | start};
            if (!list_append(run, &ladder->unlisted_steps, steps, 2)) break;
        }
        run_poll(run);
    }
    if (run_ok(run)) sort_list(run, &ladder->unlisted_steps, &near, UINT64_MAX);
    memory_free(run, near.items);
    return run_ok(run);
}

/* Moves `*string` past the starts. */
static bool add_starts(run *run, ladder *ladder, const char **string, size_t count) {
    const char **unlisted = ladder->unlisted = memory_alloc(run, count, sizeof *unlisted);
    if (!unlisted) return false;
    size_t found = 0;
    for (size_t i = 0; i < count; i++, *string += strlen(*string) + 1) {
        uint32_t word = words_find(ladder->space->words, *string);
        if (word == NO_WORD)
            unlisted[found++] = *string;
        else if (!list_push(run, &ladder->graph.ends[FORWARD], word))
            return false;
    }
    qsort(unlisted, found, sizeof *unlisted, by_string);
    for (size_t i = 0; i < found; i++)
        if (i == 0 || strcmp(unlisted[i], unlisted[ladder->unlisted_count - 1]) != 0)
            unlisted[ladder->unlisted_count++] = unlisted[i];

    return link_unlisted(run, ladder);
}

static bool add_goal(run *run, ladder *ladder, const char *goal) {
    const string_space *space = ladder->space;
    list *goals = &ladder->graph.ends[BACKWARD];
    uint32_t word = words_find(space->words, goal);
    if (word != NO_WORD) return list_push(run, goals, word);
    const char **start =
        bsearch(&goal, ladder->unlisted, ladder->unlisted_count, sizeof *start, by_string);
    if (start) return list_push(run, goals, space->count + (size_t)(start - ladder->unlisted));
    if (check_case(run, space->words, "goal", goal))
        run_warn(run, "the goal \"%s\" is not in the word list", string_excerpt(goal).text);
    return run_ok(run);
}

static bool add_ends(run *run, ladder *ladder, const breadth_space_query *query) {
    if (!query_normal_ends(run, &ladder->space->base, query, &ladder->ends)) return false;
    const char *string = ladder->ends.bytes;
    if (!add_starts(run, ladder, &string, query->start_count)) return false;
    for (size_t i = 0; i < query->goal_count; i++, string += strlen(string) + 1)
        if (!add_goal(run, ladder, string)) return false;
    return true;
}

graph *ladder_graph(run *run, const breadth_space *base, const breadth_space_query *query) {
    const string_space *space = strings_of(base);
    ladder *made = memory_alloc(run, 1, sizeof *made);
    if (!made) return NULL;
    *made = (ladder){.graph = {.key_bits = bit_width(space->count + query->start_count),
                               .expand = expand,
                               .spell = spell,
                               .name_move = name_move,
                               .free = free_graph},
                     .space = space};
    if (add_ends(run, made, query)) return &made->graph;
    free_graph(&made->graph, run);
    return NULL;
}
