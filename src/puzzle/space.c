#include "puzzle/space.h"

#include "core/fnv.h"
#include "puzzle/definition/moves.h"
#include "puzzle/definition/spelling.h"
#include "puzzle/definition/steps.h"
#include "puzzle/graph.h"
#include "puzzle/plain.h"

#include <stdio.h>
#include <stdlib.h>

static void free_puzzle(breadth_space *space) {
    puzzle *p = (puzzle *)space;
    void *blocks[] = {p->sets,
                      p->twists,
                      p->numbers,
                      p->solved,
                      p->solved_text.bytes,
                      p->moves,
                      p->name_text.bytes,
                      (void *)p->names,
                      p->powers,
                      p->steps[FORWARD],
                      p->steps[BACKWARD],
                      p->neighbours,
                      p};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(NULL, blocks[i]);
}

static uint64_t fingerprint(const breadth_space *space) {
    const puzzle *puzzle = (const struct puzzle *)space;
    uint64_t hash = fnv_add(FNV_START, puzzle->solved_text.bytes, puzzle->solved_text.length);
    hash = fnv_add(hash, puzzle->twists, puzzle->places);
    hash = fnv_add(hash, puzzle->name_text.bytes, puzzle->name_text.length);
    if (is_sliding(puzzle)) return scramble(hash + puzzle->columns);
    for (unsigned step = 0; step < puzzle->step_count; step++)
        hash = scramble(hash + steps_hash(puzzle, puzzle_step(puzzle, FORWARD, step)));
    return hash;
}

static bool normal_ends(run *run, const breadth_space *space, const breadth_space_query *query,
                        text *ends) {
    const puzzle *puzzle = (const struct puzzle *)space;
    placement state[MOST_PLACES];
    for (size_t i = 0; i < query->start_count + query->goal_count; i++) {
        const char *end =
            i < query->start_count ? query->starts[i] : query->goals[i - query->start_count];
        if (!spelling_read(run, puzzle, end, state) || !spelling_append(run, puzzle, state, ends))
            return false;
    }
    return true;
}

static const space_kind puzzle_kind = {.make_graph = puzzle_make_graph,
                                       .fingerprint = fingerprint,
                                       .free = free_puzzle,
                                       .normal_ends = normal_ends,
                                       .plain_successors = puzzle_plain_successors,
                                       .plain_move = puzzle_plain_move,
                                       .plain_begin = puzzle_plain_begin,
                                       .plain_end = puzzle_plain_end,
                                       .invariant = puzzle_plain_invariant};

static size_t count_moves(const breadth_puzzle *given) {
    return given->move_count + given->rotation_count + given->sequence_count;
}

static bool check_sizes(run *run, const breadth_puzzle *given, unsigned *places) {
    if (given->set_count == 0) return run_fail(run, BREADTH_INVALID, "the puzzle has no pieces");
    if (!given->sets) return run_fail(run, BREADTH_INVALID, "an argument is NULL");
    if (given->move_count == 0) return run_fail(run, BREADTH_INVALID, "the puzzle has no moves");
    if (most_of(given->move_count, most_of(given->rotation_count, given->sequence_count)) >
            BREADTH_PUZZLE_MAX_STEPS ||
        count_moves(given) > BREADTH_PUZZLE_MAX_STEPS)
        return run_fail(run, BREADTH_INVALID, "a puzzle may have at most %d moves",
                        BREADTH_PUZZLE_MAX_STEPS);
    if ((unsigned)given->metric > BREADTH_METRIC_GIVEN)
        return run_fail(run, BREADTH_INVALID, "there is no such metric");
    for (size_t i = 0; i < given->set_count; i++) {
        breadth_piece_set set = given->sets[i];
        if (set.pieces == 0) return run_fail(run, BREADTH_INVALID, "set %zu has no pieces", i + 1);
        if (set.pieces > MOST_PLACES - *places)
            return run_fail(run, BREADTH_INVALID, "a puzzle may have at most %d places",
                            MOST_PLACES);
        if (set.twists == 0 || set.twists > BREADTH_PUZZLE_MAX_TWISTS)
            return run_fail(run, BREADTH_INVALID, "set %zu must have from 1 to %d twists", i + 1,
                            BREADTH_PUZZLE_MAX_TWISTS);
        *places += set.pieces;
    }
    return true;
}

