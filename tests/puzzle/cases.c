#include "puzzle/cases.h"

#include "support/ranks.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_SETS = 3, MOST_MOVES = 4 };

static uint32_t below(chance *chance, uint64_t bound) {
    return (uint32_t)chance_below(chance, bound);
}

/* A cycle or two of a few places, so that orders stay small and orbits often split. */
static void random_move(chance *chance, breadth_piece_set set, uint32_t *from, uint32_t *twists) {
    uint32_t order[MOST_TEST_PLACES] = {0}, length = 2 + below(chance, set.pieces > 20 ? 20 : 4);
    for (uint32_t i = 0; i < set.pieces; i++) {
        uint32_t other = below(chance, i + 1);
        order[i] = order[other];
        from[i] = order[other] = i;
        twists[i] = 0;
    }
    uint32_t moved = length * (1 + below(chance, set.pieces / length));
    if (length > set.pieces) moved = length = set.pieces;
    for (uint32_t i = 0; i < moved; i++)
        from[order[i]] = order[i / length * length + (i + 1) % length];
    uint32_t twist = below(chance, set.twists);
    twists[order[0]] = twist;
    if (set.pieces > 1 && below(chance, 4)) twists[order[1]] = (set.twists - twist) % set.twists;
}

/* Gives each twist of each piece a place of its own, as a sticker. */
static void draw_stickers(breadth_piece_set set, uint32_t *from, uint32_t *twists) {
    for (uint32_t i = set.pieces; i-- > 0;) {
        uint32_t source = from[i], twist = twists[source];
        for (uint32_t k = 0; k < set.twists; k++)
            from[i * set.twists + (k + twist) % set.twists] = source * set.twists + k;
    }
    memset(twists, 0, set.pieces * set.twists * sizeof *twists);
}

breadth_space *random_puzzle(chance *chance, unsigned pieces) {
    breadth_piece_set sets[MOST_SETS];
    breadth_move moves[MOST_MOVES];
    uint32_t from[MOST_MOVES][MOST_TEST_PLACES] = {0}, twists[MOST_MOVES][MOST_TEST_PLACES] = {0};
    uint32_t solved[MOST_TEST_PLACES], solved_twists[MOST_TEST_PLACES];
    breadth_puzzle puzzle = breadth_puzzle_defaults();
    puzzle.sets = sets;
    puzzle.moves = moves;
    puzzle.solved = solved;
    puzzle.solved_twists = solved_twists;
    puzzle.set_count = below(chance, 2) ? 1 : 1 + below(chance, MOST_SETS);
    puzzle.move_count = 1 + below(chance, MOST_MOVES);
    puzzle.metric = (breadth_metric)below(chance, 4);
    for (uint32_t s = 0, first = 0; s < puzzle.set_count; first += sets[s++].pieces) {
        breadth_piece_set set = {s ? 1 + below(chance, 4) : pieces,
                                 below(chance, 2) ? 1 : 2 + below(chance, 3)};
        bool stickers = set.pieces < 30 && below(chance, 3) == 0;
        for (size_t m = 0; m < puzzle.move_count; m++) {
            random_move(chance, set, from[m] + first, twists[m] + first);
            if (stickers) draw_stickers(set, from[m] + first, twists[m] + first);
            moves[m] = (breadth_move){NULL, from[m], twists[m]};
        }
        sets[s] = stickers ? (breadth_piece_set){set.pieces * set.twists, 1} : set;
        uint32_t kinds = below(chance, 3) ? 0 : 1 + below(chance, sets[s].pieces);
        bool twisted = below(chance, 4) == 0;
        for (uint32_t i = 0; i < sets[s].pieces; i++) {
            solved[first + i] = kinds ? 5 * below(chance, kinds) : sets[s].pieces - i;
            solved_twists[first + i] = twisted ? below(chance, sets[s].twists) : 0;
        }
    }
    breadth_space *space;
    breadth_error error;
    if (breadth_space_from_puzzle(&puzzle, NULL, &space, &error) != BREADTH_OK)
        fail_msg("%s", error.message);
    return space;
}

breadth_space *named_puzzle(const char *spec) {
    breadth_space *space;
    assert_int_equal(breadth_puzzle_generate(spec, NULL, &space, NULL), BREADTH_OK);
    return space;
}

void swap_two_pieces(chance *chance, const breadth_space *space, char *state) {
    const char *solved = breadth_puzzle_solved(space), *pieces[MOST_TEST_PLACES] = {solved};
    const char *other_sets = solved + strcspn(solved, "/");
    uint32_t count = 1;
    for (const char *at = solved; at < other_sets; at++)
        if (*at == ',') pieces[count++] = at + 1;
    uint32_t a = below(chance, count), b = below(chance, count);
    for (uint32_t i = 0; i < count; i++) {
        const char *piece = pieces[i == a ? b : i == b ? a : i];
        state += sprintf(state, "%s%.*s", i ? "," : "", (int)strcspn(piece, ",/"), piece);
    }
    memcpy(state, other_sets, strlen(other_sets) + 1);
}

