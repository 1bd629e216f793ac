/* The kinds whose rows follow from the seed alone. */
#include "grid/generate/patterns.h"

#include "grid/generate/random.h"
#include "grid/storage/grid.h"

enum { MOST_CLEARED = 40, ROOM_SIDE = 31, ROOM_PITCH = ROOM_SIDE + 1 };

static void set_all(const generator *generator, uint64_t *bits, bool open) {
    memset(bits, open ? UINT8_MAX : 0, words_for(generator->cols) * sizeof *bits);
}

/* Keeps the default ends out of small pockets, without wiping out a small grid. */
static void clear_corners(const generator *generator, row_batch batch) {
    const uint64_t down = least_of(generator->rows / 8, MOST_CLEARED) + 1;
    const uint64_t across = least_of(generator->cols / 8, MOST_CLEARED) + 1;
    const uint64_t right = generator->cols - across;
    for (uint64_t row = batch.first_row; row < least_of(down, batch.end_row); row++)
        batch_row(batch, row)[0] |= bits_before(across, 0);
    for (uint64_t row = most_of(generator->rows - down, batch.first_row); row < batch.end_row;
         row++)
        for (size_t i = right / 64; i < batch.words; i++)
            batch_row(batch, row)[i] |= ~bits_before(right, i);
}

void generate_open(const generator *generator, row_batch batch) {
    (void)generator;
    memset(batch.bits, UINT8_MAX, batch_words(batch) * sizeof *batch.bits);
}

/* For layers of one column, which are stored as rows: each cell has a row's draws. */
static void generate_lone_sites(const generator *generator, row_batch batch) {
    for (size_t i = 0; i < batch_words(batch); i++) {
        const uint64_t row = batch.first_row + i / batch.words, col = i % batch.words * 64;
        const size_t count = least_of(64, generator->cols - col);
        uint64_t walls[64];
        for (size_t cell = 0; cell < count; cell++) walls[cell] = 1;
        generator->kernel->keep_with_odds(generator->key, row * generator->cols + col,
                                          generator->density, walls, count);
        batch.bits[i] = UINT64_MAX;
        for (size_t cell = 0; cell < count; cell++) batch.bits[i] ^= walls[cell] << cell;
    }
}

void generate_sites(const generator *generator, row_batch batch) {
    if (generator->cols != generator->shape.cols) {
        generate_lone_sites(generator, batch);
        return;
    }
    const uint64_t last_word = bits_before(generator->cols, batch.words - 1);
    const size_t count = batch_words(batch);
    generate_open(generator, batch);
    for (size_t i = batch.words - 1; i < count; i += batch.words) batch.bits[i] = last_word;
    generator->kernel->keep_with_odds(generator->key, batch.first_row * batch.words,
                                      generator->density, batch.bits, count);
    for (size_t i = 0; i < count; i++) batch.bits[i] = ~batch.bits[i];
}

void generate_noise(const generator *generator, row_batch batch) {
    generate_sites(generator, batch);
    clear_corners(generator, batch);
}

void generate_snake(const generator *generator, row_batch batch) {
    for (uint64_t row = batch.first_row; row < batch.end_row; row++) {
        uint64_t *bits = batch_row(batch, row);
        set_all(generator, bits, row % 2 == 0);
        bool turns_right = row % 4 == 1 || row == generator->rows - 1;
        row_open_cell(bits, turns_right ? generator->cols - 1 : 0);
    }
}

/* The door in a wall that runs from `start` along a side of the grid, or `side` if it has none. */
static uint64_t door_in(const generator *generator, uint64_t wall, uint64_t start, uint64_t side) {
    uint64_t draw = random_draw(generator->key, wall);
    uint64_t door = start + random_below(draw, least_of(ROOM_SIDE, side - start));
    return (uint32_t)draw < ODDS_PERCENT(80) ? door : side;
}

static void make_rooms_row(const generator *generator, uint64_t row, uint64_t *bits) {
    const uint64_t rows = generator->rows, cols = generator->cols;
    const uint64_t top = row - row % ROOM_PITCH;
    const bool is_wall = row == top + ROOM_SIDE && row + 1 < rows;
    uint64_t room = row / ROOM_PITCH * ((cols + ROOM_SIDE) / ROOM_PITCH);
    set_all(generator, bits, !is_wall);
    for (uint64_t left = 0; left < cols; left += ROOM_PITCH, room++) {
        const uint64_t east = left + ROOM_SIDE;
        if (is_wall) {
            uint64_t door = door_in(generator, 2 * room + 1, left, cols);
            if (door < cols) row_open_cell(bits, door);
        } else if (east + 1 < cols && door_in(generator, 2 * room, top, rows) != row) {
            bits[east / 64] &= ~(UINT64_C(1) << east % 64);
        }
    }
}

void generate_rooms(const generator *generator, row_batch batch) {
    for (uint64_t row = batch.first_row; row < batch.end_row; row++)
        make_rooms_row(generator, row, batch_row(batch, row));
    clear_corners(generator, batch);
}
