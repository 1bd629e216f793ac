#include "search/store/table/table.h"

#include "core/cpu.h"
#include "core/memory.h"
#include "core/team.h"
#include "search/store/table/kernel.h"

enum {
    /* A table no larger than this is used from the start. */
    SMALL_TABLE_BYTES = 8 << 20,
    MOST_CACHED_LINK_BYTES = 8 << 20,
    /* Work is measured in rows gathered. */
    ROWS_A_LINK = 16,
    ROWS_A_CLAIM = 1 << 14,
    ROWS_A_THREAD = 1 << 14,
    CLAIMS_A_THREAD = 8
};

typedef struct page_status {
    uint16_t states;
    bool linked; /* its links have been found before */
} page_status;

struct table {
    run *run;
    const numbering *numbering;
    const table_kernel *kernel;
    uint64_t levels, grown_pages;
    /* Indexed by the parity of `levels`: the plane that holds them, and the pages that grew in the
     * last. The other plane lags by one level, so it differs only in those pages. */
    page_row *planes[2];
    bool *grown[2];
    page_status *status;
    page_link *links; /* backwards, for every page; NULL if they are too many to keep */
    /* While few pages grow, those that they lead to are marked, and the others are passed over. */
    atomic_bool *marked;
    bool marking, probing;
    uint64_t share; /* the pages in one claim */
    /* Relaxed throughout: these deal out pages and add up counts, and the start and end of a task
     * publish everything else. */
    _Atomic uint64_t next_page, new_states, new_pages;
};

/* Leaves a margin, since large blocks are rounded up. */
static bool fits(run *run, uint64_t bytes) {
    return bytes + bytes / 16 + (64 << 10) <= memory_room(run);
}

static uint64_t plane_bytes(const numbering *numbering) {
    return (uint64_t)numbering->pages * numbering->rows * sizeof(page_row);
}

/* The work of gathering one page from all that lead to it. */
static uint64_t page_work(const numbering *numbering) {
    return (uint64_t)(numbering->rows + ROWS_A_LINK) * (numbering->steps + 1);
}

bool table_is_better(const numbering *numbering, const level_loop *loop) {
    uint64_t bytes =
        2 * plane_bytes(numbering) + numbering->pages * (sizeof(page_status) + 3 * sizeof(bool));
    if (!fits(loop->run, bytes)) return false;
    if (loop->run->options.stress && bytes <= SMALL_TABLE_BYTES) return loop->proved >= 2;

    /* A key costs about as much as one row does in a whole search. Nobody knows how much of the
     * table is reachable, so wait until the next level could hold a key for every eight rows. */
    double rows = (double)numbering->pages * (numbering->rows + ROWS_A_LINK);
    double states = (double)most_of(loop->result->states, numbering->start_count);
    if (bytes > SMALL_TABLE_BYTES && states * numbering->steps < rows / 8) return false;
    /* Nor is it worth it if max_steps will stop the search while the keys are few. */
    for (uint64_t left = least_of(levels_left(loop), 64); left > 0 && states < 2 * rows; left--)
        states *= numbering->steps;
    return states >= 2 * rows;
}

table *table_open(run *run, const numbering *numbering) {
    breadth_kernel kernel;
    table *table = cpu_choose_kernel(run, &kernel) ? memory_zeroed(run, 1, sizeof *table) : NULL;
    if (!table) return NULL;
    table->run = run;
    table->numbering = numbering;
    table->kernel = KERNEL_FOR(table_kernel, kernel);
    for (unsigned i = 0; i < 2; i++) {
        table->planes[i] = memory_zeroed(run, plane_bytes(numbering), 1);
        table->grown[i] = memory_zeroed(run, numbering->pages, sizeof(bool));
    }
    table->status = memory_zeroed(run, numbering->pages, sizeof *table->status);
    table->marked = memory_zeroed(run, numbering->pages, sizeof *table->marked);
    uint64_t link_bytes = (uint64_t)numbering->pages * numbering->steps * sizeof(page_link);
    bool testing_without = run->options.stress && numbering->steps % 2;
    if (link_bytes <= MOST_CACHED_LINK_BYTES && fits(run, link_bytes) && !testing_without)
        table->links = memory_alloc(run, link_bytes, 1);
    if (run_ok(run)) return table;
    table_close(table);
    return NULL;
}

