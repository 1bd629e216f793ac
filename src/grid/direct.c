/* Among few walls the shortest path is usually as long as the Manhattan distance, and any path of
 * that length is its own proof. This sweeps a narrow belt along the straight line, a strip of rows
 * at a time and from the left end, since an addition carries along a run of open cells 64 at once.
 */
#include "grid/direct.h"

#include "grid/transpose.h"

enum { BELT_CELLS = 64, WORDS_A_POLL = 1 << 13 };

/* Columns here include the margin, so that four blocks make a word. */
typedef struct belt {
    const breadth_grid *grid;
    breadth_cell left, right;
    uint64_t height, width; /* the moves needed each way */
    unsigned vertical_move;
} belt;

/* The part of the belt in one row of blocks. Its rows count from the left end's. Its words are
 * inclusive, and neither end of them ever moves left. */
typedef struct strip {
    uint64_t first_row, rows;
    size_t first_word, last_word;
    size_t start,
        kept; /* in the sweep's words, which have the last `kept` rows of each of its own */
} strip;

typedef struct sweep {
    bool keeps_all; /* or else only the latest row */
    uint64_t *words;
    size_t capacity;
    strip strip;
} sweep;

static uint64_t grid_row_of(const belt *belt, uint64_t row) {
    return belt->vertical_move == MOVE_DOWN ? belt->left.row + row : belt->left.row - row;
}

static strip strip_holding(const belt *belt, uint64_t row, bool keeps_all) {
    const uint64_t inner = grid_row_of(belt, row) % BLOCK_SIDE;
    const uint64_t behind = belt->vertical_move == MOVE_DOWN ? inner : BLOCK_SIDE - 1 - inner;
    const uint64_t first = row - least_of(row, behind);
    const uint64_t end = least_of(row + BLOCK_SIDE - behind, belt->height + 1);
    const uint64_t from =
        most_of(belt->width * first / (belt->height + 1), BELT_CELLS) - BELT_CELLS;
    const uint64_t to = least_of(belt->width * end / (belt->height + 1) + BELT_CELLS, belt->width);
    return (strip){first, end - first, (belt->left.col + from) / 64, (belt->left.col + to) / 64,
                   .kept = keeps_all ? end - first : 1};
}

static size_t strip_size(strip strip) {
    return (strip.last_word - strip.first_word + 1) * strip.kept;
}

/* The row must be one that is kept. */
static uint64_t reached_word(const uint64_t *words, strip strip, uint64_t row, size_t word) {
    if (word < strip.first_word || word > strip.last_word) return 0;
    return words[strip.start + (word - strip.first_word + 1) * strip.kept -
                 (strip.first_row + strip.rows - row)];
}

/* Follows on from the sweep's last strip, which it may overwrite. False if nothing gets through. */
static bool sweep_strip(const belt *belt, const sweep *sweep, strip strip) {
    const breadth_grid *grid = belt->grid;
    const uint64_t row = grid_row_of(belt, strip.first_row);
    const ptrdiff_t step = belt->vertical_move == MOVE_DOWN ? 1 : -1;
    const block *blocks = grid->blocks + row / BLOCK_SIDE * grid->pitch;
    uint64_t *kept = sweep->words + strip.start, any = 0;
    uint64_t open[BLOCK_SIDE], reached[BLOCK_SIDE] = {0};
    for (size_t word = strip.first_word; word <= strip.last_word; word++, kept += strip.kept) {
        blocks_rows(blocks + BLOCKS_A_WORD * word, grid->pitch - BLOCKS_A_WORD * word, open);
        uint64_t last = strip.first_row
                            ? reached_word(sweep->words, sweep->strip, strip.first_row - 1, word)
                        : word == strip.first_word ? UINT64_C(1) << belt->left.col % 64
                                                   : 0;
        ptrdiff_t inner = (ptrdiff_t)(row % BLOCK_SIDE);
        for (size_t i = 0; i < strip.rows; i++, inner += step) {
            const uint64_t cells = open[inner], seeds = (last | reached[i] >> 63) & cells;
            reached[i] = last = (~(cells + seeds) & cells) | seeds;
        }
        kept[0] = last;
        if (sweep->keeps_all) memcpy(kept, reached, strip.rows * sizeof *kept);
        any |= last;
    }
    return any != 0;
}

