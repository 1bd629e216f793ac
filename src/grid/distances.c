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
        if (!team_poll(fill->run, member)) return;
        memset(fill->bytes + at, UINT8_MAX, end - at < FILL_BYTES ? end - at : FILL_BYTES);
    }
}

distance_field distances_new(run *run, const breadth_grid *grid, bool wide) {
    size_t cells = grid->rows * grid->cols, each = wide ? sizeof(int64_t) : sizeof(int32_t);
    fill fill = {run, memory_alloc(run, cells, each), cells * each};
    if (fill.bytes) team_run(run, team_width(run, fill.size, FILL_BYTES), fill_share, &fill);
    return (distance_field){fill.bytes, wide};
}

/* `corner` is the index of the cell of the word's bit 0. */
static inline void record_word(distance_field field, size_t cols, size_t corner,
                               const uint64_t by[STRIDE_LEVELS], uint64_t first_level) {
    /* The three bits of each cell's level within the stride. */
    const uint64_t ones = by[0] ^ by[1] ^ by[2] ^ by[3] ^ by[4] ^ by[5] ^ by[6] ^ by[7];
    const uint64_t twos = by[1] ^ by[3] ^ by[5] ^ by[7];
    const uint64_t fours = by[3] ^ by[7];
    for (uint64_t cells = by[STRIDE_LEVELS - 1]; cells; cells &= cells - 1) {
        unsigned bit = (unsigned)__builtin_ctzll(cells);
        size_t index = corner + 2 * (bit / 8 * cols + bit % 8);
        uint64_t level =
            first_level + (ones >> bit & 1) + 2 * (twos >> bit & 1) + 4 * (fours >> bit & 1);
        if (field.wide)
            ((int64_t *)field.values)[index] = (int64_t)level;
        else
            ((int32_t *)field.values)[index] = (int32_t)level;
    }
}

/* In the margin this wraps below zero, and the offset of any real cell wraps it back. */
static inline size_t corner_of(place at, size_t cols) {
    return (place_row(at) * BLOCK_SIDE - MARGIN) * cols + place_col(at) * BLOCK_SIDE - MARGIN;
}

void distances_record(distance_field field, const stride *stride, const list *survey) {
    const size_t cols = stride->grid->cols, depth = survey_depth(stride->colour);
    for (size_t i = 0; i < survey->count; i++) {
        const size_t corner = corner_of(survey->places[i], cols);
        for (unsigned word = 0; word < BLOCK_WORDS; word++) {
            uint64_t by[STRIDE_LEVELS];
            for (unsigned level = 0; level < STRIDE_LEVELS; level++)
                by[level] = survey_word(survey->blocks + i * depth, stride->colour, level, word);
            const breadth_cell offset = word_corner(word);
            record_word(field, cols, corner + offset.row * cols + offset.col, by,
                        stride->first_level);
        }
    }
}
