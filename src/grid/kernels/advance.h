/* One stride. A visit floods one frontier patch through its window for eight levels with shifts and
 * masks, and the union over all patches is exactly the cells within eight steps. */
#ifndef BREADTH_GRID_KERNELS_ADVANCE_H
#define BREADTH_GRID_KERNELS_ADVANCE_H

#include "grid/kernels/window.h"

/* A window overlaps 3 x 3 patches, its pieces. Which of them a visit reaches is unpredictable, so
 * visits are made in batches with no such branch, and then one loop files the pieces of a batch. */
enum { PIECES = 9, BATCH = 6, LOG_AHEAD = 16 };
_Static_assert(BATCH <= 64 / PIECES && BATCH % VISITS_AT_ONCE == 0,
               "one word has a batch's pieces");

/* Along either axis, this is the half of the window's first or second block that a piece takes. */
#define HALF_FOR(piece, side)                                                                      \
    ((piece) == (side) ? FIRST_HALF : (piece) == (side) + 1 ? SECOND_HALF : NO_HALF)
#define PIECE_BLOCK(row, col, down, across)                                                        \
    WORD_HALVES(HALF_FOR(row, down), HALF_FOR(col, across)),                                       \
        WORD_HALVES(HALF_FOR(row, down), HALF_FOR(col, across))
#define PIECE_MASK(row, col)                                                                       \
    {                                                                                              \
        .words = {                                                                                 \
            PIECE_BLOCK(row, col, 0, 0),                                                           \
            PIECE_BLOCK(row, col, 1, 0),                                                           \
            PIECE_BLOCK(row, col, 0, 1),                                                           \
            PIECE_BLOCK(row, col, 1, 1)                                                            \
        }                                                                                          \
    }
#define PIECE_OFFSET(row, col) (((place)(row) << 32) + (col) - ((place)1 << 32) - 1)
#define EACH_PIECE(of)                                                                             \
    of(0, 0), of(1, 0), of(2, 0), of(0, 1), of(1, 1), of(2, 1), of(0, 2), of(1, 2), of(2, 2)

static const tile_layer PIECE_MASKS[PIECES] = {EACH_PIECE(PIECE_MASK)}; /* by columns */
static const place PIECE_OFFSETS[PIECES] = {EACH_PIECE(PIECE_OFFSET)};

/* Bit 3 c + r is set if the piece in row r and column c has cells. */
INLINE uint64_t pieces_in(layer by_columns) {
    unsigned found = occupied_thirds(by_columns);
    /* Join even rows with odd ones, then the top block's second half with the bottom's first. */
    found |= found >> 2;
    found = (found & 0x030303) | (found & 0x303030) >> 3;
    return (found & 07) | (found >> 5 & 070) | found >> 16 << 6;
}

/* What a stride may be. The common kinds are compiled with all of this constant. */
typedef struct stride_kind {
    breadth_moves moves;
    colour colours;
    unsigned levels; /* all eight, unless there are both colours */
    bool keeps_level_sets;
} stride_kind;

/* The way from a window's first block to its others, in bytes. Locals that no store can alias. */
typedef struct spacing {
    ptrdiff_t open_down, marks_across, marks_down;
    ptrdiff_t to_older, to_write; /* from the plane that is read */
} spacing;

/* A window's first block in the grid, and in the plane of the marks that is read. */
typedef struct location {
    const char *open;
    char *marks;
} location;

/* What the visits of a batch have found, with a few bits for each in the masks. */
typedef struct findings {
    layer beyond[BATCH][2]; /* by columns */
    block level_sets[BATCH][STRIDE_LEVELS][WINDOW_BLOCKS];
} findings;

typedef struct batch_masks {
    uint64_t pieces, blocks, live;
} batch_masks;

typedef struct visit {
    char *marks;
    window open, unmarked;
    window seeds;
    window reached; /* the stride's levels */
    window beyond;  /* at least the next level */
} visit;

INLINE bool includes(colour colours, colour colour) {
    return colours == BOTH_COLOURS || colours == colour;
}

/* Also notes that the windows are touched, and fetches them. */
INLINE void locate_batch(const stride *stride, spacing spacing, block_list batch, bool prefetch,
                         location *locations) {
    const marks marks = *stride->marks;
    const block *const open = stride->grid->blocks;
    const size_t pitch = stride->grid->pitch, plane = stride->read_plane;
#pragma GCC unroll 1
    for (size_t i = 0; i < batch.count; i++) {
        const place at = batch.places[i];
        const location first = locations[i] =
            (location){(const char *)(open + place_row(at) * pitch + place_col(at)),
                       (char *)(marks_at(&marks, at) + plane)};
        marks_touch(&marks, at);
        for (ptrdiff_t row = 0; prefetch && row < 2; row++)
            for (ptrdiff_t col = 0; col < 2; col++) {
                __builtin_prefetch(first.open + row * spacing.open_down +
                                   col * (ptrdiff_t)sizeof(block));
                __builtin_prefetch(first.marks + row * spacing.marks_down +
                                   col * spacing.marks_across);
            }
    }
}

