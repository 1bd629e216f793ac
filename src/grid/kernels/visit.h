/* The block engine: a visit floods one frontier patch through its window for eight levels with
 * shifts and masks, and the union over all patches is exactly the cells within eight steps.
 * Each kernel defines KERNEL_NAME and VECTOR_BYTES, and includes this file. */
#include "grid/kernel.h"
#include "grid/kernels/window.h"

enum { PIECES = 9, PREFETCH_AHEAD = 6 };

/* A window overlaps 3 x 3 patches, its pieces. Along either axis, this is the half of the window's
 * first or second block that a piece takes. */
#define HALF_FOR(piece, side)                                                                      \
    ((piece) == (side) ? FIRST_HALF : (piece) == (side) + 1 ? SECOND_HALF : NO_HALF)
#define PIECE_PART(row, col, part)                                                                 \
    BLOCK_HALVES(HALF_FOR(row, (part) / 2), HALF_FOR(col, (part) % 2))
#define PIECE(row, col, area)                                                                      \
    {                                                                                              \
        {PIECE_PART(row, col, 0), PIECE_PART(row, col, 1), PIECE_PART(row, col, 2),                \
         PIECE_PART(row, col, 3)},                                                                 \
            (((place)(row)-1) << 32) + (place)(col)-1, area                                        \
    }

static const struct piece {
    _Alignas(sizeof(block)) block parts[WINDOW_BLOCKS];
    place offset;
    uint32_t area; /* its bits in occupancy() */
} PIECE_TABLE[PIECES] = {
    PIECE(0, 0, 0x00000011), PIECE(0, 1, 0x00000066), PIECE(0, 2, 0x00000088),
    PIECE(1, 0, 0x00111100), PIECE(1, 1, 0x00666600), PIECE(1, 2, 0x00888800),
    PIECE(2, 0, 0x11000000), PIECE(2, 1, 0x66000000), PIECE(2, 2, 0x88000000),
};

static const uint8_t PIECE_OF_BIT[32] = {0, 1, 1, 2, 0, 1, 1, 2, 3, 4, 4, 5, 3, 4, 4, 5,
                                         3, 4, 4, 5, 3, 4, 4, 5, 6, 7, 7, 8, 6, 7, 7, 8};

static const uint32_t AREA_OF_PART[WINDOW_BLOCKS] = {0x3333, 0xcccc, 0x33330000, 0xcccc0000};

INLINE quad quad_load(const block *first, size_t across, size_t down) {
    return (quad){{square_load(first), square_load(first + across), square_load(first + down),
                   square_load(first + down + across)}};
}

INLINE square piece_of(quad cells, const struct piece *piece) {
    return (cells.part[0] & square_load(&piece->parts[0])) |
           (cells.part[1] & square_load(&piece->parts[1])) |
           (cells.part[2] & square_load(&piece->parts[2])) |
           (cells.part[3] & square_load(&piece->parts[3]));
}

/* The inverse, for the middle piece. */
INLINE window window_of_patch(square patch) {
    quad middle = quad_load(PIECE_TABLE[PIECES / 2].parts, 1, 2);
    return both(window_of((quad){{patch, patch, patch, patch}}), window_of(middle));
}

typedef struct ground {
    window open, free; /* free: open and not marked */
} ground;

/* Straight moves drop the cells that they leave, which saves work: any cell that was reached comes
 * back every second step, by stepping to and fro. Seeds with no free neighbour do not. */
INLINE window step(window at, const ground *ground, breadth_moves moves) {
    window near;
    if (moves == BREADTH_MOVES_STRAIGHT) {
        near = either(moved_sideways_or(at, swapped(at)), rotated(at));
    } else if (moves == BREADTH_MOVES_DIAGONAL_CUT) {
        window row = moved_sideways_or(at, at);
        near = either(row, moved_up_or_down(row));
    } else {
        /* A diagonal move must be possible both ways round the corner. */
        window open = ground->open, upright = both(moved_up_or_down(at), open);
        window east = moved_east_into(at, open), west = moved_west_into(at, open);
        near = either(either(at, upright), either(east, west));
        near = either(near, moved_east_into(upright, moved_up_or_down(east)));
        near = either(near, moved_west_into(upright, moved_up_or_down(west)));
    }
    return both(near, ground->free);
}

