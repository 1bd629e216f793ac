#include "search/store/table/table.h"

#include "core/cpu.h"
#include "core/team.h"
#include "search/ranks.h"
#include "search/sort.h"
#include "search/store/table/sizing.h"
#include "search/store/table/state.h"
#include "search/store/width.h"

enum { MOST_CACHED_LINK_BYTES = 8 << 20 };

/* ---- Sharing out work ---- */

void table_run(table *table, unsigned width, uint64_t share, team_task *task) {
    table->share = share;
    atomic_store_explicit(&table->next_claim, 0, memory_order_relaxed);
    if (run_ok(table->run)) team_run(table->run, width, task, table);
}

bool table_claim(table *table, unsigned member, uint64_t count, uint64_t *begin, uint64_t *end) {
    *begin = atomic_fetch_add_explicit(&table->next_claim, table->share, memory_order_relaxed);
    *end = least_of(*begin + table->share, count);
    return *begin < count && spill_poll(table->spill, table->run, member);
}

void table_mark_successors(table *table, uint32_t page) {
    const numbering *numbering = table->numbering;
    page_link links[MOST_LINKS];
    numbering->link(numbering, page, false, links);
    /* Relaxed: all write the same value, which only later tasks read. */
    for (unsigned i = 0; i < numbering->steps; i++)
        if (links[i].page - table->first_page < table->pages)
            atomic_store_explicit(&table->marked[links[i].page - table->first_page], true,
                                  memory_order_relaxed);
}

/* ---- Restoring and seeding ---- */

bool table_begin_restoring(store *store, uint64_t levels) {
    table *self = (table *)store;
    assert(self->levels == 0 && levels > 0);
    self->levels = levels;
    self->restored = levels > 1;
    return plane_renew(self->run, &self->planes[levels % 2], self->spill);
}

/* The other plane is empty, so every page that holds a state counts as grown. */
bool table_put_block(store *store, uint64_t block, page_row *pages) {
    table *self = (table *)store;
    const unsigned now = self->levels % 2;
    const size_t rows = self->numbering->rows;
    if (!plane_has_block(&self->planes[now], block)) return true;
    for (size_t i = 0; i < block_pages(self->numbering, block); i++) {
        const uint64_t page = block * BLOCK_PAGES + i - self->first_page;
        const unsigned states = self->kernel->count(pages + i * rows, (unsigned)rows);
        self->status[page].states = (uint16_t)states;
        self->grown[now][page] = states > 0;
        table_add_news(self, states, states > 0);
    }
    return plane_write(self->run, &self->planes[now], block, pages);
}

/* Collective: takes the counts of what is new. */
static bool sum_news(table *table, uint64_t *states) {
    uint64_t news[] = {atomic_exchange_explicit(&table->new_states, 0, memory_order_relaxed),
                       atomic_exchange_explicit(&table->new_pages, 0, memory_order_relaxed)};
    if (!ranks_sum(table->store.plan.loop, news, 2)) return false;
    *states = news[0];
    if (!table->probing) table->grown_pages = news[1];
    return true;
}

bool table_end_restoring(store *store, uint64_t *states) {
    return sum_news((table *)store, states);
}

/* Each start is the place of its bit in a plane, and they are in order. */
static void put_starts(table *table, const list *starts, page_row *pages) {
    const size_t rows = block_rows(table->numbering), bits = rows * PAGE_SIDE;
    for (size_t at = 0; at < starts->count && run_poll(table->run);) {
        const uint64_t block = starts->items[at] / bits;
        memset(pages, 0,
               (size_t)block_pages(table->numbering, block) * table->numbering->rows *
                   sizeof *pages);
        for (uint64_t bit; at < starts->count && (bit = starts->items[at] - block * bits) < bits;
             at++)
            pages[bit / PAGE_SIDE].words[bit % PAGE_SIDE / 64] |= (uint64_t)1 << bit % 64;
        table_put_block(&table->store, block, pages);
    }
}

