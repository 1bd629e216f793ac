/* Among few walls the shortest path is usually as long as the Manhattan distance, and any path of
 * that length is its own proof. This sweeps a narrow course along the straight line, layer by
 * layer, a row of blocks at a time and from the left end, since an addition carries along a run of
 * open cells 64 at once. */
#include "grid/pair/direct.h"

#include "grid/storage/transpose.h"

/* How far the course extends to each side of the line. */
enum { COURSE_COLS = 64, COURSE_ROWS = 48, WORDS_A_POLL = 1 << 13 };

/* Its own layers and rows count from the left end's, towards the right end's. Cells of the grid
 * include the margin, so that whole blocks make a word. */
typedef struct course {
    const breadth_grid *grid;
    point left, span; /* the moves needed along each axis */
    unsigned layer_move, row_move;
    uint64_t side,
        behind; /* the rows of a block, and those of the first that precede the left end */
    size_t stage_words, layer_stages; /* the most that there are */
    size_t layer_mask, stage_mask; /* all bits if a path is wanted, or else just enough to go on */
    uint64_t *reached;
    size_t capacity;
} course;

/* The part of the course in one layer of one row of blocks. Neither end of it ever moves left. */
typedef struct stage {
    uint64_t first_row, rows;
    size_t first_word, words; /* none, if it is off the course */
    size_t start;             /* in `reached`, which has the rows of each word together */
} stage;

static uint64_t stage_number(const course *course, uint64_t row) {
    return course->grid->axes == 3 ? (row + course->behind) / 8
                                   : (row + course->behind) / BLOCK_SIDE;
}

static uint64_t first_stage(const course *course, uint64_t layer) {
    const uint64_t row = layer ? course->span.row * layer / (course->span.layer + 1) : 0;
    return stage_number(course, most_of(row, COURSE_ROWS) - COURSE_ROWS);
}

static uint64_t last_stage(const course *course, uint64_t layer) {
    if (layer == course->span.layer) return stage_number(course, course->span.row);
    return stage_number(
        course, least_of(course->span.row * (layer + 1) / (course->span.layer + 1) + COURSE_ROWS,
                         course->span.row));
}

static stage stage_at(const course *course, uint64_t layer, uint64_t number) {
    const point span = course->span;
    const uint64_t earliest = first_stage(course, layer);
    if (number < earliest || number > last_stage(course, layer)) return (stage){0};
    const uint64_t first = most_of(number * course->side, course->behind) - course->behind;
    const uint64_t end = least_of((number + 1) * course->side - course->behind, span.row + 1);
    const uint64_t whole = span.layer + span.row + 1;
    const uint64_t from = most_of(span.col * (layer + first) / whole, COURSE_COLS) - COURSE_COLS;
    const uint64_t to = least_of(span.col * (layer + end) / whole + COURSE_COLS, span.col);
    const size_t first_word = (course->left.col + from) / 64;
    const size_t slot = (layer & course->layer_mask) * course->layer_stages +
                        ((number - earliest) & course->stage_mask);
    return (stage){first, end - first, first_word, (course->left.col + to) / 64 + 1 - first_word,
                   slot * course->stage_words * course->side};
}

static const uint64_t NO_CELLS[BLOCK_SIDE];

/* Of each of the stage's rows. */
static const uint64_t *reached_in_word(const course *course, const stage *stage, size_t word) {
    return word - stage->first_word < stage->words
               ? course->reached + stage->start + (word - stage->first_word) * course->side
               : NO_CELLS;
}

static point cell_at(const course *course, uint64_t layer, uint64_t row) {
    return point_ahead(point_ahead(course->left, course->layer_move, layer), course->row_move, row);
}

/* Of each row of the blocks that hold a word. */
INLINE void open_in_word(unsigned axes, const breadth_grid *grid, point cell, size_t word,
                         uint64_t open[BLOCK_SIDE]) {
    const point holder = window_holding(axes, (point){cell.layer, cell.row, 64 * word});
    const uint64_t *blocks = view_block(axes, grid->open, holder);
    if (axes == 3)
        volume_blocks_rows(blocks + cell.layer % 8, grid->blocks.col - holder.col, open);
    else
        blocks_rows((const block *)blocks, grid->blocks.col - holder.col, open);
}

/* Follows on from the stage before it in its layer, and the one in the layer before. False if it
 * reaches nothing. */
INLINE bool sweep_stage(unsigned axes, const course *course, uint64_t layer, const stage *own,
                        const stage *above, const stage *in_front) {
    const point cell = cell_at(course, layer, own->first_row);
    const ptrdiff_t step = course->row_move == MOVE_DOWN ? 1 : -1;
    const uint64_t *to_left = NO_CELLS;
    uint64_t *reached = course->reached + own->start, any = 0, open[BLOCK_SIDE];
    for (size_t word = own->first_word; word < own->first_word + own->words;
         word++, to_left = reached, reached += block_side(axes)) {
        open_in_word(axes, course->grid, cell, word, open);
        const uint64_t *before = reached_in_word(course, in_front, word);
        uint64_t last = reached_in_word(course, above, word)[most_of(above->rows, 1) - 1];
        if (layer == 0 && own->first_row == 0 && word == own->first_word)
            last = UINT64_C(1) << course->left.col % 64;
        ptrdiff_t inner = (ptrdiff_t)(cell.row % block_side(axes));
        for (size_t i = 0, rows = own->rows; i < rows; i++, inner += step) {
            const uint64_t cells = open[inner],
                           seeds = (last | (axes == 3 ? before[i] : 0) | to_left[i] >> 63) & cells;
            any |= reached[i] = last = (~(cells + seeds) & cells) | seeds;
        }
    }
    return any != 0;
}