/* What the loops below need of a stride, in locals that no store can alias. */
typedef struct view {
    const block *open;
    block *read, *write;
    size_t pitch, planes;
} view;

INLINE view view_of(const stride *stride) {
    block *planes = stride->marks->blocks;
    return (view){stride->grid->blocks, planes + stride->read_plane, planes + stride->write_plane,
                  stride->grid->pitch, stride->marks->planes};
}

INLINE size_t index_of(view view, place at) { return place_row(at) * view.pitch + place_col(at); }

INLINE ground ground_at(view view, size_t index) {
    quad open = quad_load(view.open + index, 1, view.pitch);
    quad free = quad_load(view.read + index * view.planes, view.planes, view.pitch * view.planes);
    for (int i = 0; i < WINDOW_BLOCKS; i++) free.part[i] = open.part[i] & ~free.part[i];
    return (ground){window_of(open), window_of(free)};
}

INLINE void prefetch(view view, place at) {
    size_t index = index_of(view, at);
    for (size_t row = 0; row < 2; row++, index += view.pitch)
        for (size_t col = 0; col < 2; col++) {
            __builtin_prefetch(view.open + index + col);
            __builtin_prefetch(view.write + (index + col) * view.planes);
        }
}

/* Relaxed: no thread reads this plane until the barrier that ends the stride. */
static void mark_shared(block *marked, const block *cells) {
    for (int i = 0; i < BLOCK_WORDS; i++)
        if (cells->words[i])
            __atomic_fetch_or(&marked->words[i], cells->words[i], __ATOMIC_RELAXED);
}

INLINE void mark(view view, size_t index, quad reached, bool alone) {
    block *top = view.write + index * view.planes, *bottom = top + view.pitch * view.planes;
    block *parts[WINDOW_BLOCKS] = {top, top + view.planes, bottom, bottom + view.planes};
    if (__builtin_expect(alone, 1)) {
        for (int i = 0; i < WINDOW_BLOCKS; i++)
            square_store(parts[i], square_load(parts[i]) | reached.part[i]);
        return;
    }
    block cells[WINDOW_BLOCKS];
    for (int i = 0; i < WINDOW_BLOCKS; i++) square_store(&cells[i], reached.part[i]);
    for (int i = 0; i < WINDOW_BLOCKS; i++) mark_shared(parts[i], &cells[i]);
}

INLINE void scatter(table *next, place at, window last) {
    quad cells = quad_of(last);
    for (uint32_t left = occupancy(last); left;) {
        const struct piece *piece = &PIECE_TABLE[PIECE_OF_BIT[__builtin_ctz(left)]];
        left &= ~piece->area;
        block *patch = table_entry(next, at + piece->offset, 1);
        square_store(patch, square_load(patch) | piece_of(cells, piece));
    }
}

INLINE size_t advance_as(const stride *stride, const list *frontier, outputs next, trail *trail,
                         breadth_moves moves, unsigned levels) {
    const view view = view_of(stride);
    const list patches = *frontier;
    size_t live = 0;
    for (size_t i = 0; i < patches.count; i++) {
        if (i + PREFETCH_AHEAD < patches.count) prefetch(view, patches.places[i + PREFETCH_AHEAD]);
        const place at = patches.places[i];
        const size_t index = index_of(view, at);
        const ground ground = ground_at(view, index);
        const window seeds = both(window_of_patch(square_load(&patches.blocks[i])), ground.free);
        if (!occupancy(seeds)) continue;
        live++;
        if (trail)
            trail->prints[trail->count++] = (footprint){patches.blocks[i], at, stride->first_level};

        window before = seeds, latest = seeds;
#pragma GCC unroll 8
        for (unsigned level = 1; level < levels; level++) {
            before = latest;
            latest = step(latest, &ground, moves);
        }
        const window reached = either(either(seeds, before), latest);
        const window last = without(step(latest, &ground, moves), reached);

        const bool alone = band_holds(stride->interior, at);
        table *table = alone ? next.interior : next.border;
        marks_touch(stride->marks, at);
        mark(view, index, quad_of(reached), alone);
        if (table_reserve(stride->run, table, PIECES, 1)) scatter(table, at, last);
    }
    return live;
}

