/* A level of a table that is on disk, or divided among ranks, or both.
 *
 * A rank makes its part of the next plane a segment at a time: as many blocks as fit in memory. It
 * first finds the pages that lead to the segment. Then the last plane passes by in windows, in the
 * order in which it is stored. All ranks read the blocks that anyone wants from their own window,
 * send the pages on, and gather what arrives. So nothing but the two planes is ever written. */
#include "core/team.h"
#include "search/ranks.h"
#include "search/store/table/sizing.h"
#include "search/store/table/state.h"

enum {
    WINDOWS_IN_MEMORY = 16,
    MOST_MESSAGE_BYTES = 1 << 30,
    STRESSED_SEGMENT_BLOCKS = 3,
    NO_WINDOW = -1
};

/* The links of one page of the segment that are still to be gathered. */
typedef struct link_range {
    uint16_t next, end;
} link_range;

typedef struct segments {
    level_loop *loop;
    unsigned rank, ranks;
    uint64_t rank_blocks;
    uint64_t segment_blocks;
    unsigned window_bits; /* of its blocks; the same on all ranks */

    /* These have a word for each block of each rank, with a bit for each page. */
    uint64_t *grown;
    _Atomic uint64_t *wanted; /* by this segment; relaxed, as only later tasks read it */
    uint64_t *asked;          /* of this rank's blocks, by each rank in turn */

    /* The segment. */
    uint64_t first_block, blocks; /* among this rank's */
    page_row *pages;
    page_link *links; /* room for every step of each page; in order of window */
    link_range *ranges;
    uint32_t *next_windows; /* of each page's next link */
    bool *loaded;           /* for each block: the others cannot change, and take no room */

    /* The window. */
    uint32_t window;
    page_row *window_pages; /* unless the plane is in memory */
    page_row *outgoing, *incoming;
    uint64_t *bytes;  /* that go to each rank, and then that come from each */
    uint32_t *places; /* in `incoming`, of the first wanted page of each rank's each block */
} segments;

/* ---- Memory ---- */

static uint64_t bitmap_bytes(const numbering *numbering, unsigned ranks) {
    return blocks_a_rank(numbering, ranks) * ranks * sizeof(uint64_t) * (ranks > 1 ? 3 : 2);
}

static uint64_t bytes_a_segment_block(const numbering *numbering) {
    return block_rows(numbering) * sizeof(page_row) + 1 +
           BLOCK_PAGES *
               (numbering->steps * sizeof(page_link) + sizeof(link_range) + sizeof(uint32_t));
}

/* It may go to every other rank, and one may come from each. */
static uint64_t bytes_a_window_block(const numbering *numbering, unsigned ranks) {
    return block_rows(numbering) * sizeof(page_row) * (2 * (uint64_t)ranks - 1) +
           ranks * sizeof(uint32_t);
}

uint64_t segments_least_bytes(const numbering *numbering, unsigned ranks) {
    return bitmap_bytes(numbering, ranks) +
           2 * (bytes_a_segment_block(numbering) + bytes_a_window_block(numbering, ranks));
}

static uint64_t room_less_a_margin(run *run) {
    const uint64_t room = memory_room(run);
    return room - least_of(room / 2, room / 32 + (512 << 10));
}

/* Collective. */
static bool open_window(table *table, segments *made) {
    run *run = table->run;
    const numbering *numbering = table->numbering;
    const unsigned ranks = made->ranks;
    const uint64_t room =
        least_of(memory_room(run) / WINDOWS_IN_MEMORY * (ranks > 1 ? 4 : 1), MOST_MESSAGE_BYTES);
    uint64_t blocks = run->options.stress ? 1 + numbering->steps % 2
                                          : least_of(room / bytes_a_window_block(numbering, ranks),
                                                     2 * made->rank_blocks - 1);
    if (!ranks_least_value(made->loop, &blocks)) return false;
    made->window_bits = bit_width(blocks / 2);
    const size_t rows = block_rows(numbering) << made->window_bits;
    if (!table->planes->pages) made->window_pages = memory_alloc(run, rows, sizeof(page_row));
    if (ranks == 1) return true;
    made->outgoing = memory_alloc(run, rows * (ranks - 1), sizeof(page_row));
    made->incoming = memory_alloc(run, rows * (ranks - 1), sizeof(page_row));
    made->bytes = memory_alloc(run, 2 * (size_t)ranks, sizeof *made->bytes);
    made->places = memory_alloc(run, (size_t)ranks << made->window_bits, sizeof *made->places);
    return true;
}

