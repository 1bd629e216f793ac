/* Turns a carved maze into rows of cells. */
#include "grid/generate/generator.h"
#include "grid/generate/random.h"
#include "grid/grid.h"

static const uint64_t EVEN_COLUMNS = 0x5555555555555555U;

/* Bit 2 i is the flag of room i, for up to 32 rooms. */
static uint64_t spread_flag(const uint8_t *rooms, size_t count, unsigned flag) {
    uint32_t quads[8] = {0};
    if (count >= sizeof quads)
        memcpy(quads, rooms, sizeof quads);
    else
        memcpy(quads, rooms, count);
    uint64_t bits = 0;
    for (unsigned i = 0; i < 8; i++) {
        /* The product moves bits 0, 8, 16 and 24 to bits 24, 26, 28 and 30. */
        uint32_t gathered = (quads[i] / flag & 0x01010101U) * 0x01041040U;
        bits |= (uint64_t)(gathered >> 24) << 8 * i;
    }
    return bits;
}

/* The cells of a word that lie left of column `end`. */
static uint64_t columns_before(uint64_t end, size_t word) {
    return end - 64 * word >= 64 ? UINT64_MAX : ~(UINT64_MAX << end % 64);
}

void generate_maze_row(const generator *generator, uint64_t row, uint64_t *bits) {
    const maze_plan *maze = &generator->maze;
    const uint8_t *rooms = maze->rooms + row / 2 * maze->cols;
    for (size_t i = 0; i < words_for(generator->cols); i++) {
        const size_t first = 32 * i, left = maze->cols - first;
        bits[i] = row % 2 ? spread_flag(rooms + first, left, OPENS_SOUTH)
                          : spread_flag(rooms + first, left, OPENS_EAST) << 1 | EVEN_COLUMNS;
    }
    /* On an even size, this leads from the last room to the corner. */
    if (row / 2 == maze->rows - 1) row_open_cell(bits, generator->cols - 1);
}

void generate_braid_row(const generator *generator, uint64_t row, uint64_t *bits) {
    const maze_plan *maze = &generator->maze;
    generate_maze_row(generator, row, bits);
    if (row == 2 * maze->rows - 1) return;
    const uint64_t walls = row % 2 ? EVEN_COLUMNS : ~EVEN_COLUMNS;
    const size_t words = words_for(generator->cols);
    for (size_t i = 0; i < words; i++)
        bits[i] |= random_bits(generator->second_key, row * words + i, ODDS_PERCENT(5)) & walls &
                   columns_before(2 * maze->cols - 1, i);
}
