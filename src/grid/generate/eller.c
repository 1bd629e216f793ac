/* Eller's algorithm: a row at a time, knowing only which rooms of that row are already connected.
 *
 * Draw the outline of each connected set. It meets the row at a point on either side of each room,
 * and as outlines cannot cross, all there is to know is which points they pair. Opening an east
 * wall, or leaving a south wall shut, splices the outlines at two neighbouring points and pairs
 * those afresh. If they were a pair already, an outline has closed: the wall would make a cycle, or
 * cut a set off. So it goes against its coin, and the pairs are the same either way.
 *
 * The pairs thus follow from the coins alone, and strips of rows can be made side by side. A strip
 * starts with each point paired to a terminal, which stands for what is above, and notes each wall
 * that splices two terminals. One short pass down the strips then finds which of those closed. */
#include "core/memory.h"
#include "core/team.h"
#include "grid/generate/generator.h"

enum { LEAST_STRIP_ROWS = 256, ROOMS_A_THREAD = 1 << 17, WORDS_A_POLL = 1 << 12 };

typedef struct splice {
    uint64_t bit; /* the wall's place in the plan */
    uint32_t terminals[2];
} splice;

typedef struct strip {
    _Alignas(CACHE_LINE) const generator *generator;
    unsigned member;
    uint64_t first_row, end_row, words_done;
    uint32_t points;    /* two a room; terminal t is point `points + t` */
    uint32_t *partners; /* of each point */
    uint64_t *walls;    /* of the current row */
    splice *splices;
    size_t splice_count;
} strip;

/* Splices at each of the given walls of a word, and returns those that closed an outline. The wall
 * of bit b lies between points `first_point + b` and the next. */
static inline uint64_t splice_at(strip *strip, uint64_t walls, uint32_t first_point,
                                 uint64_t first_bit) {
    uint32_t *partners = strip->partners;
    const uint32_t points = strip->points;
    uint64_t closed = 0;
    for (; walls; walls &= walls - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(walls);
        const uint32_t left = first_point + bit, right = left + 1;
        const uint32_t a = partners[left], b = partners[right];
        partners[a] = b;
        partners[b] = a;
        partners[left] = right;
        partners[right] = left;
        closed |= (uint64_t)(a == right) << bit;
        if (__builtin_expect((a < b ? a : b) >= points, 0))
            strip->splices[strip->splice_count++] =
                (splice){first_bit + bit, {a - points, b - points}};
    }
    return closed;
}

/* Polls on the way through a row, which may be very long. */
static bool may_go_on(strip *strip, uint64_t row) {
    return ++strip->words_done % WORDS_A_POLL ||
           generator_poll(strip->generator->run, strip->member, row - strip->first_row,
                          strip->end_row - strip->first_row);
}

static bool carve_row(strip *strip, uint64_t row) {
    const generator *generator = strip->generator;
    const maze_plan *maze = &generator->maze;
    const bool is_last = row + 1 == maze->rows;
    const uint64_t count = strip->points, first_bit = 8 * row * maze->pitch;
    uint64_t *walls = strip->walls;
    for (size_t i = 0; i < words_for(count); i++) {
        if (!may_go_on(strip, row)) return false;
        const uint64_t heads =
            is_last ? EAST_WALLS
                    : generator->kernel->toss_coins(generator->key, row * count + 64 * i);
        const uint64_t east = heads & EAST_WALLS & bits_before(count - 2, i);
        walls[i] = (heads & SOUTH_WALLS) |
                   (east ^ splice_at(strip, east, (uint32_t)(64 * i + 1), first_bit + 64 * i));
    }
    for (size_t i = 0; !is_last && i < words_for(count); i++) {
        if (!may_go_on(strip, row)) return false;
        const uint64_t tails = ~walls[i] & SOUTH_WALLS & bits_before(count, i);
        walls[i] |= splice_at(strip, tails >> 1, (uint32_t)(64 * i), first_bit + 64 * i + 1) << 1;
    }
    memcpy(maze->walls + row * maze->pitch, walls, maze->pitch);
    return true;
}

static void carve_strip(void *context, unsigned member, unsigned members) {
    strip *strip = (struct strip *)context + member;
    run *run = strip->generator->run;
    const maze_plan *maze = &strip->generator->maze;
    const uint32_t points = (uint32_t)(2 * maze->cols);
    strip->member = member;
    strip->points = points;
    strip->first_row = team_share(maze->rows, member, members);
    strip->end_row = team_share(maze->rows, member + 1, members);
    strip->walls = memory_alloc(run, words_for(points), sizeof *strip->walls);
    strip->partners = memory_alloc(run, points, (member ? 2 : 1) * sizeof *strip->partners);
    if (member) strip->splices = memory_alloc(run, maze->cols, sizeof *strip->splices);
    if (!strip->walls || !strip->partners || (member && !strip->splices)) return;
    for (uint32_t point = 0; point < points; point++)
        strip->partners[point] = member ? points + point : point ^ 1;
    for (uint64_t row = strip->first_row; row < strip->end_row && carve_row(strip, row);) row++;
}

/* Given the true pairs above a strip, corrects its walls and makes its own pairs true. */
static void join_strip(const maze_plan *maze, uint32_t *above, strip *strip) {
    for (const splice *at = strip->splices; at < strip->splices + strip->splice_count; at++) {
        const uint32_t a = above[at->terminals[0]], b = above[at->terminals[1]];
        if (a == at->terminals[1]) maze->walls[at->bit / 8] ^= (uint8_t)(1U << at->bit % 8);
        above[a] = b;
        above[b] = a;
    }
    uint32_t *partners = strip->partners;
    const uint32_t points = strip->points;
    for (uint32_t point = 0; point < points; point++)
        if (partners[point] >= points)
            partners[point] = partners[points + above[partners[point] - points]];
}

bool carve_eller(generator *generator) {
    run *run = generator->run;
    const maze_plan *maze = &generator->maze;
    /* A maze that is too wide to number its terminals has too few rows to need strips. */
    const uint64_t most_strips = maze->cols > UINT32_MAX / 4 ? 1
                                 : run->options.stress       ? maze->rows
                                                       : divide_up(maze->rows, LEAST_STRIP_ROWS);
    const unsigned width =
        (unsigned)least_of(team_width(run, maze->rows * maze->cols, ROOMS_A_THREAD), most_strips);
    strip *strips = maze_allocate(generator) ? memory_alloc(run, width, sizeof *strips) : NULL;
    if (!strips) return false;
    for (unsigned i = 0; i < width; i++) strips[i] = (strip){.generator = generator};
    team_run(run, width, carve_strip, strips);
    for (unsigned i = 1; run_ok(run) && i < width && strips[i].partners; i++)
        join_strip(maze, strips[i - 1].partners, &strips[i]);
    for (unsigned i = 0; i < width; i++) {
        memory_free(run, strips[i].walls);
        memory_free(run, strips[i].partners);
        memory_free(run, strips[i].splices);
    }
    memory_free(run, strips);
    return run_ok(run);
}