INLINE window_blocks blocks_without(window_blocks cells, const char *plane, spacing spacing) {
    const char *below = plane + spacing.marks_down;
    return (window_blocks){
        layer_without(cells.top, layer_load_halves(plane, plane + spacing.marks_across)),
        layer_without(cells.bottom, layer_load_halves(below, below + spacing.marks_across))};
}

INLINE void begin_visit(visit *visit, spacing spacing, colour colours, location first,
                        const block *patch) {
    static const tile_layer middle = {.words = {0, 0x0ff00ff00ff00ff0, 0x0ff00ff00ff00ff0, 0, //
                                                0, 0x0ff00ff00ff00ff0, 0x0ff00ff00ff00ff0, 0}};
    visit->marks = first.marks;
    const window_blocks open = {layer_load(first.open), layer_load(first.open + spacing.open_down)};
    window_blocks unmarked = blocks_without(open, first.marks, spacing);
    if (__builtin_expect(spacing.to_older != 0, false))
        unmarked = blocks_without(unmarked, first.marks + spacing.to_older, spacing);
    visit->open = window_of(open);
    visit->unmarked = window_of(unmarked);
    visit->seeds = (window){0};
    for (colour colour = BLACK; colour <= WHITE; colour++)
        if (includes(colours, colour))
            visit->seeds.of[colour] = layer_and(
                layer_and(rows_from_patch(&patch->words[2 * colour]), layer_load(&middle)),
                visit->unmarked.of[colour]);
    visit->reached = visit->seeds;
}

INLINE void flood_both_colours(visit *visit, stride_kind kind, block (*level_sets)[WINDOW_BLOCKS]) {
    for (unsigned level = 0; level < (kind.keeps_level_sets ? STRIDE_LEVELS : kind.levels);
         level++) {
        if (level > 0 && level < kind.levels)
            visit->reached = grown(visit->reached, visit->open, visit->unmarked, kind.moves);
        if (kind.keeps_level_sets) blocks_store(level_sets[level], blocks_of(visit->reached));
    }
    visit->beyond = grown(visit->reached, visit->open, visit->unmarked, kind.moves);
}

/* A level needs only the layer of the one before. Cells of earlier levels come back by stepping to
 * and fro, but for seeds that have nowhere to step. */
INLINE void flood_one_colour(visit *visits, unsigned count, stride_kind kind,
                             block (*level_sets)[STRIDE_LEVELS][WINDOW_BLOCKS]) {
    const colour own = kind.colours, other = !own;
#pragma GCC unroll 8
    for (unsigned level = 1; level <= STRIDE_LEVELS; level++)
#pragma GCC unroll 4
        for (unsigned i = 0; i < count; i++) {
            visit *v = &visits[i];
            const colour from = level % 2 ? own : other;
            window *to = level < STRIDE_LEVELS ? &v->reached : &v->beyond;
            to->of[!from] = open_neighbours(v->reached.of[from], from, v->unmarked.of[!from]);
            if (level % 2 == 0) continue;
            window whole = v->reached;
            whole.of[own] = layer_or(whole.of[own], v->seeds.of[own]);
            if (kind.keeps_level_sets) blocks_store(level_sets[i][level / 2], blocks_of(whole));
            if (level == STRIDE_LEVELS - 1) v->reached = whole;
        }
}

INLINE layer mark_two_blocks(char *first, ptrdiff_t across, layer reached) {
    const layer marked = layer_or(layer_load_halves(first, first + across), reached);
    layer_store_halves(first, first + across, marked);
    return marked;
}

/* Marks what a visit reached, and keeps what it found beyond that is not marked by now. No atomics
 * are needed, since windows that overlap are never visited at once: see bands.h. */
