/* A puzzle with fewer moves. The chosen ones come first, and the rest remain for scrambles. */
#include "puzzle/definition/moves.h"
#include "puzzle/space.h"

static const char *skip_separators(const char *at) { return at + strspn(at, MOVE_SEPARATORS); }

static bool has_name(const puzzle *puzzle, const char *name, size_t length) {
    const char *known = puzzle->name_text.bytes;
    for (unsigned i = 0; i < puzzle->move_count; i++, known = next_string(known))
        if (strlen(known) == length && memcmp(known, name, length) == 0) return true;
    return false;
}

/* A power such as R2 becomes a move of that name. */
static bool add_move(run *run, puzzle *made, const char *name, size_t length,
                     const placement *move) {
    if (has_name(made, name, length)) return true;
    memcpy(made->moves + (size_t)made->move_count++ * made->places, move,
           made->places * sizeof *move);
    return text_append(run, &made->name_text, name, length) &&
           text_append(run, &made->name_text, "", 1) && run_poll_every(run, made->move_count, 64);
}

static bool add_moves(run *run, const puzzle *whole, const char *chosen, puzzle *made) {
    placement move[MOST_PLACES];
    for (size_t length; *(chosen = skip_separators(chosen)); chosen += length) {
        length = strcspn(chosen, MOVE_SEPARATORS);
        if (!moves_look_up(run, whole, chosen, length, move) ||
            !add_move(run, made, chosen, length, move))
            return false;
    }
    made->stepping_moves = made->move_count;
    for (unsigned i = 0; i < whole->move_count; i++)
        if (!add_move(run, made, whole->names[i], strlen(whole->names[i]), puzzle_move(whole, i)))
            return false;
    return made->move_count <= BREADTH_PUZZLE_MAX_STEPS ||
           run_fail(run, BREADTH_INVALID, "a puzzle may have at most %d moves",
                    BREADTH_PUZZLE_MAX_STEPS);
}

static size_t count_words(const char *at) {
    size_t count = 0;
    for (; *(at = skip_separators(at)); at += strcspn(at, MOVE_SEPARATORS)) count++;
    return count;
}

static puzzle *restrict_moves(run *run, const puzzle *whole, const char *chosen) {
    uint32_t numbers[MOST_PLACES], twists[MOST_PLACES];
    for (unsigned i = 0; i < whole->places; i++) {
        numbers[i] = whole->numbers[whole->solved[i].piece];
        twists[i] = whole->solved[i].twist;
    }
    const breadth_puzzle shape = {.sets = whole->sets,
                                  .set_count = whole->set_count,
                                  .move_count = count_words(chosen),
                                  .solved = numbers,
                                  .solved_twists = twists,
                                  .metric = whole->metric};
    puzzle *made = puzzle_begin(run, &shape);
    if (!made) return NULL;
    const size_t most = shape.move_count + whole->move_count;
    made->moves = memory_alloc(run, most * whole->places, sizeof *made->moves);
    if (run_ok(run) && add_moves(run, whole, chosen, made)) puzzle_finish(run, made);
    return made;
}

breadth_status breadth_puzzle_only(const breadth_space *puzzle, const char *moves,
                                   const breadth_options *options, breadth_space **space,
                                   breadth_error *error) {
    run run;
    const struct puzzle *whole = as_puzzle(puzzle);
    struct puzzle *made = NULL;
    run_begin(&run, options, error);
    if (!puzzle || !moves || !space)
        run_record_failure(&run, BREADTH_INVALID, "an argument is NULL");
    else if (!whole || is_sliding(whole))
        run_record_failure(&run, BREADTH_INVALID,
                           "{breadth_puzzle_only} takes a puzzle that does not slide");
    else if (!*skip_separators(moves))
        run_record_failure(&run, BREADTH_INVALID, "{breadth_puzzle_only} names no move");
    else
        made = restrict_moves(&run, whole, moves);
    return space_deliver(&run, (breadth_space *)made, space);
}
