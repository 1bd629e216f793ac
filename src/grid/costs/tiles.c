#include "grid/costs/tiles.h"

#include "core/team.h"
#include "grid/storage/transpose.h"

enum { CELLS_A_THREAD = 1 << 17, CELLS_A_POLL = 1 << 20, TILES_A_POLL = 1 << 10 };

static size_t tile_size(const tile_store *store) { return point_count(store->extent); }

point tile_first_cell(const tile_store *store, size_t tile) {
    const uint64_t side = block_side(store->grid->axes), line = tile / store->count.col;
    const uint64_t col = (tile % store->count.col - 1) * side;
    if (store->grid->axes == FLAT) return (point){0, (line - 1) * side, col};
    return (point){(line / store->count.row - 1) * side, (line % store->count.row - 1) * side, col};
}

/* Relaxed: the task ends before any tile is used. */
static void view_row_of_tiles(tile_store *store, point first) {
    const unsigned axes = store->grid->axes;
    tile *view = &store->tiles[tile_holding(axes, store, first)];
    double *sums = store->field + point_index(first, store->grid->size);
    for (uint64_t col = 0; col < store->grid->size.col; col += block_side(axes))
        atomic_store_explicit(&view++->sums, sums + col, memory_order_relaxed);
}

static void lay_out_share(void *context, unsigned member, unsigned members) {
    tile_store *store = context;
    const breadth_grid *grid = store->grid;
    const uint64_t rows = grid->size.layer * grid->size.row, cols = grid->size.col;
    const uint64_t side = block_side(grid->axes), period = divide_up(CELLS_A_POLL, cols);
    uint64_t *open = memory_alloc(store->run, words_for(cols), sizeof *open);
    for (uint64_t row = team_share(rows, member, members),
                  end = team_share(rows, member + 1, members);
         open && row < end && ((row + 1) % period || team_poll(store->run, member)); row++) {
        const point first = grid_row_start(grid, row);
        grid_get_row(grid, first, open);
        store->kernel->lay_out(store->field + row * cols, open, cols);
        if (first.row % side == 0 && first.layer % side == 0) view_row_of_tiles(store, first);
    }
    memory_free(store->run, open);
}

bool tiles_begin(tile_store *store) {
    run *run = store->run;
    const unsigned axes = store->grid->axes;
    const point size = store->grid->size;
    const uint64_t side = block_side(axes);
    store->count =
        point_plus(window_holding(axes, box_of_size(size).last), (point){2 * axes - 3, 3, 3});
    store->extent = point_least(size, (point){side, side, side});
    const point layout = store->field ? size : store->extent;
    store->wall = NAN;
    store->down = layout.col;
    store->back = layout.col * layout.row;
    for (unsigned i = 0; i < store->metric->step_count; i++)
        store->step_offsets[i] =
            (ptrdiff_t)point_index(point_after((point){0}, store->metric->steps[i].move), layout);
    if (point_count(store->count) > store->capacity) {
        memory_free(run, store->tiles);
        store->tiles = memory_zeroed(run, point_count(store->count), sizeof *store->tiles);
        store->capacity = store->tiles ? point_count(store->count) : 0;
    }
    if (run_ok(run) &&
        memory_extend(run, &store->supplies, &store->supply_count, team_limit(run),
                      sizeof *store->supplies) &&
        store->field)
        team_run(run, team_width(run, point_count(size), CELLS_A_THREAD), lay_out_share, store);
    return run_ok(run);
}

void tiles_end(tile_store *store) {
    if (store->field) memset(store->tiles, 0, point_count(store->count) * sizeof *store->tiles);
    for (size_t member = 0; member < store->supply_count; member++) {
        tile_supply *supply = &store->supplies[member];
        for (size_t i = 0; i < supply->opened_count; i++)
            memset(&store->tiles[supply->opened[i]], 0, sizeof *store->tiles);
        supply->opened_count = supply->chunk = supply->used = 0;
    }
}

uint64_t tiles_memory(const tile_store *store) {
    uint64_t bytes = memory_size(store->tiles) + memory_size(store->supplies);
    for (size_t member = 0; member < store->supply_count; member++) {
        const tile_supply *supply = &store->supplies[member];
        bytes += memory_size(supply->opened) + memory_size(supply->chunks);
        for (size_t i = 0; i < supply->chunk_count; i++) bytes += memory_size(supply->chunks[i]);
    }
    return bytes;
}