static int compare_numbers(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static bool copy_set(run *run, puzzle *puzzle, const breadth_puzzle *given, unsigned first,
                     breadth_piece_set set) {
    unsigned end = first + set.pieces;
    for (unsigned i = first; i < end; i++)
        puzzle->numbers[i] = given->solved ? given->solved[i] : i - first + 1;
    qsort(puzzle->numbers + first, set.pieces, sizeof *puzzle->numbers, compare_numbers);
    for (unsigned i = first; i < end; i++) {
        uint32_t twist = given->solved_twists ? given->solved_twists[i] : 0;
        if (twist >= set.twists)
            return run_fail(run, BREADTH_INVALID, "a twist of the solved state is too great");
        unsigned piece =
            given->solved ? spelling_find_piece(puzzle, first, end, given->solved[i]) : i;
        puzzle->solved[i] = (placement){(uint16_t)piece, (uint16_t)twist};
        puzzle->twists[i] = (uint8_t)set.twists;
    }
    return true;
}

puzzle *puzzle_begin(run *run, const breadth_puzzle *given) {
    unsigned places = 0;
    if (!run_ok(run) || !check_sizes(run, given, &places)) return NULL;
    puzzle *puzzle = memory_zeroed(run, 1, sizeof *puzzle);
    if (!puzzle) return NULL;
    puzzle->space = (breadth_space){
        .kind = &puzzle_kind, .reversible = true, .finite = true, .shares_goals = true};
    puzzle->set_count = (unsigned)given->set_count;
    puzzle->places = places;
    puzzle->metric = given->metric ? given->metric : BREADTH_METRIC_QUARTER;
    puzzle->sets = memory_alloc(run, given->set_count, sizeof *puzzle->sets);
    puzzle->twists = memory_alloc(run, places, sizeof *puzzle->twists);
    puzzle->numbers = memory_alloc(run, places, sizeof *puzzle->numbers);
    puzzle->solved = memory_alloc(run, places, sizeof *puzzle->solved);
    puzzle->stepping_moves = (unsigned)given->move_count;
    for (unsigned i = 0, first = 0; i < puzzle->set_count && run_ok(run); i++) {
        puzzle->sets[i] = given->sets[i];
        copy_set(run, puzzle, given, first, given->sets[i]);
        first += given->sets[i].pieces;
    }
    return puzzle;
}

bool puzzle_name_move(run *run, puzzle *puzzle, const char *name) {
    char numbered[16];
    snprintf(numbered, sizeof numbered, "M%u", ++puzzle->move_count);
    if (!name) name = numbered;
    bool is_word = *name && !strpbrk(name, "^,");
    for (const char *at = name; *at; at++) is_word &= (unsigned char)*at > ' ' && *at != 0x7f;
    if (!is_word)
        return run_fail(run, BREADTH_INVALID,
                        "the name of move %u must be one word, with neither ^ nor a comma",
                        puzzle->move_count);
    return text_append(run, &puzzle->name_text, name, strlen(name) + 1);
}

bool puzzle_finish(run *run, puzzle *puzzle) {
    const char *name = puzzle->name_text.bytes;
    puzzle->names = memory_alloc(run, puzzle->move_count, sizeof *puzzle->names);
    if (!puzzle->names) return false;
    for (unsigned i = 0; i < puzzle->move_count; i++, name = next_string(name)) {
        puzzle->names[i] = name;
        for (unsigned earlier = 0; earlier < i; earlier++)
            if (strcmp(puzzle->names[earlier], name) == 0)
                return run_fail(run, BREADTH_INVALID, "moves %u and %u have the same name",
                                earlier + 1, i + 1);
        if (!run_poll_every(run, i, 64)) return false;
    }
    puzzle->state_size = spelling_size(puzzle);
    return spelling_append(run, puzzle, puzzle->solved, &puzzle->solved_text) &&
           steps_build(run, puzzle);
}

static bool copy_move(run *run, puzzle *puzzle, const breadth_move *given, unsigned index) {
    if (!given->from) return run_fail(run, BREADTH_INVALID, "an argument is NULL");
    placement *move = puzzle->moves + (size_t)index * puzzle->places;
    bool used[MOST_PLACES];
    memset(used, 0, puzzle->places);
    for (unsigned s = 0, first = 0; s < puzzle->set_count; first += puzzle->sets[s++].pieces) {
        breadth_piece_set set = puzzle->sets[s];
        for (unsigned i = first; i < first + set.pieces; i++) {
            if (given->from[i] >= set.pieces || used[first + given->from[i]])
                return run_fail(run, BREADTH_INVALID, "move %u is no permutation of set %u",
                                index + 1, s + 1);
            unsigned from = first + given->from[i], twist = given->twists ? given->twists[from] : 0;
            if (twist >= set.twists)
                return run_fail(run, BREADTH_INVALID, "a twist of move %u is too great", index + 1);
            used[from] = true;
            move[i] = (placement){(uint16_t)from, (uint16_t)twist};
        }
    }
    return puzzle_name_move(run, puzzle, given->name) && run_poll_every(run, index, 64);
}

static bool copy_moves(run *run, puzzle *puzzle, const breadth_puzzle *given) {
    if (!given->moves || (given->rotation_count && !given->rotations) ||
        (given->sequence_count && !given->sequences))
        return run_fail(run, BREADTH_INVALID, "an argument is NULL");
    puzzle->moves = memory_alloc(run, count_moves(given) * puzzle->places, sizeof *puzzle->moves);
    for (size_t i = 0; i < given->move_count && run_ok(run); i++)
        copy_move(run, puzzle, &given->moves[i], puzzle->move_count);
    for (size_t i = 0; i < given->rotation_count && run_ok(run); i++)
        copy_move(run, puzzle, &given->rotations[i], puzzle->move_count);
    for (size_t i = 0; i < given->sequence_count && run_ok(run); i++)
        if (given->sequences[i].moves)
            puzzle_name_move(run, puzzle, given->sequences[i].name);
        else
            return run_fail(run, BREADTH_INVALID, "an argument is NULL");
    return run_ok(run);
}

breadth_status breadth_space_from_puzzle(const breadth_puzzle *puzzle,
                                         const breadth_options *options, breadth_space **space,
                                         breadth_error *error) {
    run run;
    run_begin(&run, options, error);
    if (!puzzle || !space) run_record_failure(&run, BREADTH_INVALID, "an argument is NULL");
    const breadth_puzzle given = puzzle ? *puzzle : breadth_puzzle_defaults();
    struct puzzle *made = puzzle_begin(&run, &given);
    if (made && run_ok(&run) && copy_moves(&run, made, &given) && puzzle_finish(&run, made))
        moves_define(&run, made, given.sequences, given.sequence_count);
    return space_deliver(&run, (breadth_space *)made, space);
}

const puzzle *as_puzzle(const breadth_space *space) {
    return space && space->kind == &puzzle_kind ? (const puzzle *)space : NULL;
}

const char *breadth_puzzle_solved(const breadth_space *space) {
    return as_puzzle(space) ? as_puzzle(space)->solved_text.bytes : NULL;
}

size_t breadth_puzzle_state_size(const breadth_space *space) {
    return as_puzzle(space) ? as_puzzle(space)->state_size : 0;
}

breadth_status breadth_puzzle_scramble(const breadth_space *space, const char *moves, char *state,
                                       size_t size, const breadth_options *options,
                                       breadth_error *error) {
    run run;
    const puzzle *puzzle = as_puzzle(space);
    placement scrambled[MOST_PLACES];
    if (state && size) *state = '\0';
    if (!run_begin(&run, options, error)) return run_status(&run);
    if (!space || !moves || !state)
        run_record_failure(&run, BREADTH_INVALID, "an argument is NULL");
    else if (!puzzle)
        run_record_failure(&run, BREADTH_INVALID, "only a puzzle can be scrambled");
    else if (size < puzzle->state_size)
        run_record_failure(&run, BREADTH_INVALID, "a state needs %zu bytes", puzzle->state_size);
    else if (moves_follow(&run, puzzle, moves, scrambled))
        spelling_write(puzzle, scrambled, state);
    return run_status(&run);
}

bool breadth_metric_from_name(const char *name, breadth_metric *metric) {
    static const char *const names[] = {[BREADTH_METRIC_POWERS] = "powers",
                                        [BREADTH_METRIC_QUARTER] = "quarter",
                                        [BREADTH_METRIC_GIVEN] = "given"};
    for (unsigned i = BREADTH_METRIC_POWERS; name && i <= BREADTH_METRIC_GIVEN; i++) {
        if (strcmp(name, names[i]) != 0) continue;
        *metric = (breadth_metric)i;
        return true;
    }
    return false;
}