static void open_segment(table *table, segments *made) {
    run *run = table->run;
    const numbering *numbering = table->numbering;
    const uint64_t own = most_of(table->planes->block_count, 1);
    const uint64_t most =
        run->options.stress
            ? STRESSED_SEGMENT_BLOCKS
            : most_of(room_less_a_margin(run) / bytes_a_segment_block(numbering), 1);
    made->segment_blocks = divide_up(own, divide_up(own, most));
    const size_t pages = made->segment_blocks * BLOCK_PAGES;
    made->pages = memory_alloc(run, pages * numbering->rows, sizeof *made->pages);
    made->links = memory_alloc(run, pages * numbering->steps, sizeof *made->links);
    made->ranges = memory_alloc(run, pages, sizeof *made->ranges);
    made->next_windows = memory_alloc(run, pages, sizeof *made->next_windows);
    made->loaded = memory_alloc(run, made->segment_blocks, sizeof *made->loaded);
}

/* Collective. */
static bool open_segments(table *table) {
    run *run = table->run;
    level_loop *loop = table->store.plan.loop;
    segments *made = table->segments = memory_zeroed(run, 1, sizeof *made);
    if (!levels_agree(loop) || !made) return false;
    *made = (segments){.loop = loop,
                       .rank = own_rank(loop),
                       .ranks = ranks_of(loop),
                       .rank_blocks = blocks_a_rank(table->numbering, ranks_of(loop))};
    const size_t words = made->rank_blocks * made->ranks;
    made->grown = memory_alloc(run, words, sizeof *made->grown);
    made->wanted = memory_alloc(run, words, sizeof *made->wanted);
    made->asked = made->ranks > 1 ? memory_alloc(run, words, sizeof *made->asked) : NULL;
    if (!open_window(table, made)) return false;
    open_segment(table, made);
    return levels_agree(loop);
}

void segments_free(table *table) {
    segments *made = table->segments;
    if (!made) return;
    void *const blocks[] = {made->grown,        (void *)made->wanted,
                            made->asked,        made->pages,
                            made->links,        made->ranges,
                            made->next_windows, made->loaded,
                            made->window_pages, made->outgoing,
                            made->incoming,     made->bytes,
                            made->places,       made};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(table->run, blocks[i]);
    table->segments = NULL;
}

/* ---- Beginning and ending a segment ---- */

static const plane *last_plane(const table *table) { return &table->planes[table->levels % 2]; }

static uint64_t wanted_in(const segments *self, uint64_t block) {
    return atomic_load_explicit(&self->wanted[block], memory_order_relaxed);
}

static uint32_t window_of(const segments *self, uint32_t page) {
    return page / BLOCK_PAGES % (uint32_t)self->rank_blocks >> self->window_bits;
}

/* Lists the links from a page of the segment back to those that grew. False if there are none. */
static bool plan_page(table *table, uint64_t index) {
    segments *self = table->segments;
    const numbering *numbering = table->numbering;
    const uint64_t own_page = self->first_block * BLOCK_PAGES + index;
    page_link all[MOST_LINKS], *links = self->links + index * numbering->steps;
    uint32_t windows[MOST_LINKS];
    unsigned steps = 0, count = 0;
    if (own_page < table->pages && table_page_may_grow(table, own_page)) {
        numbering->link(numbering, (uint32_t)(table->first_page + own_page), true, all);
        steps = numbering->steps;
    }
    for (const page_link *link = all; link < all + steps; link++) {
        const uint64_t block = link->page / BLOCK_PAGES,
                       bit = (uint64_t)1 << link->page % BLOCK_PAGES;
        if (link->page == NO_PAGE || !(self->grown[block] & bit)) continue;
        /* One process reads whole blocks, so the first bit is enough. */
        if (!(wanted_in(self, block) & (self->ranks > 1 ? bit : UINT64_MAX)))
            atomic_fetch_or_explicit(&self->wanted[block], bit, memory_order_relaxed);
        const uint32_t window = window_of(self, link->page);
        unsigned at = count++;
        for (; at && windows[at - 1] > window; at--)
            windows[at] = windows[at - 1], links[at] = links[at - 1];
        windows[at] = window, links[at] = *link;
    }
    self->ranges[index] = (link_range){0, (uint16_t)count};
    self->next_windows[index] = count ? windows[0] : (uint32_t)NO_WINDOW;
    return count;
}