void table_close(table *table) {
    if (!table) return;
    for (unsigned i = 0; i < 2; i++) {
        memory_free(table->run, table->planes[i]);
        memory_free(table->run, table->grown[i]);
    }
    memory_free(table->run, table->status);
    memory_free(table->run, table->marked);
    memory_free(table->run, table->links);
    memory_free(table->run, table);
}

static page_row *page_in(const table *table, unsigned plane, uint32_t page) {
    return table->planes[plane] + (uint64_t)page * table->numbering->rows;
}

/* Takes the next share of the pages. False when none is left. */
static bool claim(table *table, unsigned member, uint32_t *begin, uint32_t *end) {
    const numbering *numbering = table->numbering;
    uint64_t first =
        atomic_fetch_add_explicit(&table->next_page, table->share, memory_order_relaxed);
    if (first >= numbering->pages) return false;
    *begin = (uint32_t)first;
    *end = (uint32_t)least_of(first + table->share, numbering->pages);
    return team_poll(table->run, member);
}

static void mark_successors(void *context, unsigned member, unsigned members) {
    (void)members;
    table *table = context;
    const numbering *numbering = table->numbering;
    page_link links[MOST_LINKS];
    for (uint32_t page, end; claim(table, member, &page, &end);)
        for (; page < end; page++) {
            if (!table->grown[table->levels % 2][page]) continue;
            numbering->link(numbering, page, false, links);
            /* Relaxed: all write the same value, which only the next task reads. */
            for (unsigned i = 0; i < numbering->steps; i++)
                if (links[i].page != NO_PAGE)
                    atomic_store_explicit(&table->marked[links[i].page], true,
                                          memory_order_relaxed);
        }
}

/* The links from a page back to those that grew in the last level. Returns how many. */
static unsigned find_sources(table *table, uint32_t page, page_link *sources) {
    const numbering *numbering = table->numbering;
    page_link *links = table->links ? table->links + (uint64_t)page * numbering->steps : sources;
    if (!table->links || !table->status[page].linked) numbering->link(numbering, page, true, links);
    table->status[page].linked = true;
    const bool *grown = table->grown[table->levels % 2];
    unsigned count = 0;
    for (unsigned i = 0; i < numbering->steps; i++)
        if (links[i].page != NO_PAGE && grown[links[i].page]) sources[count++] = links[i];
    return count;
}

static void prefetch_page(const page_row *page, unsigned rows) {
    for (unsigned r = 0; r < rows; r += CACHE_LINE / sizeof *page) __builtin_prefetch(page + r);
}

/* Writes the page in the next plane, and returns how many of its states are new. */
static unsigned advance_page(table *table, uint32_t page) {
    const numbering *numbering = table->numbering;
    unsigned now = table->levels % 2, rows = numbering->rows, count = 0;
    page_status *status = &table->status[page];
    page_link sources[MOST_LINKS];
    /* Relaxed: in this task, only the page's one owner looks at its mark. */
    if (!table->marking || atomic_load_explicit(&table->marked[page], memory_order_relaxed)) {
        if (table->marking)
            atomic_store_explicit(&table->marked[page], false, memory_order_relaxed);
        if (status->states < rows * numbering->columns) count = find_sources(table, page, sources);
    }
    page_row *to = page_in(table, !now, page);
    if (count) prefetch_page(page_in(table, now, sources[0].page), rows);
    if (table->grown[now][page]) memcpy(to, page_in(table, now, page), rows * sizeof *to);
    if (count == 0) return 0;
    for (unsigned i = 0; i < count; i++) {
        const page_link *link = &sources[i];
        if (i + 1 < count) prefetch_page(page_in(table, now, link[1].page), rows);
        table->kernel->gather(to, page_in(table, now, link->page), rows,
                              &numbering->row_maps[link->row_map],
                              link->column_map ? &numbering->column_maps[link->column_map] : NULL);
    }
    unsigned before = status->states;
    status->states = (uint16_t)table->kernel->count(to, rows);
    assert(before <= status->states && status->states <= rows * numbering->columns);
    return status->states - before;
}

