/* Depth-first search in a random order, on a byte a room within a border that counts as visited.
 *
 * A step forward is one look-up, with no branch. Each room notes the way in, so the walk needs no
 * stack; but that way back is slow, so it also remembers the latest rooms that had a choice. */
#include "core/memory.h"
#include "grid/generate/generator.h"

/* A visited room has all of these bits, so that each neighbour can be masked for its own. Above
 * them it has the one for the way in. */
enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, VISITED = 15, WAY_IN_SHIFT = 4 };

/* A room has at most three ways on, and one roll of a die can pick among one, two or three. */
enum { FACES = 6, MOST_FORKS = 1024, STRESS_FORKS = 4, ROLLS_A_POLL = 256 };

typedef struct move {
    int32_t step;
    uint8_t mark;    /* for the room that it enters */
    uint8_t is_fork; /* whether there was another way */
} move;

typedef struct walk {
    move moves[FACES][VISITED + 1]; /* by the roll and the visited neighbours */
    ptrdiff_t pitch, steps[RIGHT + 1];
    uint8_t *at;
    uint8_t *forks[MOST_FORKS]; /* a ring, in which only those from `oldest` to `top` count */
    uint64_t oldest, top, most_forks;
} walk;

static void list_moves(walk *walk) {
    walk->steps[UP] = -walk->pitch;
    walk->steps[DOWN] = walk->pitch;
    walk->steps[LEFT] = -1;
    walk->steps[RIGHT] = 1;
    for (unsigned visited = 0; visited < VISITED; visited++) {
        unsigned ways[4], count = 0;
        for (unsigned way = UP; way <= RIGHT; way *= 2)
            if (!(visited & way)) ways[count++] = way;
        for (unsigned face = 0; face < FACES; face++) {
            const unsigned way = ways[face * count / FACES];
            walk->moves[face][visited] = (move){
                (int32_t)walk->steps[way], (uint8_t)(way << WAY_IN_SHIFT | VISITED), count > 1};
        }
    }
}

static inline unsigned visited_round(const uint8_t *at, ptrdiff_t pitch) {
    return ((at[-pitch] & UP) | (at[pitch] & DOWN)) | ((at[-1] & LEFT) | (at[1] & RIGHT));
}

static void carve_passages(walk *walk, const uint8_t *dice, size_t count) {
    const ptrdiff_t pitch = walk->pitch;
    uint8_t *at = walk->at;
    uint64_t oldest = walk->oldest, top = walk->top;
    for (size_t i = 0; i < count; i++) {
        unsigned visited = visited_round(at, pitch);
        while (visited == VISITED) {
            at = top > oldest ? walk->forks[--top % MOST_FORKS]
                              : at - walk->steps[*at >> WAY_IN_SHIFT];
            visited = visited_round(at, pitch);
        }
        const move *move = &walk->moves[dice[i]][visited];
        walk->forks[top % MOST_FORKS] = at;
        top += move->is_fork;
        at += move->step;
        *at = move->mark;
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

bool carve_backtracker(generator *generator) {
    run *run = generator->run;
    maze_plan *maze = &generator->maze;
    const size_t pitch = pitch_for(maze->cols);
    maze->walls = memory_zeroed(run, (maze->rows + 2) * pitch + sizeof(uint64_t), 1);
    if (!maze->walls) return false;
    uint8_t *rooms = maze->walls + pitch;
    memset(rooms - pitch, VISITED, pitch);
    memset(rooms + maze->rows * pitch, VISITED, pitch);

    for (uint64_t row = 0; row < maze->rows; row++) {
        if (!run_poll_every(run, row, (1 << 24) / pitch + 1)) return false;
        rooms[row * pitch + maze->cols] = rooms[row * pitch + pitch - 1] = VISITED;
    }
    walk walk;
    walk.pitch = (ptrdiff_t)pitch;
    walk.oldest = walk.top = 0;
    walk.most_forks = run->options.stress ? STRESS_FORKS : MOST_FORKS - DICE_A_ROLL - 1;
    walk.at = rooms;
    *walk.at = VISITED;
    list_moves(&walk);

    const uint64_t passages = maze->rows * maze->cols - 1;
    for (uint64_t carved = 0; carved < passages; carved += DICE_A_ROLL) {
        if (carved / DICE_A_ROLL % ROLLS_A_POLL == 0 && !generator_poll(run, 0, carved, passages))
            return false;
        uint8_t dice[DICE_A_ROLL];
        generator->kernel->roll_dice(generator->key, carved, dice);
        carve_passages(&walk, dice, least_of(DICE_A_ROLL, passages - carved));
    }
    for (uint64_t row = 0; row < maze->rows; row++) {
        if (!run_poll_every(run, row, (1 << 24) / pitch + 1)) return false;
        pack_row(rooms + row * pitch, walk.pitch, maze->walls + row * maze->pitch, maze->pitch);
    }
    return true;
}
