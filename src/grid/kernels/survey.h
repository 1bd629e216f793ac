/* Floods that keep each level apart, for counts, distances and paths. */
#ifndef BREADTH_GRID_KERNELS_SURVEY_H
#define BREADTH_GRID_KERNELS_SURVEY_H

#include "grid/kernels/view.h"

INLINE void quad_store(block to[WINDOW_BLOCKS], window cells) {
    quad blocks = quad_of(cells);
    for (int i = 0; i < WINDOW_BLOCKS; i++) sheet_store(&to[i], blocks.part[i]);
}

/* Fills the first `count` of `within`, of which only the first `levels` grow. */
INLINE void spread(window reached, const ground *ground, breadth_moves moves, unsigned levels,
                   unsigned count, ripples *ripples) {
    for (unsigned level = 0; level < count; level++) {
        if (level > 0 && level < levels) reached = grown(reached, ground, moves);
        quad_store(ripples->within[level], reached);
    }
}

/* The same for levels 1, 3, 5 and 7 alone, from seeds of one colour. */
INLINE void spread_in_pairs(window seeds, const ground *ground, colour own, unsigned levels,
                            ripples *ripples) {
    const colour other = !own;
    window reached = seeds;
#pragma GCC unroll 4
    for (unsigned level = 0; level < STRIDE_LEVELS; level += 2) {
        if (level > 0 && level < levels)
            reached.of[own] = shade_or(stepped(reached.of[other], other, ground), seeds.of[own]);
        if (level + 1 < levels) reached.of[other] = stepped(reached.of[own], own, ground);
        quad_store(ripples->within[level / 2], reached);
    }
}

INLINE void file_ripples(table *table, place at, const ripples *ripples, unsigned depth) {
    unsigned parts = 0;
    for (unsigned part = 0; part < WINDOW_BLOCKS; part++)
        parts |= (unsigned)sheet_any(sheet_load(&ripples->within[depth - 1][part])) << part;
    for (; parts; parts &= parts - 1) {
        unsigned part = (unsigned)__builtin_ctz(parts);
        block *entry = table_entry(table, window_part(at, part), depth);
        for (unsigned i = 0; i < depth; i++)
            sheet_store(&entry[i],
                        sheet_or(sheet_load(&entry[i]), sheet_load(&ripples->within[i][part])));
    }
}

INLINE void survey_as(const stride *stride, const list *frontier, outputs reached, colour colours) {
    const view view = view_of(stride);
    const unsigned depth = survey_depth(colours);
    /* Each is filed after the next is flooded, so that its branches need not wait. */
    _Alignas(CACHE_LINE) ripples ripples[2];
    for (size_t i = 0; i <= frontier->count; i++) {
        if (i < frontier->count) {
            const ground ground = ground_at(view, index_of(view, frontier->places[i]));
            const window seeds = seeds_of(&frontier->blocks[i], colours, &ground);
            if (colours == BOTH_COLOURS)
                spread(seeds, &ground, stride->moves, stride->levels, depth, &ripples[i % 2]);
            else
                spread_in_pairs(seeds, &ground, colours, stride->levels, &ripples[i % 2]);
        }
        if (i == 0) continue;
        const place at = frontier->places[i - 1];
        table *table = band_holds(stride->interior, at) ? reached.interior : reached.border;
        if (!table_reserve(stride->run, table, WINDOW_BLOCKS, depth)) return;
        file_ripples(table, at, &ripples[(i - 1) % 2], depth);
    }
}

static void survey(const stride *stride, const list *frontier, outputs reached) {
    if (stride->colour == BLACK)
        survey_as(stride, frontier, reached, BLACK);
    else if (stride->colour == WHITE)
        survey_as(stride, frontier, reached, WHITE);
    else
        survey_as(stride, frontier, reached, BOTH_COLOURS);
}

static void ripple(const breadth_grid *grid, breadth_moves moves, place at, const block *seeds,
                   ripples *ripples) {
    const window open = window_of(quad_load(grid->blocks + grid_index(grid, at), 1, grid->pitch));
    const ground ground = {open, open};
    spread(seeds_of(seeds, BOTH_COLOURS, &ground), &ground, moves, STRIDE_LEVELS + 1,
           STRIDE_LEVELS + 1, ripples);
}

INLINE uint64_t cells_in(uint64_t word) { return (uint64_t)__builtin_popcountll(word); }

/* Sums each word over all entries, which makes an entry of counts. */
static void tally(const list *reached, colour colour, uint64_t within[STRIDE_LEVELS]) {
    const unsigned depth = survey_depth(colour);
    block sums[STRIDE_LEVELS];
    for (unsigned k = 0; k < depth; k++) {
        block sum = {0};
        for (size_t i = 0; i < reached->count; i++)
            for (unsigned word = 0; word < BLOCK_WORDS; word++)
                sum.words[word] += cells_in(reached->blocks[i * depth + k].words[word]);
        sums[k] = sum;
    }
    for (unsigned level = 0; level < STRIDE_LEVELS; level++) {
        within[level] = 0;
        for (unsigned word = 0; word < BLOCK_WORDS; word++)
            within[level] += survey_word(sums, colour, level, word);
    }
}

static uint64_t count(const block *blocks, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        for (unsigned word = 0; word < BLOCK_WORDS; word++) sum += cells_in(blocks[i].words[word]);
    return sum;
}

#endif