void tiles_free(run *run, tile_store *store) {
    for (size_t member = 0; member < store->supply_count; member++) {
        tile_supply *supply = &store->supplies[member];
        for (size_t i = 0; i < supply->chunk_count; i++) memory_free(run, supply->chunks[i]);
        memory_free(run, supply->chunks);
        memory_free(run, supply->opened);
    }
    memory_free(run, store->supplies);
    memory_free(run, store->tiles);
    *store = (tile_store){0};
}

/* Chunks grow from 32 KiB to a huge page, with the allocator's header. From there they double at
 * every fifth, since each mapping that is made or undone interrupts all the threads. */
static size_t sums_in_chunk(size_t chunk) {
    const size_t doublings = chunk < 3 ? 2 * chunk : 6 + least_of((chunk - 3) / 5, 6);
    return (((size_t)32 << 10 << doublings) - CACHE_LINE) / sizeof(double);
}

/* Where the member's next tile would go. */
static double *room_for_tile(tile_store *store, tile_supply *supply) {
    run *run = store->run;
    if (supply->used + tile_size(store) > sums_in_chunk(supply->chunk)) {
        supply->chunk++;
        supply->used = 0;
    }
    if (!memory_reserve(run, &supply->opened, &supply->opened_capacity, supply->opened_count + 1,
                        sizeof *supply->opened) ||
        !memory_extend(run, &supply->chunks, &supply->chunk_count, supply->chunk + 1,
                       sizeof *supply->chunks))
        return NULL;
    double **chunk = &supply->chunks[supply->chunk];
    if (!*chunk) *chunk = memory_alloc(run, sums_in_chunk(supply->chunk), sizeof **chunk);
    return *chunk ? *chunk + supply->used : NULL;
}

/* A tile is a window's middle, which has a corner of each of the window's blocks. */
INLINE void middle_as_block(unsigned axes, block_view window, uint64_t *words) {
    const uint64_t left = 0x0f0f0f0f0f0f0f0f;
#pragma GCC unroll 8
    for (unsigned word = 0; word < block_words(axes); word++) {
        const uint64_t *top =
            axes == 3 ? window.words + word / 4 * window.back + (word ^ 4) : window.words + word;
        const uint64_t *bottom = top + window.down;
        const uint64_t before = *top >> 32 | *bottom << 32,
                       after = top[window.across] >> 32 | bottom[window.across] << 32;
        words[word] = (before >> 4 & left) | (after & left) << 4;
    }
}

INLINE void lay_out_tile(unsigned axes, const tile_store *store, point first, double *sums) {
    const point extent = store->extent;
    uint64_t middle[MOST_BLOCK_WORDS], rows[BLOCK_SIDE], open[MOST_BLOCK_WORDS + 1] = {0}, cell = 0;
    middle_as_block(axes,
                    view_from(axes, store->grid->open, place_of(axes, window_holding(axes, first))),
                    middle);
    if (axes == FLAT) blocks_rows((const block *)middle, 1, rows);
    for (uint64_t layer = 0; layer < extent.layer; layer++)
        for (uint64_t row = 0; row < extent.row; row++, cell += extent.col) {
            const uint64_t bits = axes == FLAT ? rows[row] : middle[layer] >> 8 * row & UINT8_MAX;
            open[cell / 64] |= bits << cell % 64;
            if (cell % 64 + extent.col > 64) open[cell / 64 + 1] = bits >> (64 - cell % 64);
        }
    store->kernel->lay_out(sums, open, cell);
}

double *tiles_open(tile_store *store, unsigned member, size_t tile) {
    const breadth_grid *grid = store->grid;
    const point first = tile_first_cell(store, tile);
    tile_supply *supply = &store->supplies[member];
    double *sums = point_within(first, grid->size) ? room_for_tile(store, supply) : NULL;
    if (!sums) return NULL;
    const uint64_t along = first.row + first.col;
    if (grid->line)
        store->kernel->lay_out(sums, &(uint64_t){grid->line[along / 64] >> along % 64},
                               tile_size(store));
    else if (grid->axes == 3)
        lay_out_tile(3, store, first, sums);
    else
        lay_out_tile(FLAT, store, first, sums);
    /* Release gives the sums to others, and acquire takes those of one that was quicker. */
    double *theirs = NULL;
    if (!atomic_compare_exchange_strong_explicit(&store->tiles[tile].sums, &theirs, sums,
                                                 memory_order_acq_rel, memory_order_acquire))
        return theirs;
    supply->opened[supply->opened_count++] = tile;
    supply->used += tile_size(store);
    /* The next tile's room, or the exchange above would wait for every line of it. */
    for (size_t i = supply->used,
                end = least_of(i + tile_size(store), sums_in_chunk(supply->chunk));
         i < end; i += CACHE_LINE / sizeof *sums)
        __builtin_prefetch(supply->chunks[supply->chunk] + i, 1, 2);
    return sums;
}

