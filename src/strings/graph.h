/* All that the search knows of one query: its ends, and the successors and spelling of a key. */
#ifndef BREADTH_STRINGS_GRAPH_H
#define BREADTH_STRINGS_GRAPH_H

#include "strings/states.h"
#include "strings/text.h"

/* The side that grows from the starts, and the side that grows from the goals. */
typedef enum direction { FORWARD, BACKWARD } direction;

static inline direction opposite(direction way) { return way == FORWARD ? BACKWARD : FORWARD; }

/* What a graph remembers of the successors that it has given to one worker on one side. */
typedef struct memo {
    uint64_t *bits;
    uint64_t given;
} memo;

/* Where one worker collects candidates for the next level. */
typedef struct outbox {
    run *run;
    list shorts; /* each with its hint */
    list longs;  /* records */
    size_t room; /* the words after which expansion pauses */
    memo *memo;  /* NULL to be given every successor */
    bool pruned; /* max_length has hidden a successor */
} outbox;

static inline size_t outbox_words(const outbox *outbox) {
    return outbox->shorts.count + outbox->longs.count;
}

static inline bool outbox_full(const outbox *outbox) {
    return outbox_words(outbox) >= outbox->room;
}

static inline void outbox_clear(outbox *outbox) { outbox->shorts.count = outbox->longs.count = 0; }

static inline bool outbox_put_short(outbox *outbox, uint64_t key, size_t hint) {
    return list_push(outbox->run, &outbox->shorts, key << SHORT_HINT_BITS | hint);
}

typedef struct graph graph;

struct graph {
    /* Takes states from the front of the slice until it is empty or the outbox is full. It may
     * also pause inside a slow state, so that the caller can notice a stop. */
    bool (*expand)(const graph *graph, direction way, slice *states, outbox *outbox);
    /* Roughly the words of all of a state's successors. */
    uint64_t (*cost)(const graph *graph, direction way, const uint64_t *key);
    /* Appends the state's string, with its NUL. */
    bool (*spell)(const graph *graph, run *run, const uint64_t *key, text *out);
    void (*free)(graph *graph, run *run);
    list ends[2];        /* keys back to back */
    bool ends_pruned[2]; /* max_length has hidden one */
};

#endif