/* False once nothing can get through. */
INLINE bool sweep_layer(unsigned axes, run *run, course *course, uint64_t layer,
                        uint64_t *unpolled) {
    bool any = false;
    stage above = {0};
    for (uint64_t number = first_stage(course, layer), last = last_stage(course, layer);
         number <= last; number++) {
        const stage own = stage_at(course, layer, number),
                    in_front = layer ? stage_at(course, layer - 1, number) : (stage){0};
        memory_reserve(run, &course->reached, &course->capacity,
                       own.start + own.words * course->side, sizeof *course->reached);
        if (!course->reached || !run_ok(run)) return false;
        const bool goes_on = sweep_stage(axes, course, layer, &own, &above, &in_front);
        any |= goes_on;
        if (!goes_on && axes == FLAT) return false;
        above = own;
        if ((*unpolled += own.words) < WORDS_A_POLL) continue;
        if (!run_poll(run)) return false;
        *unpolled = 0;
    }
    return any;
}

/* Remembers its stage, since a walk asks about many cells of one. */
typedef struct finder {
    uint64_t layer, number;
    stage stage;
} finder;

INLINE bool has_reached(const course *course, finder *finder, point at) {
    const uint64_t number = stage_number(course, at.row), col = course->left.col + at.col;
    if (finder->layer != at.layer || finder->number != number || !finder->stage.words)
        *finder = (struct finder){at.layer, number, stage_at(course, at.layer, number)};
    return finder->stage.words &&
           reached_in_word(course, &finder->stage, col / 64)[at.row - finder->stage.first_row] >>
                   col % 64 &
               1;
}

static bool sweep_course(run *run, course *course) {
    for (uint64_t layer = 0, unpolled = 0; layer <= course->span.layer; layer++)
        if (!(course->grid->axes == 3 ? sweep_layer(3, run, course, layer, &unpolled)
                                      : sweep_layer(FLAT, run, course, 0, &unpolled)))
            return false;
    return has_reached(course, &(finder){0}, course->span);
}

/* Walks from the right end to the left. */
static void write_path(const course *course, walk *walk) {
    point at = course->span;
    finder in_front = {0}, above = {0};
    for (uint64_t step = 0; step < walk->steps; step++) {
        const bool by_layer =
            at.layer > 0 && has_reached(course, &in_front, (point){at.layer - 1, at.row, at.col});
        const bool by_row = !by_layer && at.row > 0 &&
                            has_reached(course, &above, (point){at.layer, at.row - 1, at.col});
        at = (point){at.layer - by_layer, at.row - by_row, at.col - !(by_layer || by_row)};
        walk_set(walk, step,
                 (by_layer ? course->layer_move
                  : by_row ? course->row_move
                           : MOVE_RIGHT) ^
                     1);
    }
}

static course course_between(const breadth_grid *grid, point left, point right, bool keeps_all) {
    const uint64_t side = block_side(grid->axes);
    course made = {grid,
                   with_margin(grid->axes, left),
                   gap_between((box){left, left}, (box){right, right}),
                   right.layer >= left.layer ? MOVE_BACK : MOVE_FRONT,
                   right.row >= left.row ? MOVE_DOWN : MOVE_UP,
                   .side = side};
    const point span = made.span;
    made.behind =
        made.row_move == MOVE_DOWN ? made.left.row % side : side - 1 - made.left.row % side;
    const uint64_t cols = span.col * least_of(side, span.row + 1) / (span.layer + span.row + 1) +
                          2 * (uint64_t)COURSE_COLS + 1;
    made.stage_words = least_of(cols, span.col) / 64 + 2;
    made.layer_stages =
        least_of(span.row / (span.layer + 1) + 2 * (uint64_t)COURSE_ROWS + 1, span.row) / side + 2;
    made.layer_mask = keeps_all ? SIZE_MAX : 1;
    made.stage_mask = keeps_all || span.layer ? SIZE_MAX : 1;
    return made;
}

bool direct_search(grid_search *search) {
    const point from = search->starts.first, to = search->goals.first;
    const bool starts_left = from.col <= to.col, want_path = search->query.want & BREADTH_WANT_PATH;
    course course =
        course_between(search->grid, starts_left ? from : to, starts_left ? to : from, want_path);
    const uint64_t steps = steps_unwalled(BREADTH_MOVES_STRAIGHT, course.span);
    if (steps > search->query.max_steps) return false;
    search->run->progress.activity = "searching";
    const bool found = sweep_course(search->run, &course);
    if (found) {
        levels_found(&search->loop, steps);
        search->answer->method = BY_DIRECT_WALK;
        search->answer->from = from;
        search->answer->to = to;
        if (want_path &&
            answer_begin_path(search->run, search->answer, starts_left ? steps : 0,
                              starts_left ? 0 : steps,
                              moves_allowed(search->grid->axes, BREADTH_MOVES_STRAIGHT)))
            write_path(&course, &search->answer->walks[starts_left ? TO_START : TO_GOAL]);
    }
    memory_free(search->run, course.reached);
    return found || !run_ok(search->run);
}