INLINE void end_visit(const visit *visit, spacing spacing, stride_kind kind, unsigned number,
                      findings *found, batch_masks *masks) {
    const window_blocks reached = blocks_of(visit->reached);
    char *write = visit->marks + spacing.to_write;
    const layer top = mark_two_blocks(write, spacing.marks_across, reached.top);
    const layer bottom =
        mark_two_blocks(write + spacing.marks_down, spacing.marks_across, reached.bottom);
    layer any = {0};
    for (colour colour = BLACK; colour <= WHITE; colour++) {
        if (!includes(kind.colours, colour)) continue;
        found->beyond[number][colour] = layer_without(columns_from_rows(visit->beyond.of[colour]),
                                                      columns_from_blocks(top, bottom, colour));
        any = layer_or(any, found->beyond[number][colour]);
    }
    masks->pieces |= pieces_in(any) << PIECES * number;
    masks->live |= (uint64_t)layer_any(layer_or(visit->seeds.of[BLACK], visit->seeds.of[WHITE]))
                   << number;
    if (kind.keeps_level_sets)
        masks->blocks |=
            (uint64_t)(occupied_blocks(reached.top) | occupied_blocks(reached.bottom) << 2)
            << WINDOW_BLOCKS * number;
}

/* Makes `count` visits side by side, from number `first` in the batch. */
INLINE void visit_patches(spacing spacing, stride_kind kind, const location *locations,
                          const block *patches, unsigned first, unsigned count, findings *found,
                          batch_masks *masks) {
    visit visits[VISITS_AT_ONCE];
#pragma GCC unroll 4
    for (unsigned i = 0; i < count; i++)
        begin_visit(&visits[i], spacing, kind.colours, locations[first + i], &patches[first + i]);
    if (kind.colours == BOTH_COLOURS)
        flood_both_colours(visits, kind, found->level_sets[first]);
    else
        flood_one_colour(visits, count, kind, &found->level_sets[first]);
#pragma GCC unroll 4
    for (unsigned i = 0; i < count; i++)
        end_visit(&visits[i], spacing, kind, first + i, found, masks);
}

INLINE void file_pieces(run *run, block_map *next, colour colours, const place *places,
                        const findings *found, uint64_t pieces) {
    if (!pieces || !block_map_reserve(run, next, cells_in(pieces), 1)) return;
    block_map map = *next;
    for (; pieces; pieces &= pieces - 1) {
        const unsigned bit = (unsigned)__builtin_ctzll(pieces), visit = bit / PIECES,
                       piece = bit % PIECES;
        block *patch = block_map_entry(&map, places[visit] + PIECE_OFFSETS[piece], 1);
        for (colour colour = BLACK; colour <= WHITE; colour++)
            if (includes(colours, colour))
                add_to_patch(&patch->words[2 * colour], layer_and(found->beyond[visit][colour],
                                                                  layer_load(&PIECE_MASKS[piece])));
    }
    next->list.count = map.list.count;
}

INLINE void file_level_sets(run *run, block_map *level_sets, unsigned depth, const place *places,
                            const findings *found, uint64_t blocks) {
    if (!block_map_reserve(run, level_sets, cells_in(blocks), depth)) return;
    block_map map = *level_sets;
    for (; blocks; blocks &= blocks - 1) {
        const unsigned bit = (unsigned)__builtin_ctzll(blocks);
        const unsigned visit = bit / WINDOW_BLOCKS, part = bit % WINDOW_BLOCKS;
        block *entry = block_map_entry(&map, window_part(places[visit], part), depth);
        for (unsigned i = 0; i < depth; i++)
            *(loose_block *)&entry[i] |= *(const loose_block *)&found->level_sets[visit][i][part];
    }
    level_sets->list.count = map.list.count;
}

INLINE void log_patches(patch_log *log, block_list batch, uint64_t live, uint64_t level) {
    struct logged_patch *next = log->patches + log->count;
    for (unsigned i = 0; i < batch.count; next += live >> i++ & 1) {
        __builtin_prefetch(next + LOG_AHEAD, 1); /* a long round's log outgrows the cache */
        *next = (struct logged_patch){batch.blocks[i], batch.places[i], level};
    }
    log->count += cells_in(live);
}

INLINE batch_masks visit_batch(spacing spacing, stride_kind kind, block_list batch,
                               const location *locations, findings *found) {
    batch_masks masks = {0};
    unsigned i = 0;
    for (; kind.colours != BOTH_COLOURS && i + VISITS_AT_ONCE <= batch.count; i += VISITS_AT_ONCE)
        visit_patches(spacing, kind, locations, batch.blocks, i, VISITS_AT_ONCE, found, &masks);
    for (; i < batch.count; i++)
        visit_patches(spacing, kind, locations, batch.blocks, i, 1, found, &masks);
    return masks;
}

