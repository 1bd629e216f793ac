/* Turns a maze's plan into rows of cells. */
#include "grid/generate/maze.h"

#include "core/memory.h"
#include "grid/generate/random.h"

static const uint64_t EVEN_COLUMNS = EAST_WALLS;

bool maze_allocate(generator *generator) {
    maze_plan *maze = &generator->maze;
    maze->walls = memory_zeroed(generator->run, maze->rows * maze->pitch + sizeof(uint64_t), 1);
    return maze->walls != NULL;
}

/* One row or column of rooms has only one spanning tree. */
static bool carve_corridor(generator *generator) {
    const maze_plan *maze = &generator->maze;
    if (!maze_allocate(generator)) return false;
    if (maze->cols == 1) {
        memset(maze->walls, SOUTH_WALL, maze->rows - 1);
    } else {
        const size_t last = maze->cols - 1;
        memset(maze->walls, (uint8_t)EAST_WALLS, maze->pitch);
        maze->walls[last / ROOMS_A_BYTE] ^= (uint8_t)(EAST_WALL << last % ROOMS_A_BYTE * 2);
    }
    return true;
}

bool maze_carve(generator *generator) {
    maze_plan *maze = &generator->maze;
    maze->rows = (generator->rows + 1) / 2;
    maze->cols = (generator->cols + 1) / 2;
    maze->pitch = divide_up(maze->cols, ROOMS_A_BYTE);
    generator->run->progress.activity = "carving";
    if (maze->rows == 1 || maze->cols == 1) return carve_corridor(generator);
    return generator->kind->carve(generator);
}

static void add_passages(const generator *generator, row_batch batch) {
    const maze_plan *maze = &generator->maze;
    for (uint64_t row = batch.first_row; row < batch.end_row; row++) {
        const uint8_t *walls = maze->walls + row / 2 * maze->pitch;
        uint64_t *bits = batch_row(batch, row);
        for (size_t i = 0; i < batch.words; i++) {
            uint64_t word;
            memcpy(&word, walls + i * sizeof word, sizeof word);
            bits[i] |= row % 2 ? word >> 1 & EVEN_COLUMNS : word << 1 | EVEN_COLUMNS;
        }
        /* On an even size, this leads from the last room to the corner. */
        if (row / 2 == maze->rows - 1) row_open_cell(bits, generator->cols - 1);
    }
}

void generate_maze(const generator *generator, row_batch batch) {
    memset(batch.bits, 0, batch_words(batch) * sizeof *batch.bits);
    add_passages(generator, batch);
}

void generate_braid(const generator *generator, row_batch batch) {
    const maze_plan *maze = &generator->maze;
    for (uint64_t row = batch.first_row; row < batch.end_row; row++) {
        const uint64_t between_rooms = row == 2 * maze->rows - 1 ? 0
                                       : row % 2                 ? EVEN_COLUMNS
                                                                 : ~EVEN_COLUMNS;
        uint64_t *bits = batch_row(batch, row);
        for (size_t i = 0; i < batch.words; i++) bits[i] = between_rooms;
        bits[batch.words - 1] &= bits_before(2 * maze->cols - 1, batch.words - 1);
    }
    generator->kernel->keep_with_odds(generator->second_key, batch.first_row * batch.words,
                                      ODDS_PERCENT(5), batch.bits, batch_words(batch));
    add_passages(generator, batch);
}