/* Relaxed: no task is opening tiles. */
static double *sums_if_open(const tile_store *store, size_t tile) {
    return atomic_load_explicit(&store->tiles[tile].sums, memory_order_relaxed);
}

double tiles_read(const tile_store *store, point cell) {
    const unsigned axes = store->grid->axes;
    const double *sums = sums_if_open(store, tile_holding(axes, store, cell));
    return sums ? sums[offset_in_tile(axes, store, cell)] : INFINITY;
}

INLINE void find_each_neighbour(unsigned axes, tile_store *store, point cell, neighbours *near) {
    for (unsigned i = 0; i < store->metric->step_count; i++) {
        const point to = point_after(cell, store->metric->steps[i].move);
        double *sum = point_within(to, store->grid->size) ? sum_of(axes, store, to) : NULL;
        near->sums[i] = sum ? sum : &store->wall;
    }
}

void find_neighbours_at_edge(tile_store *store, point cell, neighbours *near) {
    if (store->grid->axes == 3)
        find_each_neighbour(3, store, cell, near);
    else
        find_each_neighbour(FLAT, store, cell, near);
}

typedef struct settling {
    tile_store *store;
    sum_tally *tallies; /* one a member */
} settling;

static void settle_share(void *context, unsigned member, unsigned members) {
    const settling *job = context;
    const tile_store *store = job->store;
    const double limit = store->metric->limit;
    const uint64_t cells = store->field ? point_count(store->grid->size) : 0;
    sum_tally tally = {0};
    for (uint64_t at = team_share(cells, member, members),
                  end = team_share(cells, member + 1, members);
         at < end && team_poll(store->run, member); at += CELLS_A_POLL)
        store->kernel->settle(store->field + at, least_of(end - at, CELLS_A_POLL), limit, &tally);
    for (size_t opener = 0; opener < store->supply_count; opener++) {
        const tile_supply *supply = &store->supplies[opener];
        for (size_t i = team_share(supply->opened_count, member, members),
                    end = team_share(supply->opened_count, member + 1, members);
             i < end && ((i + 1) % TILES_A_POLL || team_poll(store->run, member)); i++)
            store->kernel->settle(sums_if_open(store, supply->opened[i]), tile_size(store), limit,
                                  &tally);
    }
    job->tallies[member] = tally;
}

bool tiles_settle(tile_store *store, sum_tally *tally) {
    run *run = store->run;
    uint64_t cells = store->field ? point_count(store->grid->size) : 0;
    for (size_t member = 0; member < store->supply_count; member++)
        cells += store->supplies[member].opened_count * tile_size(store);
    const unsigned width = team_width(run, cells, CELLS_A_THREAD);
    settling job = {store, memory_zeroed(run, width, sizeof *tally)};
    if (!job.tallies) return false;
    team_run(run, width, settle_share, &job);
    *tally = (sum_tally){0};
    for (unsigned member = 0; member < width; member++) {
        tally->reached += job.tallies[member].reached;
        tally->greatest = higher_of(job.tallies[member].greatest, tally->greatest);
    }
    memory_free(run, job.tallies);
    return run_ok(run);
}

static bool tile_has_more(const tile_store *store, size_t tile) {
    const metric *metric = store->metric;
    const double *sums = sums_if_open(store, tile);
    if (!sums) return false;
    const box cells = tile_cells(store, tile_first_cell(store, tile));
    point at = cells.first;
    do {
        const double sum = sums[offset_in_tile(store->grid->axes, store, at)];
        if (!(sum <= metric->limit && sum + metric->greatest_step > metric->limit)) continue;
        for (unsigned i = 0; i < metric->step_count; i++) {
            const unsigned move = metric->steps[i].move;
            if (grid_allows(store->grid, metric->moves, at, move) &&
                tiles_read(store, point_after(at, move)) > metric->limit)
                return true;
        }
    } while (box_next(cells, &at));
    return false;
}

bool tiles_have_more(const tile_store *store) {
    uint64_t looked = 0;
    for (size_t tile = 0; store->field && tile < point_count(store->count); tile++)
        if (!run_poll_every(store->run, looked++, TILES_A_POLL) || tile_has_more(store, tile))
            return true;
    for (size_t member = 0; member < store->supply_count; member++)
        for (size_t i = 0; i < store->supplies[member].opened_count; i++)
            if (!run_poll_every(store->run, looked++, TILES_A_POLL) ||
                tile_has_more(store, store->supplies[member].opened[i]))
                return true;
    return false;
}