breadth_space_query puzzle_query(const char *const *start, const char *const *goal, unsigned want) {
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = start;
    query.start_count = 1;
    query.goals = goal;
    query.goal_count = goal != NULL;
    query.want = want;
    return query;
}

breadth_result *searched(const breadth_space *space, const breadth_space_query *query,
                         const breadth_options *options) {
    breadth_result *result;
    breadth_error error;
    if (breadth_space_search(space, query, options, &result, &error) != BREADTH_OK)
        fail_msg("%s", error.message);
    return result;
}

breadth_result *verified(const breadth_space *space, const breadth_space_query *query,
                         const breadth_options *options) {
    breadth_result *result = searched(space, query, options);
    breadth_error error;
    if (breadth_space_verify(space, query, result, NULL, &error) != BREADTH_OK)
        fail_msg("from %s: %s", query->starts[0], error.message);
    return result;
}

const char *answer_text(const breadth_result *result) {
    static char text[1 << 14];
    char *at = text, *end = text + sizeof text;
    uint64_t count;
    const uint64_t *levels = breadth_result_levels(result, &count);
    const char *const *moves = breadth_space_result_moves(result);
    if (!levels && !moves) return "none";
    if (moves) count = breadth_result_steps(result);
    *at = '\0';
    for (uint64_t i = 0; i < count; i++) {
        at += moves ? snprintf(at, (size_t)(end - at), " %s", moves[i])
                    : snprintf(at, (size_t)(end - at), " %" PRIu64, levels[i]);
        assert_true(at < end);
    }
    return text + (count > 0);
}

const char *levels_text(const breadth_space *space, uint64_t max_steps) {
    const char *solved = breadth_puzzle_solved(space);
    breadth_space_query query = puzzle_query(&solved, NULL, BREADTH_WANT_LEVELS);
    query.max_steps = max_steps;
    breadth_result *result = searched(space, &query, NULL);
    const char *text = answer_text(result);
    breadth_result_free(result);
    return text;
}

uint64_t affordable_steps(const breadth_space *space, breadth_space_query query, uint64_t states) {
    enum { DEEP = 200 };
    const breadth_options alone = {.threads = 1};
    query.want = 0;
    for (query.max_steps = 1; query.max_steps < DEEP; query.max_steps += 1 + query.max_steps / 8) {
        breadth_result *result = searched(space, &query, &alone);
        bool complete = breadth_result_complete(result);
        bool enough =
            breadth_result_states(result) * breadth_puzzle_state_size(space) > 16 * states;
        breadth_result_free(result);
        if (enough) break;
        if (complete) return BREADTH_NO_LIMIT;
    }
    return query.max_steps;
}

void assert_same_and_free(breadth_result *result, const breadth_result *right) {
    char *text = strdup(answer_text(right));
    assert_string_equal(answer_text(result), text);
    assert_int_equal(breadth_result_outcome(result), breadth_result_outcome(right));
    assert_int_equal(breadth_result_complete(result), breadth_result_complete(right));
    free(text);
    breadth_result_free(result);
}

void assert_ranks_agree(const breadth_space *space, const breadth_space_query *query,
                        unsigned ranks, const breadth_result *right) {
    world world;
    plan(&world, ranks, space, query);
    for (unsigned i = 0; i < ranks; i++) world.ranks[i].options.stress = ranks % 2 == 0;
    assert_int_equal(run_world(&world), BREADTH_OK);
    for (unsigned i = 0; i < ranks; i++) assert_same_and_free(world.ranks[i].result, right);
}

void scramble_by_chance(chance *chance, const breadth_space *space, const char *names,
                        unsigned count, char *state) {
    char moves[STATE_BYTES] = "", *end = moves;
    const char *words[MOST_TEST_PLACES] = {names};
    uint32_t known = 1;
    for (const char *at = names; (at = strchr(at, ' '));) words[known++] = ++at;
    for (unsigned i = 0; i < count; i++) {
        const char *word = words[below(chance, known)];
        const int length = sprintf(end, "%.*s ", (int)strcspn(word, " "), word);
        /* A slide may be impossible. */
        if (breadth_puzzle_scramble(space, moves, state, STATE_BYTES, NULL, NULL) == BREADTH_OK)
            end += length;
        *end = '\0';
    }
    assert_int_equal(breadth_puzzle_scramble(space, moves, state, STATE_BYTES, NULL, NULL),
                     BREADTH_OK);
}