static void load_segment(void *context, unsigned member, unsigned members) {
    table *table = context;
    segments *self = table->segments;
    const plane *last = last_plane(table);
    for (uint64_t i, end; table_claim(table, member, self->blocks, &i, &end);)
        for (; i < end; i++) {
            const uint64_t own = self->first_block + i;
            if (last->blocks && i + 2 * (uint64_t)members < self->blocks)
                spill_prefetch(last->file, last->blocks[own + 2 * (uint64_t)members].extent);
            self->loaded[i] = !table->probing && (!last->blocks || last->blocks[own].partial);
            for (unsigned page = 0; page < BLOCK_PAGES; page++)
                self->loaded[i] |= plan_page(table, i * BLOCK_PAGES + page);
            if (self->loaded[i] && !plane_read(table->run, last, last->first_block + own,
                                               self->pages + i * block_rows(table->numbering)))
                return;
        }
}

/* Counts what is new in a block of the segment, and unless probing, writes it to the next plane. */
static bool store_block(table *table, uint64_t index) {
    const segments *self = table->segments;
    const unsigned next = !(table->levels % 2), rows = table->numbering->rows;
    plane *plane = &table->planes[next];
    const uint64_t own = self->first_block + index, first = own * BLOCK_PAGES;
    page_row *pages = self->pages + index * block_rows(table->numbering);
    uint64_t states = 0, grown = 0;
    for (size_t i = 0; i < block_pages(table->numbering, plane->first_block + own); i++) {
        page_status *status = &table->status[first + i];
        const bool linked = self->ranges[index * BLOCK_PAGES + i].end;
        const unsigned count =
            linked ? table->kernel->count(pages + i * rows, rows) : status->states;
        table->grown[next][first + i] = count > status->states;
        grown += count > status->states;
        states += count - status->states;
        if (!table->probing) status->states = (uint16_t)count;
    }
    table_add_news(table, states, grown);
    if (table->probing) return true;
    if (self->loaded[index]) return plane_write(table->run, plane, plane->first_block + own, pages);
    plane->blocks[own] = last_plane(table)->blocks[own];
    return true;
}

static void store_segment(void *context, unsigned member, unsigned members) {
    (void)members;
    table *table = context;
    for (uint64_t i, end; table_claim(table, member, table->segments->blocks, &i, &end);)
        for (; i < end; i++)
            if (!store_block(table, i)) return;
}

/* ---- Windows ---- */

static uint64_t window_start(const segments *self) {
    return (uint64_t)self->window << self->window_bits;
}

static uint64_t window_blocks(const segments *self) {
    return least_of((uint64_t)1 << self->window_bits, self->rank_blocks - window_start(self));
}

/* The pages that a rank wants from one of this rank's blocks. */
static uint64_t asked_by(const segments *self, unsigned rank, uint64_t own_block) {
    return self->asked ? self->asked[rank * self->rank_blocks + own_block]
                       : wanted_in(self, own_block);
}

static bool is_asked_for(const segments *self, uint64_t own_block) {
    for (unsigned rank = 0; own_block < self->rank_blocks && rank < self->ranks; rank++)
        if (asked_by(self, rank, own_block)) return true;
    return false;
}

/* The first page of a block of this rank's window. */
static page_row *window_block(const table *table, uint64_t index) {
    const segments *self = table->segments;
    return (self->window_pages
                ? self->window_pages
                : last_plane(table)->pages + window_start(self) * block_rows(table->numbering)) +
           index * block_rows(table->numbering);
}

