/* Among few walls the shortest path is usually as long as the Manhattan distance, and any path of
 * that length is its own proof. This sweeps a narrow course along the straight line, a row of
 * blocks at a time and from the left end, since an addition carries along a run of open cells 64 at
 * once.
 */
#include "grid/pair/direct.h"

#include "grid/storage/transpose.h"

enum { COURSE_CELLS = 64, WORDS_A_POLL = 1 << 13 };

/* Columns here include the margin, so that four blocks make a word. */
typedef struct course {
    const breadth_grid *grid;
    breadth_cell left, right;
    uint64_t height, width; /* the moves needed each way */
    unsigned vertical_move;
} course;

/* The part of the course in one row of blocks. Its rows count from the left end's. Its words are
 * inclusive, and neither end of them ever moves left. */
typedef struct stage {
    uint64_t first_row, rows;
    size_t first_word, last_word;
    size_t start,
        kept; /* in the sweep's words, which have the last `kept` rows of each of its own */
} stage;

typedef struct sweep {
    bool keeps_all; /* or else only the latest row */
    uint64_t *words;
    size_t capacity;
    stage stage;
} sweep;

static uint64_t grid_row_of(const course *course, uint64_t row) {
    return course->vertical_move == MOVE_DOWN ? course->left.row + row : course->left.row - row;
}

static stage stage_holding(const course *course, uint64_t row, bool keeps_all) {
    const uint64_t inner = grid_row_of(course, row) % BLOCK_SIDE;
    const uint64_t behind = course->vertical_move == MOVE_DOWN ? inner : BLOCK_SIDE - 1 - inner;
    const uint64_t first = row - least_of(row, behind);
    const uint64_t end = least_of(row + BLOCK_SIDE - behind, course->height + 1);
    const uint64_t from =
        most_of(course->width * first / (course->height + 1), COURSE_CELLS) - COURSE_CELLS;
    const uint64_t to =
        least_of(course->width * end / (course->height + 1) + COURSE_CELLS, course->width);
    return (stage){first, end - first, (course->left.col + from) / 64, (course->left.col + to) / 64,
                   .kept = keeps_all ? end - first : 1};
}

static size_t stage_size(stage stage) {
    return (stage.last_word - stage.first_word + 1) * stage.kept;
}

/* The row must be one that is kept. */
static uint64_t reached_word(const uint64_t *words, stage stage, uint64_t row, size_t word) {
    if (word < stage.first_word || word > stage.last_word) return 0;
    return words[stage.start + (word - stage.first_word + 1) * stage.kept -
                 (stage.first_row + stage.rows - row)];
}

/* Follows on from the sweep's last stage, which it may overwrite. False if nothing gets through. */
static bool sweep_stage(const course *course, const sweep *sweep, stage stage) {
    const breadth_grid *grid = course->grid;
    const uint64_t row = grid_row_of(course, stage.first_row);
    const ptrdiff_t step = course->vertical_move == MOVE_DOWN ? 1 : -1;
    const block *blocks = grid_block(grid, row / BLOCK_SIDE, 0);
    uint64_t *kept = sweep->words + stage.start, any = 0;
    uint64_t open[BLOCK_SIDE], reached[BLOCK_SIDE] = {0};
    for (size_t word = stage.first_word; word <= stage.last_word; word++, kept += stage.kept) {
        blocks_rows(blocks + BLOCKS_A_WORD * word, grid->blocks.col - BLOCKS_A_WORD * word, open);
        uint64_t last = stage.first_row
                            ? reached_word(sweep->words, sweep->stage, stage.first_row - 1, word)
                        : word == stage.first_word ? UINT64_C(1) << course->left.col % 64
                                                   : 0;
        ptrdiff_t inner = (ptrdiff_t)(row % BLOCK_SIDE);
        for (size_t i = 0; i < stage.rows; i++, inner += step) {
            const uint64_t cells = open[inner], seeds = (last | reached[i] >> 63) & cells;
            reached[i] = last = (~(cells + seeds) & cells) | seeds;
        }
        kept[0] = last;
        if (sweep->keeps_all) memcpy(kept, reached, stage.rows * sizeof *kept);
        any |= last;
    }
    return any != 0;
}

static bool has_reached(const sweep *sweep, stage stage, uint64_t row, uint64_t col) {
    return reached_word(sweep->words, stage, row, col / 64) >> col % 64 & 1;
}

static bool sweep_course(run *run, const course *course, sweep *sweep) {
    for (uint64_t row = 0, unpolled = 0; row <= course->height; row += sweep->stage.rows) {
        stage stage = stage_holding(course, row, sweep->keeps_all);
        if (sweep->keeps_all) stage.start = sweep->stage.start + stage_size(sweep->stage);
        memory_reserve(run, &sweep->words, &sweep->capacity, stage.start + stage_size(stage),
                       sizeof *sweep->words);
        if (!sweep->words || !run_ok(run) || !sweep_stage(course, sweep, stage)) return false;
        sweep->stage = stage;
        unpolled += stage.last_word - stage.first_word + 1;
        if (unpolled < WORDS_A_POLL) continue;
        if (!run_poll(run)) return false;
        unpolled = 0;
    }
    return has_reached(sweep, sweep->stage, course->height, course->right.col);
}

/* Walks from the right end to the left. */
static void write_path(const course *course, const sweep *sweep, walk *walk) {
    uint64_t row = course->height, col = course->right.col;
    stage before = sweep->stage; /* which holds the row before this one */
    for (uint64_t step = 0; step < walk->steps; step++) {
        if (row > 0 && row == before.first_row) {
            const size_t end = before.start;
            before = stage_holding(course, row - 1, true);
            before.start = end - stage_size(before);
        }
        const bool is_vertical = row > 0 && has_reached(sweep, before, row - 1, col);
        row -= is_vertical;
        col -= !is_vertical;
        walk_set(walk, step, (is_vertical ? course->vertical_move : MOVE_RIGHT) ^ 1);
    }
}

static course course_between(const breadth_grid *grid, point left, point right) {
    bool down = right.row >= left.row;
    return (course){.grid = grid,
                    .left = {left.row + MARGIN, left.col + MARGIN},
                    .right = {right.row + MARGIN, right.col + MARGIN},
                    .height = down ? right.row - left.row : left.row - right.row,
                    .width = right.col - left.col,
                    .vertical_move = down ? MOVE_DOWN : MOVE_UP};
}

bool direct_search(grid_search *search) {
    const point from = search->starts.first, to = search->goals.first;
    const bool starts_left = from.col <= to.col, want_path = search->query.want & BREADTH_WANT_PATH;
    const course course =
        course_between(search->grid, starts_left ? from : to, starts_left ? to : from);
    const uint64_t steps = course.height + course.width;
    if (steps > search->query.max_steps) return false;
    sweep sweep = {.keeps_all = want_path};
    search->run->progress.activity = "searching";
    const bool found = sweep_course(search->run, &course, &sweep);
    if (found) {
        levels_found(&search->loop, steps);
        search->answer->method = BY_DIRECT_WALK;
        search->answer->from = from;
        search->answer->to = to;
        if (want_path &&
            answer_begin_path(search->run, search->answer, starts_left ? steps : 0,
                              starts_left ? 0 : steps, moves_allowed(FLAT, BREADTH_MOVES_STRAIGHT)))
            write_path(&course, &sweep, &search->answer->walks[starts_left ? TO_START : TO_GOAL]);
    }
    memory_free(search->run, sweep.words);
    return found || !run_ok(search->run);
}
