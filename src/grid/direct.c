/* Among few walls the shortest path is usually as long as the Manhattan distance, and any path of
 * that length is its own proof. This sweeps a narrow belt along the straight line, a row at a time
 * and from the left end, since an addition carries along a run of open cells 64 at once. */
#include "grid/direct.h"

enum { BELT_CELLS = 64, WORDS_A_POLL = 1 << 16 };

/* Columns here include the margin, so that four blocks make a word. */
typedef struct belt {
    const breadth_grid *grid;
    breadth_cell left, right;
    uint64_t height, width; /* the moves needed each way */
    unsigned vertical_move;
} belt;

/* The words of one row of the belt, inclusive. Neither end ever moves left. */
typedef struct word_range {
    size_t first, last;
} word_range;

static word_range words_of_row(const belt *belt, uint64_t row) {
    uint64_t from = belt->width * row / (belt->height + 1);
    uint64_t to = belt->width * (row + 1) / (belt->height + 1) + BELT_CELLS;
    from = from > BELT_CELLS ? from - BELT_CELLS : 0;
    to = to < belt->width ? to : belt->width;
    return (word_range){(belt->left.col + from) / 64, (belt->left.col + to) / 64};
}

static size_t word_count(word_range range) { return range.last - range.first + 1; }

static uint64_t open_word(const belt *belt, uint64_t row, size_t word) {
    const breadth_grid *grid = belt->grid;
    row = belt->vertical_move == MOVE_DOWN ? belt->left.row + row : belt->left.row - row;
    return blocks_row(grid->blocks + row / BLOCK_SIDE * grid->pitch + 4 * word,
                      grid->pitch - 4 * word, row % BLOCK_SIDE);
}

/* Fills `reached` from the row before it, which it may overwrite. False if it stays empty. */
static bool sweep_row(const belt *belt, uint64_t row, word_range here, uint64_t *reached,
                      word_range before, const uint64_t *reached_before) {
    uint64_t carry = 0, any = 0;
    for (size_t word = here.first; word <= here.last; word++) {
        uint64_t open = open_word(belt, row, word);
        uint64_t seeds = word <= before.last ? reached_before[word - before.first] : 0;
        seeds = (seeds | carry) & open;
        uint64_t run = (((open + seeds) ^ open) & open) | seeds;
        reached[word - here.first] = run;
        carry = run >> 63;
        any |= run;
    }
    return any != 0;
}

static bool has_column(word_range range, const uint64_t *reached, uint64_t col) {
    return col / 64 >= range.first && col / 64 <= range.last &&
           reached[col / 64 - range.first] >> col % 64 & 1;
}

/* Walks from the right end to the left. `reached` is the last row, and the others precede it. */
static void write_path(const belt *belt, const uint64_t *reached, walk *walk) {
    uint64_t row = belt->height, col = belt->right.col;
    for (uint64_t step = 0; step < walk->steps; step++) {
        word_range before = words_of_row(belt, row - (row > 0));
        unsigned move = MOVE_RIGHT;
        if (row > 0 && has_column(before, reached - word_count(before), col)) {
            move = belt->vertical_move;
            reached -= word_count(before);
            row--;
        } else {
            col--;
        }
        walk_set(walk, step, move ^ 1);
    }
}

typedef struct sweep {
    uint64_t *words; /* every row if they are kept, else the latest */
    size_t capacity, last_row;
} sweep;

static bool sweep_belt(run *run, const belt *belt, bool keep_rows, sweep *sweep) {
    const uint64_t start = UINT64_C(1) << belt->left.col % 64;
    word_range before = {belt->left.col / 64, belt->left.col / 64};
    for (uint64_t row = 0, unpolled = 0; row <= belt->height; row++) {
        const word_range here = words_of_row(belt, row);
        const size_t at = keep_rows && row > 0 ? sweep->last_row + word_count(before) : 0;
        memory_reserve(run, &sweep->words, &sweep->capacity, at + word_count(here),
                       sizeof *sweep->words);
        if (!sweep->words || !run_ok(run) ||
            !sweep_row(belt, row, here, sweep->words + at, before,
                       row > 0 ? sweep->words + sweep->last_row : &start))
            return false;
        before = here;
        sweep->last_row = at;
        unpolled += word_count(here);
        if (unpolled < WORDS_A_POLL) continue;
        if (!run_poll(run)) return false;
        unpolled = 0;
    }
    return has_column(before, sweep->words + sweep->last_row, belt->right.col);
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
    sweep sweep = {0};
    search->run->progress.activity = "searching";
    const bool found = sweep_belt(search->run, &belt, want_path, &sweep);
    if (found) {
        levels_found(&search->loop, steps);
        search->answer->from = from;
        search->answer->to = to;
        if (want_path && answer_begin_path(search->run, search->answer, starts_left ? steps : 0,
                                           starts_left ? 0 : steps, search->query.moves))
            write_path(&belt, sweep.words + sweep.last_row,
                       &search->answer->walks[starts_left ? TO_START : TO_GOAL]);
    }
    memory_free(search->run, sweep.words);
    return found || !run_ok(search->run);
}