/* The next window is fetched while this one is used. */
static void load_window(void *context, unsigned member, unsigned members) {
    (void)members;
    table *table = context;
    const segments *self = table->segments;
    const plane *last = last_plane(table);
    for (uint64_t i, end; table_claim(table, member, window_blocks(self), &i, &end);)
        for (; i < end; i++) {
            const uint64_t own = window_start(self) + i,
                           ahead = own + ((uint64_t)1 << self->window_bits);
            if (is_asked_for(self, own) &&
                !plane_read(table->run, last, last->first_block + own, window_block(table, i)))
                return;
            if (is_asked_for(self, ahead)) spill_prefetch(last->file, last->blocks[ahead].extent);
        }
}

static void write_messages(void *context, unsigned member, unsigned members) {
    const table *table = context;
    const segments *self = table->segments;
    const size_t rows = table->numbering->rows;
    page_row *out = self->outgoing;
    for (unsigned rank = 0; rank < self->ranks; out += self->bytes[rank++] / sizeof *out) {
        if (rank == self->rank || rank % members != member) continue;
        page_row *to = out;
        for (uint64_t i = 0; i < window_blocks(self); i++)
            for (uint64_t left = asked_by(self, rank, window_start(self) + i); left;
                 left &= left - 1, to += rows)
                memcpy(to, window_block(table, i) + (unsigned)__builtin_ctzll(left) * rows,
                       rows * sizeof *to);
    }
}

/* Collective. Both ends know from the bitmaps which pages a message has. */
static void exchange_pages(table *table, unsigned width) {
    segments *self = table->segments;
    const uint64_t page_bytes = table->numbering->rows * sizeof(page_row),
                   start = window_start(self);
    uint32_t place = 0;
    for (unsigned rank = 0; rank < self->ranks; rank++) {
        uint64_t sent = 0, first_place = place;
        for (uint64_t i = 0; rank != self->rank && i < window_blocks(self); i++) {
            sent += (unsigned)__builtin_popcountll(asked_by(self, rank, start + i));
            self->places[((uint64_t)rank << self->window_bits) + i] = place;
            place += (unsigned)__builtin_popcountll(
                wanted_in(self, rank * self->rank_blocks + start + i));
        }
        self->bytes[rank] = sent * page_bytes;
        self->bytes[self->ranks + rank] = (place - first_place) * page_bytes;
    }
    if (run_ok(table->run))
        team_run(table->run, (unsigned)least_of(width, self->ranks - 1), write_messages, table);
    ranks_note_sent(self->loop, self->bytes);
    ranks_exchange(self->loop, self->outgoing, self->bytes, self->incoming,
                   self->bytes + self->ranks);
}

static const page_row *source_page(const table *table, uint32_t page) {
    const segments *self = table->segments;
    const uint32_t block = page / BLOCK_PAGES, within = page % BLOCK_PAGES,
                   rank = block / (uint32_t)self->rank_blocks;
    const uint64_t index = block - rank * self->rank_blocks - window_start(self),
                   rows = table->numbering->rows;
    if (rank == self->rank) return window_block(table, index) + within * rows;
    const unsigned before =
        (unsigned)__builtin_popcountll(wanted_in(self, block) & low_bits(within));
    return self->incoming +
           (self->places[((uint64_t)rank << self->window_bits) + index] + before) * rows;
}

/* Gathers a page's links into this window, and meanwhile fetches the page that comes next. */
static void gather_page(const table *table, uint64_t index, const uint32_t *next_index) {
    const segments *self = table->segments;
    const unsigned rows = table->numbering->rows, steps = table->numbering->steps;
    link_range *range = &self->ranges[index];
    const page_link *links = self->links + index * steps;
    for (uint32_t window = self->window; window == self->window;) {
        const page_link *link = &links[range->next++];
        self->next_windows[index] = window =
            range->next < range->end ? window_of(self, link[1].page) : (uint32_t)NO_WINDOW;
        if (window == self->window) {
            page_prefetch(source_page(table, link[1].page), rows);
        } else if (next_index) {
            const uint64_t next = *next_index;
            page_prefetch(self->pages + next * rows, rows);
            page_prefetch(
                source_page(table, self->links[next * steps + self->ranges[next].next].page), rows);
        }
        page_gather(table, self->pages + index * rows, source_page(table, link->page), link);
    }
}