/* Collective. */
static bool seed(table *table) {
    run *run = table->run;
    const numbering *numbering = table->numbering;
    list starts = {0}, spare = {0};
    for (const state_number *start = numbering->starts;
         start < numbering->starts + numbering->start_count; start++)
        if (!list_push(run, &starts,
                       ((uint64_t)start->page * numbering->rows + start->row) * PAGE_SIDE +
                           start->column))
            break;
    page_row *pages =
        memory_alloc(run, (size_t)block_pages(numbering, 0) * numbering->rows, sizeof *pages);
    if (pages && sort_list(run, &starts, &spare, UINT64_MAX) &&
        table_begin_restoring(&table->store, 1))
        put_starts(table, &starts, pages);
    list_free(run, &starts);
    list_free(run, &spare);
    memory_free(run, pages);
    uint64_t states;
    const bool seeded = sum_news(table, &states);
    table->levels = seeded;
    return seeded;
}

/* ---- Levels ---- */

static unsigned width(store *store, direction way) {
    (void)way;
    const table *self = (table *)store;
    const numbering *numbering = self->numbering;
    const uint64_t pages = least_of(self->grown_pages * numbering->steps, self->pages);
    return level_width(self->run, pages * page_work(numbering) + self->pages, ROWS_A_THREAD);
}

/* Collective: gives the number of new states, or if probing, whether there are any. */
static bool make_level(table *table, bool probing, uint64_t *states) {
    const numbering *numbering = table->numbering;
    table->probing = probing;
    /* Every rank must follow the links of all the pages that grew. */
    table->marking =
        table->grown_pages * most_of(numbering->steps, ranks_of(table->store.plan.loop)) <
        numbering->pages / 2;
    (table->whole ? whole_make_level : segments_make_level)(table, width(&table->store, FORWARD));
    if (!sum_news(table, states)) return false;
    table->levels += !probing;
    table->restored &= probing;
    return true;
}

bool table_catch_up(store *store, uint64_t levels) {
    table *self = (table *)store;
    for (uint64_t states; self->levels < levels;)
        if (!(self->levels ? make_level(self, false, &states) : seed(self))) return false;
    return true;
}

static bool advance(store *store, direction way, unsigned width, level_use use, tally *tally) {
    (void)way, (void)width, (void)use;
    table *self = (table *)store;
    uint64_t states = 1;
    if (!table_catch_up(store, store->plan.loop->proved)) return false;
    /* An empty level would overwrite the plane by which the last one is told from the others. */
    if (store->plan.keep_last_level && !make_level(self, true, &states)) return false;
    if (states && !make_level(self, false, &states)) return false;
    *tally = (struct tally){.states = states, .classes = states};
    return true;
}

static bool has_more(store *store, unsigned width) {
    (void)width;
    uint64_t states;
    return !table_catch_up(store, store->plan.loop->proved) ||
           !make_level((table *)store, true, &states) || states;
}

/* ---- Looking at the states ---- */

uint64_t table_levels(const store *store) { return ((const table *)store)->levels; }
bool table_knows_last_level(const store *store) { return !((const table *)store)->restored; }

const plane *table_reached(const store *store) {
    const table *self = (const table *)store;
    return &self->planes[self->levels % 2];
}

/* Replaces the keys by those of the states that one page has and the other lacks. */
static bool list_new_keys(const table *table, uint32_t page, const page_row *now,
                          const page_row *before, list *keys) {
    const numbering *numbering = table->numbering;
    const size_t words = words_for(table->store.plan.graph->key_bits);
    keys->count = 0;
    for (unsigned row = 0; row < numbering->rows; row++)
        for (unsigned word = 0; word < ROW_WORDS; word++)
            for (uint64_t left = now[row].words[word] & ~before[row].words[word]; left;
                 left &= left - 1) {
                if (!list_reserve(table->run, keys, words)) return false;
                const uint8_t column = (uint8_t)(64 * word + (unsigned)__builtin_ctzll(left));
                numbering->key_of(numbering, (state_number){page, (uint8_t)row, column},
                                  keys->items + keys->count);
                keys->count += words;
            }
    return true;
}

