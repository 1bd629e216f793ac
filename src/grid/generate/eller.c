/* Eller's algorithm: a row at a time, knowing only which rooms of that row are already connected.
 *
 * Each such set is a ring in column order. Passages cannot cross, so two neighbours are in one set
 * exactly when one follows the other in its ring, and splicing their rings keeps the order. */
#include "core/memory.h"
#include "grid/generate/generator.h"
#include "grid/generate/random.h"

typedef struct ring {
    uint32_t before, after;
} ring;

static bool heads(uint64_t key, uint64_t wall) { return random_draw(key, wall) >> 63; }

static void follow(ring *rings, uint32_t first, uint32_t second) {
    rings[first].after = second;
    rings[second].before = first;
}

/* Polls on the way through a row, which may be very long. */
static bool may_go_on(const generator *generator, uint64_t room) {
    const maze_plan *maze = &generator->maze;
    return room % STEPS_A_POLL || generator_poll(generator->run, 0, room, maze->rows * maze->cols);
}

static bool join_across(const generator *generator, ring *rings, uint64_t row) {
    const maze_plan maze = generator->maze;
    const bool is_last = row + 1 == maze.rows;
    for (uint32_t col = 0; col + 1 < maze.cols; col++) {
        const uint64_t room = row * maze.cols + col;
        if (!may_go_on(generator, room)) return false;
        if (rings[col].after == col + 1 || !(is_last || heads(generator->key, 2 * room))) continue;
        follow(rings, rings[col + 1].before, rings[col].after);
        follow(rings, col, col + 1);
        maze.rooms[room] = OPENS_EAST;
    }
    return true;
}

/* A room that does not open downwards leaves its set, unless that would cut the set off. */
static bool join_down(const generator *generator, ring *rings, uint64_t row) {
    const maze_plan maze = generator->maze;
    for (uint32_t col = 0; col < maze.cols; col++) {
        const uint64_t room = row * maze.cols + col;
        if (!may_go_on(generator, room)) return false;
        if (rings[col].after == col || heads(generator->key, 2 * room + 1)) {
            maze.rooms[room] |= OPENS_SOUTH;
        } else {
            follow(rings, rings[col].before, rings[col].after);
            follow(rings, col, col);
        }
    }
    return true;
}

bool carve_eller(const generator *generator) {
    const maze_plan *maze = &generator->maze;
    ring *rings = memory_alloc(generator->run, maze->cols, sizeof *rings);
    if (!rings) return false;
    for (uint32_t col = 0; col < maze->cols; col++) follow(rings, col, col);
    uint64_t row = 0;
    while (join_across(generator, rings, row) && row + 1 < maze->rows &&
           join_down(generator, rings, row))
        row++;
    memory_free(generator->run, rings);
    return run_ok(generator->run);
}
