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

typedef struct strip {
    _Alignas(CACHE_LINE) const generator *generator;
    unsigned member;
    uint64_t first_row, end_row, words_since_poll;
    outlines outlines;
    uint64_t *walls; /* of the current row */
} strip;

/* Polls on the way through a row, which may be very long. */
static bool may_go_on(strip *strip, uint64_t row, size_t words) {
    strip->words_since_poll += words;
    if (strip->words_since_poll < WORDS_A_POLL) return true;
    strip->words_since_poll = 0;
    return generator_poll(strip->generator->run, strip->member, row - strip->first_row,
                          strip->end_row - strip->first_row);
}

/* Sets each wall by its coin, so that those which the row lacks will splice nothing. The last row
 * opens every east wall that it can. */
static void toss_walls(const strip *strip, uint64_t row, size_t first, size_t end) {
    const generator *generator = strip->generator;
    const uint64_t count = strip->outlines.points;
    uint64_t *walls = strip->walls;
    if (row + 1 == generator->maze.rows)
        memset(walls + first, (uint8_t)EAST_WALLS, (end - first) * sizeof *walls);
    else
        generator->kernel->toss_coins(generator->key, row * count + 64 * first, walls + first,
                                      end - first);
    walls[end - 1] &= bits_before(count - 2, end - 1) | SOUTH_WALLS;
    walls[end - 1] |= ~bits_before(count, end - 1) & SOUTH_WALLS;
}

static bool carve_row(strip *strip, uint64_t row) {
    const maze_plan *maze = &strip->generator->maze;
    const size_t words = words_for(strip->outlines.points);
    for (unsigned south = 0; south <= (row + 1 < maze->rows); south++) {
        for (size_t first = 0; first < words; first += WORDS_A_POLL) {
            const size_t end = least_of(first + WORDS_A_POLL, words);
            if (!may_go_on(strip, row, end - first)) return false;
            if (!south) toss_walls(strip, row, first, end);
            strip->generator->kernel->splice_outlines(&strip->outlines, south, strip->walls, first,
                                                      end, 8 * row * maze->pitch);
        }
    }
    memcpy(maze->walls + row * maze->pitch, strip->walls, maze->pitch);
    return true;
}

static void carve_strip(void *context, unsigned member, unsigned members) {
    strip *strip = (struct strip *)context + member;
    run *run = strip->generator->run;
    const maze_plan *maze = &strip->generator->maze;
    const uint32_t points = (uint32_t)(2 * maze->cols);
    outlines *outlines = &strip->outlines;
    strip->member = member;
    outlines->points = points;
    strip->first_row = team_share(maze->rows, member, members);
    strip->end_row = team_share(maze->rows, member + 1, members);
    strip->walls = memory_alloc(run, words_for(points), sizeof *strip->walls);
    outlines->partners = memory_alloc(run, points, (member ? 2 : 1) * sizeof *outlines->partners);
    if (member) outlines->splices = memory_alloc(run, maze->cols, sizeof *outlines->splices);
    if (!strip->walls || !outlines->partners || (member && !outlines->splices)) return;
    for (uint32_t point = 0; point < points; point++)
        outlines->partners[point] = member ? points + point : point ^ 1;
    for (uint64_t row = strip->first_row; row < strip->end_row && carve_row(strip, row);) row++;
}

/* Given the true pairs above a strip, corrects its walls and makes its own pairs true. */
static void join_strip(const maze_plan *maze, uint32_t *above, const outlines *outlines) {
    for (const splice *at = outlines->splices; at < outlines->splices + outlines->splice_count; at++) {
        const uint32_t a = above[at->terminals[0]], b = above[at->terminals[1]];
        if (a == at->terminals[1]) maze->walls[at->place / 8] ^= (uint8_t)(1U << at->place % 8);
        above[a] = b;
        above[b] = a;
    }
    uint32_t *partners = outlines->partners;
    const uint32_t points = outlines->points;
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
    for (unsigned i = 1; run_ok(run) && i < width && strips[i].outlines.partners; i++)
        join_strip(maze, strips[i - 1].outlines.partners, &strips[i].outlines);
    for (unsigned i = 0; i < width; i++) {
        memory_free(run, strips[i].walls);
        memory_free(run, strips[i].outlines.partners);
        memory_free(run, strips[i].outlines.splices);
    }
    memory_free(run, strips);
    return run_ok(run);
}
