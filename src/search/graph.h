/* All that the search knows of one query: its ends as keys, and how to find a key's successors.
 * A space makes one for each query (space.h), as the first member of a struct of its own.
 *
 * While a state waits to be expanded it has a hint, which the graph gave it as a successor, and
 * may use to skip successors that are old or that other states will give. A state that is reached
 * in several ways gets the hint of any one of them, or 0, which skips nothing. The search prefers
 * greater hints, but the levels must come out the same whichever it takes. */
#ifndef BREADTH_SEARCH_GRAPH_H
#define BREADTH_SEARCH_GRAPH_H

#include "search/key.h"
#include "search/text.h"

/* The side that grows from the starts, and the side that grows from the goals. */
typedef enum direction { FORWARD, BACKWARD } direction;

static inline direction opposite(direction way) { return way == FORWARD ? BACKWARD : FORWARD; }

/* States to expand: seldom more than a few hundred. */
typedef struct slice {
    const uint64_t *keys;
    const uint32_t *hints; /* one a key */
    size_t count;
    size_t resume; /* starts at 0; for a graph that has expanded the first state in part */
} slice;

/* What a graph remembers of the successors that it has given to one worker on one side, so as not
 * to give them again. The search frees `bits`. */
typedef struct memo {
    uint64_t *bits;
    uint64_t given;
} memo;

/* Where one worker collects successors, in any order and with any repeats. To add many at once,
 * reserve room, write keys from keys.items[keys.count] and hints from hints[count], and raise both
 * counts. A graph with no hint bits need not write hints. */
typedef struct successors {
    run *run;
    unsigned member; /* of the team: for team_poll() inside a slow state */
    list keys;
    uint32_t *hints;
    size_t count, hint_capacity;
    size_t room; /* the words after which expansion should pause; it may overshoot */
    memo *memo;  /* NULL to be given every successor */
    /* Asks for each successor as it is, not as its class, and for hints that lose no shortest path.
     */
    bool unreduced;
    bool pruned; /* max_length or a bound has hidden a successor */
} successors;

/* Makes room for `count` more keys, of `words` words in all. */
static inline bool successors_reserve(successors *out, size_t count, size_t words) {
    return list_reserve(out->run, &out->keys, words) &&
           memory_reserve(out->run, &out->hints, &out->hint_capacity, out->count + count,
                          sizeof *out->hints);
}

/* Adds the key that has been written into reserved room. */
static inline void successors_commit(successors *out, size_t words, uint32_t hint) {
    out->keys.count += words;
    out->hints[out->count++] = hint;
}

static inline bool successors_add(successors *out, const uint64_t *key, size_t words,
                                  uint32_t hint) {
    if (!successors_reserve(out, 1, words)) return false;
    memcpy(out->keys.items + out->keys.count, key, words * sizeof *key);
    successors_commit(out, words, hint);
    return true;
}

static inline bool successors_full(const successors *out) { return out->keys.count >= out->room; }
static inline void successors_clear(successors *out) { out->keys.count = out->count = 0; }

static inline void successors_free(successors *out) {
    memory_free(out->run, out->keys.items);
    memory_free(out->run, out->hints);
}

typedef struct graph graph;

/* Any worker may call these, several at once. Those that return false have failed the run. */
struct graph {
    size_t key_bits;    /* or KEY_VARIABLE */
    unsigned hint_bits; /* 0 to 32: every hint fits in so many */
    bool forward_only;  /* it cannot expand BACKWARD */
    bool symmetric;     /* every step can be undone in one, so old levels may be forgotten */
    bool graded;        /* from a side's ends, all paths to a state are equally long: likewise */

    /* expand() gives unreduced successors in the order of their moves, and keys have a fixed width.
     * The path is then the first in that order, however it was found. Symmetry and bounds need it.
     */
    bool in_order;

    /* Takes states from the front of the slice until it is empty or `out` is full. It may also
     * pause inside a slow state, so that the caller can notice a stop. */
    bool (*expand)(const graph *graph, direction way, slice *states, successors *out);
    /* Optional, where states differ much: roughly the words of all of a state's successors. */
    uint64_t (*cost)(const graph *graph, direction way, const uint64_t *key);
    /* Symmetry, which is optional. If find_symmetry() finds any that keeps every state's distance
     * from the starts (exploring) or to the goals, it sets the two functions after it, and expand()
     * then gives only the canonical key of each class. The ends stay as they are. */
    bool (*find_symmetry)(graph *graph, run *run);
    void (*canonize)(const graph *graph, uint64_t *key);
    /* The states that these canonical keys are known to stand for. */
    uint64_t (*weigh)(const graph *graph, direction way, const uint64_t *keys, size_t count);
    double symmetries;        /* that it found */
    uint64_t symmetries_used; /* of those */

    /* A lower bound, which is optional: no fewer steps lead from this state to a goal. expand() may
     * then leave out any successor whose steps to the other end must exceed `reach`, which the
     * search sets between levels. */
    uint64_t (*bound)(const graph *graph, const uint64_t *key);
    uint64_t reach;
    /* Optional: the search has grown enough to repay a bound from tables of so many entries. Only
     * the calling thread calls it. */
    bool (*sharpen)(graph *graph, run *run, uint64_t entries);
    bool sharper_forwards; /* by so much that the goals' side is not worth growing */
    unsigned stride; /* the length of each path exceeds its start's bound by a multiple of this */
    unsigned degree; /* roughly a state's successors */

    /* What the levels depend on besides the query. The low half identifies the symmetry in use, and
     * the high half is one more than the steps of the longest path sought. Either is 0 for none. */
    uint64_t reduction;

    /* Optional: recognises goals, in place of ends[BACKWARD]. The search then only goes forward. */
    bool (*is_goal)(const graph *graph, run *run, const uint64_t *key, bool *goal);
    /* Appends the state as callers see it: see `state_bytes` in space.h. */
    bool (*spell)(const graph *graph, run *run, const uint64_t *key, text *out);
    /* Optional, and only with `in_order` and no more successors than `degree`: appends a state's
     * key, unless the starts certainly cannot reach it. */
    bool (*read)(const graph *graph, run *run, const char *state, list *keys);
    /* Appends the name of a move that leads from one state to the other, with its NUL. */
    bool (*name_move)(const graph *graph, run *run, const uint64_t *from, const uint64_t *to,
                      text *out);
    /* Frees the ends too. The run may be NULL. */
    void (*free)(graph *graph, run *run);

    /* Optional: numbers every state that the starts can reach. See store/table/numbering.h. */
    const struct numbering *numbering;

    /* Keys back to back, perhaps repeated. Goals that are known to be out of reach are left out. */
    list ends[2];
    bool ends_pruned[2]; /* max_length has hidden one */
};

/* Makes the graph give the levels that it gave when it had this reduction, or fails the run. */
bool graph_adopt(run *run, graph *graph, uint64_t reduction);

#endif
