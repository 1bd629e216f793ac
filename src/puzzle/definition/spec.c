/* The puzzles that have a name: pancakes, burnt pancakes and sliding tiles. */
#include "puzzle/definition/spelling.h"
#include "puzzle/space.h"

#include <stdio.h>

static puzzle *make_pancakes(run *run, unsigned count, bool burnt) {
    unsigned least_flip = burnt ? 1 : 2;
    breadth_piece_set set = {count, burnt ? 2 : 1};
    breadth_puzzle shape = {.sets = &set, .set_count = 1, .move_count = count - least_flip + 1};
    puzzle *puzzle = puzzle_begin(run, &shape);
    if (!puzzle) return NULL;
    puzzle->moves = memory_alloc(run, shape.move_count * count, sizeof *puzzle->moves);
    for (unsigned top = least_flip; top <= count && run_ok(run); top++) {
        placement *flip = puzzle->moves + (size_t)(top - least_flip) * count;
        puzzle_identity(puzzle, flip);
        for (unsigned i = 0; i < top; i++) flip[i] = (placement){(uint16_t)(top - 1 - i), burnt};
        char name[16];
        snprintf(name, sizeof name, "F%u", top);
        if (puzzle_name_move(run, puzzle, name)) run_poll_every(run, top, 64);
    }
    return puzzle;
}

static puzzle *make_sliding(run *run, unsigned rows, unsigned columns) {
    unsigned cells = rows * columns;
    uint32_t solved[MOST_PLACES];
    for (unsigned i = 0; i < cells; i++) solved[i] = (i + 1) % cells;
    breadth_piece_set set = {cells, 1};
    breadth_puzzle shape = {.sets = &set, .set_count = 1, .move_count = SLIDES, .solved = solved};
    puzzle *puzzle = puzzle_begin(run, &shape);
    if (!puzzle) return NULL;
    puzzle->columns = columns;
    puzzle->neighbours = memory_alloc(run, cells, sizeof *puzzle->neighbours);
    for (unsigned i = 0, column = 0; i < cells && puzzle->neighbours; i++) {
        uint16_t *to = puzzle->neighbours[i];
        to[SLIDE_UP] = (uint16_t)(i >= columns ? i - columns : NOWHERE);
        to[SLIDE_DOWN] = (uint16_t)(i + columns < cells ? i + columns : NOWHERE);
        to[SLIDE_LEFT] = (uint16_t)(column > 0 ? i - 1 : NOWHERE);
        to[SLIDE_RIGHT] = (uint16_t)(column + 1 < columns ? i + 1 : NOWHERE);
        if (++column == columns) column = 0;
    }
    static const char *const names[SLIDES] = {"U", "D", "L", "R"};
    for (unsigned i = 0; i < SLIDES; i++) puzzle_name_move(run, puzzle, names[i]);
    return puzzle;
}

static bool take(const char **at, const char *word) {
    if (strncmp(*at, word, strlen(word)) != 0) return false;
    *at += strlen(word);
    return true;
}

static puzzle *make_named(run *run, const char *spec) {
    const char *at = spec;
    uint64_t count, columns;
    bool burnt = take(&at, "burnt:");
    if ((burnt || take(&at, "pancake:")) && spelling_take_number(&at, &count) && !*at) {
        if (count >= (burnt ? 1 : 2) && count <= MOST_PLACES)
            return make_pancakes(run, (unsigned)count, burnt);
        run_record_failure(run, BREADTH_INVALID, "a stack must have from %d to %d pancakes",
                           burnt ? 1 : 2, MOST_PLACES);
    } else if (at == spec && take(&at, "sliding:") && spelling_take_number(&at, &count) &&
               (take(&at, "x") || take(&at, "X") || take(&at, "×")) &&
               spelling_take_number(&at, &columns) && !*at) {
        if (count <= MOST_PLACES && columns <= MOST_PLACES && count * columns >= 2 &&
            count * columns <= MOST_PLACES)
            return make_sliding(run, (unsigned)count, (unsigned)columns);
        run_record_failure(run, BREADTH_INVALID, "a sliding puzzle must have from 2 to %d cells",
                           MOST_PLACES);
    } else {
        run_record_failure(
            run, BREADTH_INVALID,
            "\"%s\" names no puzzle: expected pancake:N, burnt:N or sliding:ROWSxCOLS",
            excerpt_of(spec, strlen(spec)).text);
    }
    return NULL;
}

breadth_status breadth_puzzle_generate(const char *spec, const breadth_options *options,
                                       breadth_space **space, breadth_error *error) {
    run run;
    run_begin(&run, options, error);
    if (!spec || !space) run_record_failure(&run, BREADTH_INVALID, "an argument is NULL");
    puzzle *made = spec && run_ok(&run) ? make_named(&run, spec) : NULL;
    if (made && run_ok(&run)) puzzle_finish(&run, made);
    return space_deliver(&run, (breadth_space *)made, space);
}
