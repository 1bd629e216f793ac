#include "grid/distances.h"

#include "core/team.h"

enum { FILL_BYTES = 2 << 20 };

typedef struct fill {
    run *run;
    char *bytes;
    size_t size;
} fill;

static void fill_share(void *context, unsigned member, unsigned members) {
    const fill *fill = context;
    size_t end = team_share(fill->size, member + 1, members);
    for (size_t at = team_share(fill->size, member, members); at < end; at += FILL_BYTES) {
        if (member == 0 ? !run_poll(fill->run) : !run_ok(fill->run)) return;
        memset(fill->bytes + at, UINT8_MAX, end - at < FILL_BYTES ? end - at : FILL_BYTES);
    }
}

distance_field distances_new(run *run, const breadth_grid *grid, bool wide) {
    size_t cells = grid->rows * grid->cols, each = wide ? sizeof(int64_t) : sizeof(int32_t);
    fill fill = {run, memory_alloc(run, cells, each), cells * each};
    if (fill.bytes) team_run(run, team_width(run, fill.size, FILL_BYTES), fill_share, &fill);
    return (distance_field){fill.bytes, wide};
}

/* One word of a block: four of its rows. `corner` is the index that the block's first cell has. */
static inline void record_word(distance_field field, size_t cols, size_t corner,
                               const block *within, unsigned word, uint64_t first_level) {
    uint64_t by[STRIDE_LEVELS];
    for (int level = 0; level < STRIDE_LEVELS; level++) by[level] = within[level].words[word];
    /* The three bits of each cell's level within the stride. */
    const uint64_t ones = by[0] ^ by[1] ^ by[2] ^ by[3] ^ by[4] ^ by[5] ^ by[6] ^ by[7];
    const uint64_t twos = by[1] ^ by[3] ^ by[5] ^ by[7];
    const uint64_t fours = by[3] ^ by[7];
    size_t row_starts[4];
    for (unsigned i = 0; i < 4; i++) row_starts[i] = corner + block_row_in(4 * word + i) * cols;
    for (uint64_t cells = by[STRIDE_LEVELS - 1]; cells; cells &= cells - 1) {
        unsigned bit = (unsigned)__builtin_ctzll(cells);
        size_t index = row_starts[bit / BLOCK_SIDE] + bit % BLOCK_SIDE;
        uint64_t level =
            first_level + (ones >> bit & 1) + 2 * (twos >> bit & 1) + 4 * (fours >> bit & 1);
        if (field.wide)
            ((int64_t *)field.values)[index] = (int64_t)level;
        else
            ((int32_t *)field.values)[index] = (int32_t)level;
    }
}

void distances_record(distance_field field, const breadth_grid *grid, const list *reached,
                      uint64_t first_level) {
    const size_t cols = grid->cols;
    for (size_t i = 0; i < reached->count; i++) {
        const place at = reached->places[i];
        /* In the margin this wraps below zero, and the offset of any real cell wraps it back. */
        const size_t corner =
            (place_row(at) * BLOCK_SIDE - MARGIN) * cols + place_col(at) * BLOCK_SIDE - MARGIN;
        for (unsigned word = 0; word < BLOCK_WORDS; word++)
            record_word(field, cols, corner, reached->blocks + i * STRIDE_LEVELS, word,
                        first_level);
    }
}