static void advance_pages(void *context, unsigned member, unsigned members) {
    (void)members;
    table *table = context;
    bool *grown = table->grown[!(table->levels % 2)];
    uint64_t states = 0, pages = 0;
    for (uint32_t page, end; !(table->probing && states) && claim(table, member, &page, &end);)
        for (; page < end; page++) {
            unsigned fresh = advance_page(table, page);
            grown[page] = fresh > 0;
            pages += fresh > 0;
            states += fresh;
        }
    atomic_fetch_add_explicit(&table->new_states, states, memory_order_relaxed);
    atomic_fetch_add_explicit(&table->new_pages, pages, memory_order_relaxed);
}

static void run_over_pages(table *table, unsigned width, team_task *task) {
    const numbering *numbering = table->numbering;
    /* With marks, most pages are passed over. */
    uint64_t share = (uint64_t)ROWS_A_CLAIM * (table->marking ? 16U : 1U) / page_work(numbering);
    table->share = 1 + least_of(share, numbering->pages / CLAIMS_A_THREAD / width);
    atomic_store_explicit(&table->next_page, 0, memory_order_relaxed);
    team_run(table->run, width, task, table);
}

/* Fills the next plane, and returns how many of its states are new. */
static uint64_t make_level(table *table, unsigned width) {
    table->marking = table->grown_pages * table->numbering->steps < table->numbering->pages / 2;
    if (table->marking) run_over_pages(table, width, mark_successors);
    run_over_pages(table, width, advance_pages);
    table->grown_pages = atomic_exchange_explicit(&table->new_pages, 0, memory_order_relaxed);
    return atomic_exchange_explicit(&table->new_states, 0, memory_order_relaxed);
}

static uint64_t seed(table *table) {
    const numbering *numbering = table->numbering;
    uint64_t states = 0;
    for (size_t i = 0; i < numbering->start_count; i++) {
        state_number start = numbering->starts[i];
        uint64_t *word = &page_in(table, 1, start.page)[start.row].words[start.column / 64];
        uint64_t bit = (uint64_t)1 << start.column % 64;
        if (*word & bit) continue;
        *word |= bit;
        table->grown_pages += table->status[start.page].states++ == 0;
        table->grown[1][start.page] = true;
        states++;
    }
    return states;
}

unsigned table_width(const table *table) {
    const numbering *numbering = table->numbering;
    uint64_t pages = least_of(table->grown_pages * numbering->steps, numbering->pages);
    return team_width(table->run, pages * page_work(numbering) + numbering->pages, ROWS_A_THREAD);
}

uint64_t table_advance(table *table, uint64_t level) {
    uint64_t states = 0;
    while (table->levels <= level && run_ok(table->run)) {
        states = table->levels ? make_level(table, table_width(table)) : seed(table);
        table->levels += run_ok(table->run);
    }
    return states;
}

bool table_has_more(table *table) {
    table->probing = true;
    return make_level(table, table_width(table)) > 0;
}

void *table_reached(table *table, size_t *bytes, uint64_t *levels) {
    *bytes = plane_bytes(table->numbering);
    *levels = table->levels;
    return table->planes[table->levels % 2];
}

bool table_resume(table *table, uint64_t levels) {
    assert(table->levels == 0 && levels > 0);
    const numbering *numbering = table->numbering;
    unsigned now = levels % 2;
    page_row *loaded = table->planes[0];
    table->planes[0] = table->planes[now];
    table->planes[now] = loaded;
    table->levels = levels;
    /* The other plane is empty, so every page that holds a state counts as grown. */
    for (uint32_t page = 0; page < numbering->pages; page++) {
        unsigned states = table->kernel->count(page_in(table, now, page), numbering->rows);
        table->status[page].states = (uint16_t)states;
        table->grown[now][page] = states > 0;
        table->grown_pages += states > 0;
        if (!run_poll_every(table->run, page, 1 << 12)) return false;
    }
    return true;
}
