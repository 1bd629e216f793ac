/* Depth-first search in a random order, on a byte a room within a border that counts as visited.
 *
 * A step forward is one look-up, with no branch. Each room notes the way in, so the walk needs no
 * stack; but that way back is slow, so it also remembers the latest rooms that had a choice. */
#include "grid/generate/backtracker.h"

#include "core/memory.h"

/* A room's byte says whether it is visited, and above that has the way in. */
enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, ALL_WAYS = 15, VISITED = 1, WAY_IN_SHIFT = 4 };

/* A room has at most three ways on, and one roll of a die can pick among one, two or three. */
enum { FACES = 6, ROLLS_A_POLL = 256, ROOMS_A_FORK = 256, STRESS_FORKS = 4 };

/* By the set of visited neighbours. */
typedef struct moves {
    ptrdiff_t step[ALL_WAYS + 1];
    uint8_t mark[ALL_WAYS + 1];    /* for the room that it enters */
    uint8_t is_fork[ALL_WAYS + 1]; /* whether there was another way */
} moves;

typedef struct walk {
    moves moves[FACES];
    ptrdiff_t pitch, steps[RIGHT + 1];
    uint8_t *at;
    uint8_t **forks; /* a ring, in which only those from `oldest` to `top` count */
    size_t ring_size, oldest, top, most_forks;
} walk;

static void list_moves(walk *walk) {
    walk->steps[UP] = -walk->pitch;
    walk->steps[DOWN] = walk->pitch;
    walk->steps[LEFT] = -1;
    walk->steps[RIGHT] = 1;
    for (unsigned visited = 0; visited < ALL_WAYS; visited++) {
        unsigned ways[4], count = 0;
        for (unsigned way = UP; way <= RIGHT; way *= 2)
            if (!(visited & way)) ways[count++] = way;
        for (unsigned face = 0; face < FACES; face++) {
            const unsigned way = ways[face * count / FACES];
            walk->moves[face].step[visited] = walk->steps[way];
            walk->moves[face].mark[visited] = (uint8_t)(way << WAY_IN_SHIFT | VISITED);
            walk->moves[face].is_fork[visited] = count > 1;
        }
    }
}

static inline size_t visited_round(const uint8_t *at, ptrdiff_t pitch) {
    const size_t vertical = at[-pitch] + (size_t)DOWN * at[pitch];
    const size_t horizontal = at[-1] + (size_t)(RIGHT / LEFT) * at[1];
    return (vertical + LEFT * horizontal) & ALL_WAYS;
}

__attribute__((noinline)) static void carve_passages(walk *walk, const uint8_t *dice,
                                                     size_t count) {
    const ptrdiff_t pitch = walk->pitch;
    const size_t oldest = walk->oldest, last = walk->ring_size - 1;
    uint8_t *at = walk->at, **forks = walk->forks;
    size_t top = walk->top;
    for (const uint8_t *die = dice; die < dice + count; die++) {
        const moves *moves = &walk->moves[*die];
        size_t visited = visited_round(at, pitch);
        while (visited == ALL_WAYS) {
            at = top > oldest ? forks[--top & last] : at - walk->steps[*at >> WAY_IN_SHIFT];
            visited = visited_round(at, pitch);
        }
        forks[top & last] = at;
        top += moves->is_fork[visited];
        at += moves->step[visited];
        *at = moves->mark[visited];
    }
    walk->at = at;
    walk->top = top;
    /* This leaves room in the ring for the next call. */
    walk->oldest = top - least_of(top - oldest, walk->most_forks);
}

/* The plan's rows are shorter than the rooms', so they can take the place of earlier ones. */
static void pack_row(const uint8_t *restrict rooms, ptrdiff_t pitch, uint8_t *restrict walls,
                     size_t bytes) {
    const uint32_t ones = 0x01010101;
    for (size_t i = 0; i < bytes; i++, rooms += ROOMS_A_BYTE) {
        uint32_t here, east, south;
        memcpy(&here, rooms, sizeof here);
        memcpy(&east, rooms + 1, sizeof east);
        memcpy(&south, rooms + pitch, sizeof south);
        const uint32_t opens_east = (here / LEFT | east / RIGHT) >> WAY_IN_SHIFT & ones;
        const uint32_t opens_south = (here / UP | south / DOWN) >> WAY_IN_SHIFT & ones;
        uint32_t opens = opens_east * EAST_WALL | opens_south * SOUTH_WALL;
        opens |= opens >> 6;
        walls[i] = (uint8_t)(opens | opens >> 12);
    }
}

/* An odd number of cache lines keeps a column of rooms from crowding into one set of the cache. */
static size_t pitch_for(uint64_t cols) {
    return cols < 8 * (uint64_t)CACHE_LINE ? cols + 1 : ((cols / CACHE_LINE + 1) | 1) * CACHE_LINE;
}

static bool walk_rooms(const generator *generator, uint8_t *rooms, size_t pitch) {
    run *run = generator->run;
    const uint64_t passages = generator->maze.rows * generator->maze.cols - 1;
    walk walk = {.pitch = (ptrdiff_t)pitch, .at = rooms, .ring_size = 2 * (size_t)DICE_A_ROLL};
    while (walk.ring_size < passages / ROOMS_A_FORK) walk.ring_size *= 2;
    walk.most_forks = run->options.stress ? STRESS_FORKS : walk.ring_size - DICE_A_ROLL - 1;
    walk.forks = memory_alloc(run, walk.ring_size, sizeof *walk.forks);
    list_moves(&walk);
    *rooms = VISITED;
    for (uint64_t carved = 0; walk.forks && carved < passages; carved += DICE_A_ROLL) {
        if (carved / DICE_A_ROLL % ROLLS_A_POLL == 0 && !generator_poll(run, 0, carved, passages))
            break;
        uint8_t dice[DICE_A_ROLL];
        generator->kernel->roll_dice(generator->key, carved, dice);
        carve_passages(&walk, dice, least_of(DICE_A_ROLL, passages - carved));
    }
    memory_free(run, (void *)walk.forks);
    return run_ok(run);
}

bool carve_backtracker(generator *generator) {
    run *run = generator->run;
    maze_plan *maze = &generator->maze;
    const size_t pitch = pitch_for(maze->cols), rows_a_poll = (1 << 24) / pitch + 1;
    maze->walls = memory_zeroed(run, (maze->rows + 2) * pitch + sizeof(uint64_t), 1);
    if (!maze->walls) return false;
    uint8_t *rooms = maze->walls + pitch;
    memset(rooms - pitch, VISITED, pitch);
    memset(rooms + maze->rows * pitch, VISITED, pitch);
    for (uint64_t row = 0; row < maze->rows; row++) {
        if (!run_poll_every(run, row, rows_a_poll)) return false;
        rooms[row * pitch + maze->cols] = rooms[row * pitch + pitch - 1] = VISITED;
    }
    if (!walk_rooms(generator, rooms, pitch)) return false;
    for (uint64_t row = 0; row < maze->rows; row++) {
        if (!run_poll_every(run, row, rows_a_poll)) return false;
        pack_row(rooms + row * pitch, (ptrdiff_t)pitch, maze->walls + row * maze->pitch,
                 maze->pitch);
    }
    return true;
}
