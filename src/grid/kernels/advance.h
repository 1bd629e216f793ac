/* The block engine. A visit floods one frontier patch through its window for eight levels with
 * shifts and masks, and the union over all patches is exactly the cells within eight steps. */
#ifndef BREADTH_GRID_KERNELS_ADVANCE_H
#define BREADTH_GRID_KERNELS_ADVANCE_H

#include "grid/kernels/view.h"

/* Filing a visit's results takes unpredictable branches. Put off for a batch, they no longer wait
 * for its flood, and the CPU can overlap one flood with the next. */
enum { BATCH = 16, PREFETCH_AHEAD = 6 };

/* A window overlaps 3 x 3 patches, its pieces. Along either axis, this is the half of the window's
 * first or second block that a piece takes. */
#define HALF_FOR(piece, side)                                                                      \
    ((piece) == (side) ? FIRST_HALF : (piece) == (side) + 1 ? SECOND_HALF : NO_HALF)
#define PIECE_WORD(row, col, down, across) WORD_HALVES(HALF_FOR(row, down), HALF_FOR(col, across))
#define PIECE_STACK(row, col, across)                                                              \
    {                                                                                              \
        PIECE_WORD(row, col, 0, across), PIECE_WORD(row, col, 0, across),                          \
            PIECE_WORD(row, col, 1, across), PIECE_WORD(row, col, 1, across)                       \
    }
#define PIECE(row, col) [8 * (col) + (row)] = {PIECE_STACK(row, col, 0), PIECE_STACK(row, col, 1)}

static const struct piece {
    _Alignas(CACHE_LINE) uint64_t left[BLOCK_WORDS];
    uint64_t right[BLOCK_WORDS];
} PIECES[] = {PIECE(0, 0), PIECE(1, 0), PIECE(2, 0), PIECE(0, 1), PIECE(1, 1),
              PIECE(2, 1), PIECE(0, 2), PIECE(1, 2), PIECE(2, 2)};

/* Bit 8 c + r is set if the piece in row r and column c has cells. */
INLINE unsigned pieces_in(stacks cells) {
    const sheet first = sheet_of_words(WORD_HALVES(FIRST_HALF | SECOND_HALF, FIRST_HALF));
    const sheet middle = sheet_or(sheet_without(cells.left, first), sheet_and(cells.right, first));
    unsigned found = sheet_occupied_dwords(sheet_and(cells.left, first)) |
                     sheet_occupied_dwords(middle) << 8 |
                     sheet_occupied_dwords(sheet_without(cells.right, first)) << 16;
    /* Join even rows with odd ones, then the top block's second half with the bottom's first. */
    found |= found >> 2;
    return (found & 0x030303) | (found & 0x303030) >> 3;
}

/* The level after a stride, as one visit found it. */
typedef struct finding {
    stacks cells[2];
    table *table;
    place at;
    unsigned pieces;
} finding;

INLINE void file_finding(run *run, const finding *found, colour colours) {
    if (!table_reserve(run, found->table, 9, 1)) return;
    for (unsigned left = found->pieces; left; left &= left - 1) {
        const unsigned number = (unsigned)__builtin_ctz(left);
        const place at = found->at + place_at(number % 8, number / 8) - place_at(1, 1);
        block *patch = table_entry(found->table, at, 1);
        for (colour colour = BLACK; colour <= WHITE; colour++) {
            if (!includes(colours, colour)) continue;
            const stacks *cells = &found->cells[colour];
            sheet_add_halves_to(
                &patch->words[2 * colour],
                sheet_or(sheet_and(cells->left, sheet_load(PIECES[number].left)),
                         sheet_and(cells->right, sheet_load(PIECES[number].right))));
        }
    }
}

/* Relaxed: no thread reads this plane until the barrier that ends the stride. */
static void mark_shared(block *marked, const block *cells) {
    for (int i = 0; i < BLOCK_WORDS; i++)
        if (cells->words[i])
            __atomic_fetch_or(&marked->words[i], cells->words[i], __ATOMIC_RELAXED);
}

/* Returns all that this thread knows the stride to have marked in the window. */
INLINE quad mark(view view, size_t index, quad reached, bool alone) {
    block *top = view.write + index * view.planes, *bottom = top + view.pitch * view.planes;
    block *parts[WINDOW_BLOCKS] = {top, top + view.planes, bottom, bottom + view.planes};
    if (__builtin_expect(alone, 1)) {
        for (int i = 0; i < WINDOW_BLOCKS; i++) {
            reached.part[i] = sheet_or(sheet_load(parts[i]), reached.part[i]);
            sheet_store(parts[i], reached.part[i]);
        }
        return reached;
    }
    block cells[WINDOW_BLOCKS];
    for (int i = 0; i < WINDOW_BLOCKS; i++) sheet_store(&cells[i], reached.part[i]);
    for (int i = 0; i < WINDOW_BLOCKS; i++) mark_shared(parts[i], &cells[i]);
    return quad_load(cells, 1, 2);
}

/* What a stride may be. The common kinds are compiled with all three constant. */
typedef struct gait {
    breadth_moves moves;
    colour colours;
    unsigned levels; /* even, unless there are both colours */
} gait;

typedef struct visit {
    size_t index;
    ground ground;
    window seeds;
    window reached; /* the stride's levels */
    window beyond;  /* at least the next level */
} visit;

