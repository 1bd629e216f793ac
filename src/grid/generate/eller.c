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
#include "grid/generate/eller.h"

#include "core/memory.h"
#include "core/team.h"
#include "grid/generate/maze.h"

enum { LEAST_STRIP_ROWS = 256, ROOMS_A_THREAD = 1 << 17, WORDS_A_POLL = 1 << 12 };

typedef struct strip {
    _Alignas(CACHE_LINE) const generator *generator;
    unsigned member;
    uint64_t first_row, end_row, words_since_poll;
    outlines outlines;
    uint64_t *rows; /* the splices of two rows, which take turns */
} strip;

/* Polls on the way through a row, which may be very long. */
static bool may_go_on(strip *strip, uint64_t row, size_t words) {
    strip->words_since_poll += words;
    if (strip->words_since_poll < WORDS_A_POLL) return true;
    strip->words_since_poll = 0;
    return generator_poll(strip->generator->run, strip->member, row - strip->first_row,
                          strip->end_row - strip->first_row);
}

/* Turns walls into splices, and back: an open east wall is one, and so is a shut south wall. */
static uint64_t swap_neighbours(uint64_t bits) {
    return (bits & EAST_WALLS) << 1 | (bits & SOUTH_WALLS) >> 1;
}

/* The last row tries every east wall. */
static void toss_splices(const strip *strip, uint64_t row, uint64_t *bits, size_t first,
                         size_t end) {
    const generator *generator = strip->generator;
    const uint64_t points = strip->outlines.points;
    if (row + 1 == generator->maze.rows)
        memset(bits + first, UINT8_MAX, (end - first) * sizeof *bits);
    else
        generator->kernel->toss_coins(generator->key, row * points + 64 * first, bits + first,
                                      least_of(64 * end, points) - 64 * first);
    for (size_t i = first; i < end; i++) bits[i] = swap_neighbours(bits[i] ^ SOUTH_WALLS);
    bits[end - 1] &= bits_before(points - 1, end - 1);
}

static void write_walls(const maze_plan *maze, uint64_t row, uint64_t *bits, size_t words) {
    const uint64_t south_walls = row + 1 < maze->rows ? SOUTH_WALLS : 0;
    for (size_t i = 0; i < words; i++) bits[i] = swap_neighbours(bits[i]) ^ south_walls;
    memcpy(maze->walls + row * maze->pitch, bits, maze->pitch);
}

static void carve_rows(strip *strip, size_t words) {
    const maze_plan *maze = &strip->generator->maze;
    half_row last = {.bits = strip->rows};
    /* A half row with no splices follows the strip, to make those still pending. */
    for (uint64_t half = 2 * strip->first_row; half <= 2 * strip->end_row; half++) {
        const uint64_t row = half / 2;
        half_row next = {strip->rows + row % 2 * words, half % 2 ? SOUTH_SPLICES : EAST_SPLICES,
                         8 * row * maze->pitch};
        if (row == strip->end_row) next.which = 0;
        for (size_t first = 0; first < words; first += WORDS_A_POLL) {
            const size_t end = least_of(first + WORDS_A_POLL, words);
            if (!may_go_on(strip, row, end - first)) return;
            if (next.which == EAST_SPLICES) toss_splices(strip, row, next.bits, first, end);
            strip->generator->kernel->splice_outlines(&strip->outlines, last, next, first, end);
        }
        if (last.which == SOUTH_SPLICES) write_walls(maze, row - 1, last.bits, words);
        last = next;
    }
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
    const size_t words = words_for(points);
    strip->rows = memory_zeroed(run, 4 * words, sizeof *strip->rows);
    outlines->partners = memory_alloc(run, points, (member ? 2 : 1) * sizeof *outlines->partners);
    if (member) outlines->splices = memory_alloc(run, maze->cols, sizeof *outlines->splices);
    if (!strip->rows || !outlines->partners || (member && !outlines->splices)) return;
    outlines->paired = strip->rows + 2 * words;
    outlines->pending = strip->rows + 3 * words;
    for (uint32_t point = 0; point < points; point++) {
        const uint32_t partner = member ? points + point : point ^ 1;
        outlines->partners[point] = partner;
        outlines->partners[partner] = point;
    }
    carve_rows(strip, words);
}

/* Given the true pairs above a strip, corrects its walls and makes its own pairs true. */
static void join_strip(const maze_plan *maze, uint32_t *above, const outlines *outlines) {
    for (const splice *at = outlines->splices; at < outlines->splices + outlines->splice_count;
         at++) {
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
        memory_free(run, strips[i].rows);
        memory_free(run, strips[i].outlines.partners);
        memory_free(run, strips[i].outlines.splices);
    }
    memory_free(run, strips);
    return run_ok(run);
}
