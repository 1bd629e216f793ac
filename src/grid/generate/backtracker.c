/* Depth-first search in a random order. Each room notes the way in, so there is no stack. */
#include "grid/generate/generator.h"
#include "grid/generate/random.h"

enum { UP, DOWN, LEFT, RIGHT };
enum { VISITED = 4, WAY_IN_SHIFT = 3 };

/* For each set of ways, as bits: how many it holds, and which. */
static const struct {
    uint8_t count, ways[4];
} CHOICES[16] = {
    {0, {0}},
    {1, {UP}},
    {1, {DOWN}},
    {2, {UP, DOWN}},
    {1, {LEFT}},
    {2, {UP, LEFT}},
    {2, {DOWN, LEFT}},
    {3, {UP, DOWN, LEFT}},
    {1, {RIGHT}},
    {2, {UP, RIGHT}},
    {2, {DOWN, RIGHT}},
    {3, {UP, DOWN, RIGHT}},
    {2, {LEFT, RIGHT}},
    {3, {UP, LEFT, RIGHT}},
    {3, {DOWN, LEFT, RIGHT}},
    {4, {UP, DOWN, LEFT, RIGHT}},
};

/* What a move opens in the room that it leaves, and in the room that it enters. */
static const uint8_t OPENS_BEHIND[4] = {[DOWN] = OPENS_SOUTH, [RIGHT] = OPENS_EAST};
static const uint8_t OPENS_AHEAD[4] = {[UP] = OPENS_SOUTH, [LEFT] = OPENS_EAST};

static unsigned unvisited_ways(const maze_plan *maze, uint64_t at, uint64_t col) {
    const uint8_t *rooms = maze->rooms;
    unsigned ways = 0;
    if (at >= maze->cols) ways |= (unsigned)!rooms[at - maze->cols] << UP;
    if (at < (maze->rows - 1) * maze->cols) ways |= (unsigned)!rooms[at + maze->cols] << DOWN;
    if (col > 0) ways |= (unsigned)!rooms[at - 1] << LEFT;
    if (col + 1 < maze->cols) ways |= (unsigned)!rooms[at + 1] << RIGHT;
    return ways;
}

bool carve_backtracker(const generator *generator) {
    const maze_plan maze = generator->maze;
    const uint64_t passages = maze.rows * maze.cols - 1, key = generator->key;
    /* Steps back wrap round, as unsigned sums do. */
    const uint64_t room_step[4] = {-maze.cols, maze.cols, UINT64_MAX, 1};
    const uint64_t col_step[4] = {0, 0, UINT64_MAX, 1};
    uint64_t at = 0, col = 0;
    maze.rooms[at] = VISITED;
    for (uint64_t carved = 0, steps = 0; carved < passages; steps++) {
        if (steps % STEPS_A_POLL == 0 && !generator_poll(generator->run, 0, carved, passages))
            return false;
        unsigned ways = unvisited_ways(&maze, at, col);
        if (!ways) {
            unsigned way_in = maze.rooms[at] >> WAY_IN_SHIFT;
            at -= room_step[way_in];
            col -= col_step[way_in];
            continue;
        }
        uint64_t pick = random_below(random_draw(key, carved++), CHOICES[ways].count);
        unsigned way = CHOICES[ways].ways[pick];
        maze.rooms[at] |= OPENS_BEHIND[way];
        at += room_step[way];
        col += col_step[way];
        maze.rooms[at] = (uint8_t)(way << WAY_IN_SHIFT | VISITED | OPENS_AHEAD[way]);
    }
    return true;
}