static bool read_last_level(store *store, direction way, state_kind kind, key_visitor *visit,
                            void *context) {
    (void)way, (void)kind;
    table *self = (table *)store;
    assert(kind == STATES_LAST && !self->restored && self->first_page == 0);
    run *run = self->run;
    const unsigned now = self->levels % 2;
    const size_t rows = self->numbering->rows, size = block_pages(self->numbering, 0) * rows;
    segments_free(self);
    page_row *pages = memory_alloc(run, 2 * size, sizeof *pages);
    list keys = {0};
    bool ok = pages;
    for (uint64_t page = 0, loaded = UINT64_MAX; ok && page < self->pages; page++) {
        if (!self->grown[now][page]) continue;
        const uint64_t block = page / BLOCK_PAGES;
        const page_row *at = pages + page % BLOCK_PAGES * rows;
        ok = (block == loaded || (plane_read(run, &self->planes[now], block, pages) &&
                                  plane_read(run, &self->planes[!now], block, pages + size))) &&
             list_new_keys(self, (uint32_t)page, at, at + size, &keys) &&
             visit(context, keys.items, keys.count / words_for(store->plan.graph->key_bits),
                   keys.count);
        loaded = block;
    }
    list_free(run, &keys);
    memory_free(run, pages);
    return ok;
}

/* ---- Opening and freeing ---- */

static bool ignore_keys(store *store, direction way, state_kind kind, const uint64_t *keys,
                        size_t words) {
    (void)store, (void)way, (void)kind, (void)keys, (void)words;
    return true;
}

static void free_table(store *store) {
    table *self = (table *)store;
    segments_free(self);
    for (unsigned i = 0; i < 2; i++) {
        plane_free(self->run, &self->planes[i]);
        memory_free(self->run, self->grown[i]);
    }
    memory_free(self->run, self->status);
    memory_free(self->run, self->marked);
    memory_free(self->run, self->links);
    memory_free(self->run, self);
}

static void allocate(table *table, bool on_disk) {
    run *run = table->run;
    const numbering *numbering = table->numbering;
    const level_loop *loop = table->store.plan.loop;
    const uint64_t share = blocks_a_rank(numbering, ranks_of(loop)),
                   first_block = share * own_rank(loop);
    table->first_page = (uint32_t)least_of(first_block * BLOCK_PAGES, numbering->pages);
    table->pages = (uint32_t)least_of(share * BLOCK_PAGES, numbering->pages - table->first_page);
    for (unsigned i = 0; i < 2; i++) {
        plane *plane = &table->planes[i];
        *plane = (struct plane){.numbering = numbering,
                                .kernel = table->kernel,
                                .first_block = first_block,
                                .block_count = divide_up(table->pages, BLOCK_PAGES)};
        if (on_disk)
            plane->blocks = memory_zeroed(run, plane->block_count, sizeof *plane->blocks);
        else
            plane->pages =
                memory_zeroed(run, (uint64_t)table->pages * numbering->rows, sizeof *plane->pages);
        table->grown[i] = memory_zeroed(run, table->pages, sizeof(bool));
    }
    table->status = memory_zeroed(run, table->pages, sizeof *table->status);
    table->marked = memory_zeroed(run, table->pages, sizeof *table->marked);
    table->whole = !on_disk && ranks_of(loop) == 1;
    const uint64_t link_bytes = (uint64_t)numbering->pages * numbering->steps * sizeof(page_link);
    const bool testing_without = run->options.stress && numbering->steps % 2;
    if (table->whole && link_bytes <= MOST_CACHED_LINK_BYTES &&
        2 * link_bytes + (256 << 10) <= memory_room(run) && !testing_without)
        table->links = memory_alloc(run, link_bytes, 1);
}

store *table_open(const store_plan *plan, spill *spill) {
    static const store_kind calls = {.put = ignore_keys,
                                     .width = width,
                                     .advance = advance,
                                     .has_more = has_more,
                                     .read = read_last_level,
                                     .free = free_table};
    run *run = plan->loop->run;
    breadth_kernel kernel;
    table *made = cpu_choose_kernel(run, &kernel) ? memory_zeroed(run, 1, sizeof *made) : NULL;
    if (!made) return NULL;
    made->store = (store){&calls, *plan};
    made->run = run;
    made->spill = spill;
    made->numbering = plan->graph->numbering;
    made->kernel = KERNEL_FOR(table_kernel, kernel);
    allocate(made,
             spill && (run->options.stress || table_bytes(made->numbering, ranks_of(plan->loop),
                                                          false) > memory_room(run)));
    if (run_ok(run)) return &made->store;
    free_table(&made->store);
    return NULL;
}