/* Each step waits for the one before, so visits of one colour take theirs side by side. */
INLINE void flood_windows(visit *visits, unsigned count, gait gait) {
    const colour own = gait.colours, other = !own;
    if (own == BOTH_COLOURS) {
        for (unsigned level = 1; level < gait.levels; level++)
            visits->reached = grown(visits->reached, &visits->ground, gait.moves);
        visits->beyond = grown(visits->reached, &visits->ground, gait.moves);
        return;
    }
#pragma GCC unroll 8
    for (unsigned level = 1; level <= gait.levels; level++)
#pragma GCC unroll 2
        for (unsigned i = 0; i < count; i++) {
            visit *v = &visits[i];
            const colour from = level % 2 ? own : other;
            window *to = level < gait.levels ? &v->reached : &v->beyond;
            to->of[!from] = stepped(v->reached.of[from], from, &v->ground);
        }
}

/* Marks what a visit reached, and keeps what it found beyond that is not known to be marked. */
INLINE void conclude(const stride *stride, view view, colour colours, const visit *visit,
                     outputs next, finding *found) {
    const bool alone = band_holds(stride->interior, found->at);
    window reached = visit->reached;
    if (colours != BOTH_COLOURS)
        reached.of[colours] = shade_or(reached.of[colours], visit->seeds.of[colours]);
    marks_touch(stride->marks, found->at);
    const quad marked = mark(view, visit->index, quad_of(reached), alone);
    stacks any = {0};
    for (colour colour = BLACK; colour <= WHITE; colour++) {
        if (!includes(colours, colour)) continue;
        stacks cells = stacks_of(visit->beyond.of[colour]), old = stacks_in(marked, colour);
        cells =
            (stacks){sheet_without(cells.left, old.left), sheet_without(cells.right, old.right)};
        any = (stacks){sheet_or(any.left, cells.left), sheet_or(any.right, cells.right)};
        found->cells[colour] = cells;
    }
    found->pieces = pieces_in(any);
    found->table = alone ? next.interior : next.border;
}

/* Visits `count` patches from the first. Returns how many had true frontier cells. */
INLINE size_t visit_patches(const stride *stride, view view, gait gait, list patches, size_t first,
                            unsigned count, outputs next, trail *trail, finding *found) {
    visit visits[2];
    size_t live = 0;
#pragma GCC unroll 2
    for (unsigned i = 0; i < count; i++) {
        const place at = found[i].at = patches.places[first + i];
        const block *patch = &patches.blocks[first + i];
        if (first + i + PREFETCH_AHEAD < patches.count)
            prefetch(view, patches.places[first + i + PREFETCH_AHEAD]);
        visits[i].index = index_of(view, at);
        visits[i].ground = ground_at(view, visits[i].index);
        visits[i].reached = visits[i].seeds = seeds_of(patch, gait.colours, &visits[i].ground);
        const bool is_live = window_any(visits[i].seeds);
        live += is_live;
        if (!trail) continue;
        trail->prints[trail->count] = (footprint){*patch, at, stride->first_level};
        trail->count += is_live;
    }
    flood_windows(visits, count, gait);
#pragma GCC unroll 2
    for (unsigned i = 0; i < count; i++)
        conclude(stride, view, gait.colours, &visits[i], next, &found[i]);
    return live;
}

INLINE size_t advance_as(const stride *stride, const list *frontier, outputs next, trail *trail,
                         gait gait) {
    const view view = view_of(stride);
    const list patches = *frontier;
    finding findings[BATCH];
    size_t live = 0;
    for (size_t first = 0; first < patches.count; first += BATCH) {
        const size_t count = patches.count - first < BATCH ? patches.count - first : BATCH;
        size_t i = 0;
        for (; gait.colours != BOTH_COLOURS && i + 2 <= count; i += 2)
            live +=
                visit_patches(stride, view, gait, patches, first + i, 2, next, trail, findings + i);
        for (; i < count; i++)
            live +=
                visit_patches(stride, view, gait, patches, first + i, 1, next, trail, findings + i);
        for (i = 0; i < count; i++) file_finding(stride->run, &findings[i], gait.colours);
    }
    return live;
}

/* Each kind is a function of its own, so that one's set-up does not weigh on another. */
#define ADVANCE_AS(name, ...)                                                                      \
    __attribute__((noinline)) static size_t name(const stride *stride, const list *frontier,       \
                                                 outputs next, trail *trail) {                     \
        return advance_as(stride, frontier, next, trail, (gait){__VA_ARGS__});                     \
    }

ADVANCE_AS(advance_black, BREADTH_MOVES_STRAIGHT, BLACK, STRIDE_LEVELS)
ADVANCE_AS(advance_white, BREADTH_MOVES_STRAIGHT, WHITE, STRIDE_LEVELS)
ADVANCE_AS(advance_straight, BREADTH_MOVES_STRAIGHT, BOTH_COLOURS, stride->levels)
ADVANCE_AS(advance_diagonal, BREADTH_MOVES_DIAGONAL, BOTH_COLOURS, stride->levels)
ADVANCE_AS(advance_cutting, BREADTH_MOVES_DIAGONAL_CUT, BOTH_COLOURS, stride->levels)

static size_t advance(const stride *stride, const list *frontier, outputs next, trail *trail) {
    if (stride->colour != BOTH_COLOURS && stride->levels == STRIDE_LEVELS)
        return (stride->colour == BLACK ? advance_black : advance_white)(stride, frontier, next,
                                                                         trail);
    if (stride->moves == BREADTH_MOVES_STRAIGHT)
        return advance_straight(stride, frontier, next, trail);
    return (stride->moves == BREADTH_MOVES_DIAGONAL ? advance_diagonal : advance_cutting)(
        stride, frontier, next, trail);
}

#endif