enum { PAGES_A_CLAIM = 1 << 10 };

static void gather_window(void *context, unsigned member, unsigned members) {
    (void)members;
    table *table = context;
    const segments *self = table->segments;
    uint32_t due[PAGES_A_CLAIM] = {0};
    for (uint64_t i, end; table_claim(table, member, self->blocks * BLOCK_PAGES, &i, &end);) {
        size_t count = 0;
        for (; i < end; i++) {
            due[count] = (uint32_t)i;
            count += self->next_windows[i] == self->window;
        }
        for (size_t at = 0; at < count; at++)
            gather_page(table, due[at], at + 1 < count ? &due[at + 1] : NULL);
    }
}

/* Collective. */
static bool pass_windows(table *table, unsigned width) {
    segments *self = table->segments;
    if (self->ranks > 1) {
        for (unsigned rank = 0; rank < self->ranks; rank++)
            self->bytes[rank] = self->rank_blocks * sizeof *self->asked;
        if (!levels_agree(self->loop)) return false;
        ranks_note_sent(self->loop, self->bytes);
        ranks_exchange(self->loop, (const void *)self->wanted, self->bytes, self->asked,
                       self->bytes);
    }
    const uint64_t share = least_of(1 + self->blocks * BLOCK_PAGES / 16 / width, PAGES_A_CLAIM);
    for (self->window = 0; window_start(self) < self->rank_blocks; self->window++) {
        uint64_t asked = 0;
        for (uint64_t i = 0; run_ok(table->run) && !asked && i < window_blocks(self); i++)
            asked = is_asked_for(self, window_start(self) + i);
        if (!ranks_sum(self->loop, &asked, 1)) return false;
        if (!asked) continue;
        if (self->window_pages)
            table_run(table, (unsigned)least_of(width, window_blocks(self)), 1, load_window);
        if (self->ranks > 1) exchange_pages(table, width);
        table_run(table, width, share, gather_window);
    }
    return true;
}

/* ---- Levels ---- */

static void mark_successors(void *context, unsigned member, unsigned members) {
    (void)members;
    table *table = context;
    const segments *self = table->segments;
    for (uint64_t block, end;
         table_claim(table, member, self->rank_blocks * self->ranks, &block, &end);)
        for (; block < end; block++)
            for (uint64_t left = self->grown[block]; left; left &= left - 1)
                table_mark_successors(table, (uint32_t)(block * BLOCK_PAGES) +
                                                 (unsigned)__builtin_ctzll(left));
}

/* Collective: tells every rank which pages grew. */
static bool share_growth(table *table) {
    segments *self = table->segments;
    const bool *grown = table->grown[table->levels % 2];
    uint64_t *own = self->grown + self->rank * self->rank_blocks;
    memset(self->grown, 0, self->rank_blocks * self->ranks * sizeof *self->grown);
    for (uint64_t page = 0; page < table->pages; page++)
        own[page / BLOCK_PAGES] |= (uint64_t)grown[page] << page % BLOCK_PAGES;
    return ranks_sum_many(self->loop, self->grown, self->rank_blocks * self->ranks);
}

void segments_make_level(table *table, unsigned width) {
    if ((!table->segments && !open_segments(table)) || !share_growth(table)) return;
    segments *self = table->segments;
    const uint64_t own_blocks = table->planes->block_count;
    if (table->marking) table_run(table, width, BLOCK_PAGES, mark_successors);
    if (!table->probing)
        plane_renew(table->run, &table->planes[!(table->levels % 2)], table->spill);
    for (self->first_block = 0;; self->first_block += self->blocks) {
        self->blocks = least_of(self->segment_blocks, own_blocks - self->first_block);
        uint64_t figures[] = {self->blocks, table_probe_is_over(table)};
        if (!ranks_sum(self->loop, figures, 2) || !figures[0] || figures[1]) return;
        memset((void *)self->wanted, 0, self->rank_blocks * self->ranks * sizeof *self->wanted);
        table_run(table, width, 1, load_segment);
        if (!pass_windows(table, width)) return;
        table_run(table, width, 1, store_segment);
    }
}