INLINE size_t file_batch(const stride *stride, const stride_output *output, stride_kind kind,
                         block_list batch, const findings *found, batch_masks masks) {
    if (output->log) log_patches(output->log, batch, masks.live, stride->first_level);
    file_pieces(stride->run, output->next, kind.colours, batch.places, found, masks.pieces);
    if (kind.keeps_level_sets)
        file_level_sets(stride->run, output->level_sets, level_set_count(kind.colours),
                        batch.places, found, masks.blocks);
    return cells_in(masks.live);
}

INLINE block_list batch_from(block_list patches, size_t first) {
    return (block_list){patches.places + first, patches.blocks + first,
                        .count = least_of(patches.count - first, BATCH)};
}

INLINE spacing spacing_of(const stride *stride) {
    const ptrdiff_t size = sizeof(block), read = stride->read_plane;
    return (spacing){(ptrdiff_t)stride->grid->pitch * size, (ptrdiff_t)stride->marks->planes * size,
                     (ptrdiff_t)stride->marks->row_blocks * size,
                     (stride->older_plane - read) * size, (stride->write_plane - read) * size};
}

/* While one batch is visited, the next is being fetched, and the one before is filed only after it.
 * So the CPU waits neither for memory nor for the end of a flood. */
INLINE size_t advance_as(const stride *stride, const block_list *frontier,
                         const stride_output *output, stride_kind kind) {
    const spacing spacing = spacing_of(stride);
    location locations[2][BATCH];
    findings found[2];
    if (kind.colours != BOTH_COLOURS && frontier->count == 1) { /* a corridor pays for no loops */
        const block_list patch = {frontier->places, frontier->blocks, .count = 1};
        locate_batch(stride, spacing, patch, false, locations[0]);
        return file_batch(stride, output, kind, patch, found,
                          visit_batch(spacing, kind, patch, locations[0], found));
    }
    const block_list patches = *frontier;
    batch_masks masks = {0};
    size_t live = 0;
    if (patches.count == 0) return 0;
    locate_batch(stride, spacing, batch_from(patches, 0), false, locations[0]);
    for (size_t first = 0, turn = 0; first < patches.count + BATCH; first += BATCH, turn ^= 1) {
        const batch_masks earlier = masks;
        if (first + BATCH < patches.count)
            locate_batch(stride, spacing, batch_from(patches, first + BATCH), true,
                         locations[!turn]);
        if (first < patches.count)
            masks = visit_batch(spacing, kind, batch_from(patches, first), locations[turn],
                                &found[turn]);
        if (first > 0)
            live += file_batch(stride, output, kind, batch_from(patches, first - BATCH),
                               &found[!turn], earlier);
    }
    return live;
}

/* Each kind is a function of its own, so that one's set-up does not weigh on another. */
#define ADVANCE_AS(name, ...)                                                                      \
    __attribute__((noinline)) static size_t name(const stride *stride, const block_list *frontier, \
                                                 const stride_output *output) {                    \
        return advance_as(stride, frontier, output, (stride_kind){__VA_ARGS__});                   \
    }

ADVANCE_AS(advance_black, BREADTH_MOVES_STRAIGHT, BLACK, STRIDE_LEVELS, false)
ADVANCE_AS(advance_white, BREADTH_MOVES_STRAIGHT, WHITE, STRIDE_LEVELS, false)
ADVANCE_AS(advance_black_by_level, BREADTH_MOVES_STRAIGHT, BLACK, STRIDE_LEVELS, true)
ADVANCE_AS(advance_white_by_level, BREADTH_MOVES_STRAIGHT, WHITE, STRIDE_LEVELS, true)
ADVANCE_AS(advance_straight, BREADTH_MOVES_STRAIGHT, BOTH_COLOURS, stride->levels,
           output->level_sets)
ADVANCE_AS(advance_diagonal, BREADTH_MOVES_DIAGONAL, BOTH_COLOURS, stride->levels,
           output->level_sets)
ADVANCE_AS(advance_cutting, BREADTH_MOVES_DIAGONAL_CUT, BOTH_COLOURS, stride->levels,
           output->level_sets)

static size_t advance(const stride *stride, const block_list *frontier,
                      const stride_output *output) {
    if (stride->colour == BLACK)
        return (output->level_sets ? advance_black_by_level : advance_black)(stride, frontier,
                                                                             output);
    if (stride->colour == WHITE)
        return (output->level_sets ? advance_white_by_level : advance_white)(stride, frontier,
                                                                             output);
    if (stride->moves == BREADTH_MOVES_STRAIGHT) return advance_straight(stride, frontier, output);
    return (stride->moves == BREADTH_MOVES_DIAGONAL ? advance_diagonal
                                                    : advance_cutting)(stride, frontier, output);
}

#endif