static bool has_reached(const sweep *sweep, strip strip, uint64_t row, uint64_t col) {
    return reached_word(sweep->words, strip, row, col / 64) >> col % 64 & 1;
}

static bool sweep_belt(run *run, const belt *belt, sweep *sweep) {
    for (uint64_t row = 0, unpolled = 0; row <= belt->height; row += sweep->strip.rows) {
        strip strip = strip_holding(belt, row, sweep->keeps_all);
        if (sweep->keeps_all) strip.start = sweep->strip.start + strip_size(sweep->strip);
        memory_reserve(run, &sweep->words, &sweep->capacity, strip.start + strip_size(strip),
                       sizeof *sweep->words);
        if (!sweep->words || !run_ok(run) || !sweep_strip(belt, sweep, strip)) return false;
        sweep->strip = strip;
        unpolled += strip.last_word - strip.first_word + 1;
        if (unpolled < WORDS_A_POLL) continue;
        if (!run_poll(run)) return false;
        unpolled = 0;
    }
    return has_reached(sweep, sweep->strip, belt->height, belt->right.col);
}

/* Walks from the right end to the left. */
static void write_path(const belt *belt, const sweep *sweep, walk *walk) {
    uint64_t row = belt->height, col = belt->right.col;
    strip before = sweep->strip; /* which holds the row before this one */
    for (uint64_t step = 0; step < walk->steps; step++) {
        if (row > 0 && row == before.first_row) {
            const size_t end = before.start;
            before = strip_holding(belt, row - 1, true);
            before.start = end - strip_size(before);
        }
        const bool is_vertical = row > 0 && has_reached(sweep, before, row - 1, col);
        row -= is_vertical;
        col -= !is_vertical;
        walk_set(walk, step, (is_vertical ? belt->vertical_move : MOVE_RIGHT) ^ 1);
    }
}

static belt belt_between(const breadth_grid *grid, breadth_cell left, breadth_cell right) {
    bool down = right.row >= left.row;
    return (belt){.grid = grid,
                  .left = {left.row + MARGIN, left.col + MARGIN},
                  .right = {right.row + MARGIN, right.col + MARGIN},
                  .height = down ? right.row - left.row : left.row - right.row,
                  .width = right.col - left.col,
                  .vertical_move = down ? MOVE_DOWN : MOVE_UP};
}

bool direct_search(grid_search *search) {
    if (search->query.moves != BREADTH_MOVES_STRAIGHT || search->starts->several ||
        search->goals->several)
        return false;
    const breadth_cell from = search->starts->first, to = search->goals->first;
    const bool starts_left = from.col <= to.col, want_path = search->query.want & BREADTH_WANT_PATH;
    const belt belt = belt_between(search->grid, starts_left ? from : to, starts_left ? to : from);
    const uint64_t steps = belt.height + belt.width;
    if (steps > search->query.max_steps) return false;
    sweep sweep = {.keeps_all = want_path};
    search->run->progress.activity = "searching";
    const bool found = sweep_belt(search->run, &belt, &sweep);
    if (found) {
        levels_found(&search->loop, steps);
        search->answer->from = from;
        search->answer->to = to;
        if (want_path && answer_begin_path(search->run, search->answer, starts_left ? steps : 0,
                                           starts_left ? 0 : steps, search->query.moves))
            write_path(&belt, &sweep, &search->answer->walks[starts_left ? TO_START : TO_GOAL]);
    }
    memory_free(search->run, sweep.words);
    return found || !run_ok(search->run);
}
