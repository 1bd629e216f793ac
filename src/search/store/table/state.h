/* The state of a table. table.h has the outline. */
#ifndef BREADTH_SEARCH_STORE_TABLE_STATE_H
#define BREADTH_SEARCH_STORE_TABLE_STATE_H

#include "search/store/table/table.h"

/* Work is measured in rows gathered. */
enum { ROWS_A_LINK = 16, ROWS_A_THREAD = 1 << 14 };

typedef struct page_status {
    uint16_t states;
    bool linked; /* its links have been found before */
} page_status;

typedef struct table {
    store store;
    run *run;
    spill *spill;
    const numbering *numbering;
    const table_kernel *kernel;
    uint64_t levels, grown_pages; /* the second over all ranks */
    bool restored;                /* the other plane is empty, and not the level before */

    /* The arrays below have only this rank's pages. */
    uint32_t first_page, pages;
    /* Indexed by the parity of `levels`: the plane that holds them, and the pages that grew in the
     * last. The other plane lags by one level, so it differs only in those pages. */
    plane planes[2];
    bool *grown[2];
    page_status *status;
    /* While few pages grow, those that they lead to are marked, and the others are passed over. */
    atomic_bool *marked;

    bool whole;                /* all pages are in this process's memory */
    page_link *links;          /* if so: backwards, for every page; NULL if too many to keep */
    struct segments *segments; /* if not: NULL until a level is made */

    /* Of the level being made. A probe stops once it has found a new state, and changes nothing. */
    bool marking, probing;
    uint64_t share; /* the items in one claim */
    /* Relaxed throughout: these deal out work and add up counts, and the start and end of a task
     * publish everything else. */
    _Atomic uint64_t next_claim, new_states, new_pages;
} table;

/* Each fills the next plane, and adds to the counts of what is new. The second is collective. */
void whole_make_level(table *table, unsigned width);
void segments_make_level(table *table, unsigned width);

uint64_t segments_least_bytes(const numbering *numbering, unsigned ranks);
void segments_free(table *table);

/* Runs a task whose members claim `share` items at a time. */
void table_run(table *table, unsigned width, uint64_t share,
               void (*task)(void *, unsigned, unsigned));
/* Takes the next of so many items. False when none is left, or the run has failed. */
bool table_claim(table *table, unsigned member, uint64_t count, uint64_t *begin, uint64_t *end);
/* Marks this rank's pages that a page leads to. */
void table_mark_successors(table *table, uint32_t page);

/* The work of gathering one page from all that lead to it. */
static inline uint64_t page_work(const numbering *numbering) {
    return (uint64_t)(numbering->rows + ROWS_A_LINK) * (numbering->steps + 1);
}

/* Whether a page could grow, as far as its mark and its count tell. Clears the mark. Relaxed: while
 * a level is made, only the page's one owner looks at it. */
static inline bool table_page_may_grow(table *table, uint64_t own_page) {
    if (table->marking) {
        if (!atomic_load_explicit(&table->marked[own_page], memory_order_relaxed)) return false;
        atomic_store_explicit(&table->marked[own_page], false, memory_order_relaxed);
    }
    return table->status[own_page].states < table->numbering->rows * table->numbering->columns;
}

static inline void table_add_news(table *table, uint64_t states, uint64_t pages) {
    atomic_fetch_add_explicit(&table->new_states, states, memory_order_relaxed);
    atomic_fetch_add_explicit(&table->new_pages, pages, memory_order_relaxed);
}

static inline bool table_probe_is_over(const table *table) {
    return table->probing && atomic_load_explicit(&table->new_states, memory_order_relaxed);
}

static inline void page_gather(const table *table, page_row *to, const page_row *from,
                               const page_link *link) {
    const numbering *numbering = table->numbering;
    table->kernel->gather(to, from, numbering->rows, &numbering->row_maps[link->row_map],
                          link->column_map ? &numbering->column_maps[link->column_map] : NULL);
}

static inline void page_prefetch(const page_row *page, unsigned rows) {
    for (unsigned r = 0; r < rows; r += CACHE_LINE / sizeof *page) __builtin_prefetch(page + r);
}

#endif