static size_t advance(const stride *stride, const list *frontier, outputs next, trail *trail) {
    if (stride->levels < STRIDE_LEVELS)
        return advance_as(stride, frontier, next, trail, stride->moves, stride->levels);
    if (stride->moves == BREADTH_MOVES_STRAIGHT)
        return advance_as(stride, frontier, next, trail, BREADTH_MOVES_STRAIGHT, STRIDE_LEVELS);
    if (stride->moves == BREADTH_MOVES_DIAGONAL)
        return advance_as(stride, frontier, next, trail, BREADTH_MOVES_DIAGONAL, STRIDE_LEVELS);
    return advance_as(stride, frontier, next, trail, BREADTH_MOVES_DIAGONAL_CUT, STRIDE_LEVELS);
}

/* Fills `within` up to `last_level`, taking no more than `steps` steps. Returns all it reached. */
INLINE window spread(window reached, const ground *ground, breadth_moves moves, unsigned steps,
                     unsigned last_level, ripples *ripples) {
    for (unsigned level = 0;; level++) {
        quad cells = quad_of(reached);
        for (int i = 0; i < WINDOW_BLOCKS; i++)
            square_store(&ripples->within[level][i], cells.part[i]);
        if (level == last_level) return reached;
        if (level < steps) reached = either(reached, step(reached, ground, moves));
    }
}

INLINE void survey_as(const stride *stride, const list *frontier, outputs reached,
                      breadth_moves moves) {
    const view view = view_of(stride);
    _Alignas(CACHE_LINE) ripples ripples;
    for (size_t i = 0; i < frontier->count; i++) {
        const place at = frontier->places[i];
        const ground ground = ground_at(view, index_of(view, at));
        const window seeds = both(window_of_patch(square_load(&frontier->blocks[i])), ground.free);
        if (!occupancy(seeds)) continue;
        const uint32_t occupied = occupancy(
            spread(seeds, &ground, moves, stride->levels - 1, STRIDE_LEVELS - 1, &ripples));
        table *table = band_holds(stride->interior, at) ? reached.interior : reached.border;
        if (!table_reserve(stride->run, table, WINDOW_BLOCKS, STRIDE_LEVELS)) return;
        unsigned parts = 0;
        for (unsigned part = 0; part < WINDOW_BLOCKS; part++)
            parts |= (unsigned)((occupied & AREA_OF_PART[part]) != 0) << part;
        for (; parts; parts &= parts - 1) {
            unsigned part = (unsigned)__builtin_ctz(parts);
            block *within = table_entry(table, window_part(at, part), STRIDE_LEVELS);
            for (int level = 0; level < STRIDE_LEVELS; level++)
                square_store(&within[level], square_load(&within[level]) |
                                                 square_load(&ripples.within[level][part]));
        }
    }
}

static void survey(const stride *stride, const list *frontier, outputs reached) {
    if (stride->moves == BREADTH_MOVES_STRAIGHT)
        survey_as(stride, frontier, reached, BREADTH_MOVES_STRAIGHT);
    else
        survey_as(stride, frontier, reached, stride->moves);
}

static void ripple(const breadth_grid *grid, breadth_moves moves, place at, const block *seeds,
                   ripples *ripples) {
    const window open = window_of(quad_load(grid->blocks + grid_index(grid, at), 1, grid->pitch));
    spread(window_of_patch(square_load(seeds)), &(ground){open, open}, moves, STRIDE_LEVELS,
           STRIDE_LEVELS, ripples);
}

INLINE uint64_t cells_in(const block *cells) {
    int count = 0;
    for (int i = 0; i < BLOCK_WORDS; i++) count += __builtin_popcountll(cells->words[i]);
    return (uint64_t)count;
}

static void tally(const list *reached, uint64_t within[STRIDE_LEVELS]) {
    uint64_t sums[STRIDE_LEVELS] = {0};
    for (size_t i = 0; i < reached->count; i++)
        for (size_t level = 0; level < STRIDE_LEVELS; level++)
            sums[level] += cells_in(&reached->blocks[i * STRIDE_LEVELS + level]);
    memcpy(within, sums, sizeof sums);
}

static uint64_t count(const block *blocks, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) sum += cells_in(&blocks[i]);
    return sum;
}

const kernel KERNEL_NAME = {advance, survey, ripple, tally, count};
