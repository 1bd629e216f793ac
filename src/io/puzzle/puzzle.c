/* Picks the reader of a puzzle file, and makes a space of what it has read. */
#include "io/puzzle/puzzle.h"
#include "io/puzzle/read_cycles.h"
#include "io/puzzle/read_tws.h"

bool puzzle_file_add_set(input *in, puzzle_file *file, breadth_piece_set set) {
    if (!memory_reserve(&in->run, &file->sets, &file->set_capacity, file->set_count + 1,
                        sizeof set))
        return false;
    file->sets[file->set_count++] = set;
    return true;
}

static bool check_new_move(input *in, const puzzle_file *file, span name) {
    size_t length = span_length(name);
    if (file->move_count == BREADTH_PUZZLE_MAX_STEPS)
        return input_fail(in, "a puzzle may have at most %d moves", BREADTH_PUZZLE_MAX_STEPS);
    if (length == 0) return true;
    if (span_has(name, '^') || span_has(name, ','))
        return input_fail(in, "the name \"%s\" may hold neither ^ nor a comma",
                          span_excerpt(name).text);
    for (size_t i = 0; i < file->move_count; i++) {
        const definition *earlier = &file->moves[i];
        if (span_length(earlier->name) == length &&
            !memcmp(earlier->name.begin, name.begin, length))
            return input_fail(in, "the move %s is already defined on line %" PRIu64,
                              span_excerpt(name).text, earlier->line);
    }
    return input_poll(in, file->move_count);
}

definition *puzzle_file_add_move(input *in, puzzle_file *file, span name) {
    if (!check_new_move(in, file, name) ||
        !memory_reserve(&in->run, &file->moves, &file->move_capacity, file->move_count + 1,
                        sizeof *file->moves))
        return NULL;
    file->moves[file->move_count] = (definition){.name = name, .line = in->line};
    return &file->moves[file->move_count++];
}

bool definition_fill(input *in, puzzle_file *file, definition *blank, uint32_t first) {
    size_t places = 0;
    for (size_t i = 0; i < file->set_count; i++) places += file->sets[i].pieces;
    blank->places = memory_zeroed(&in->run, 2 * places, sizeof *blank->places);
    if (!blank->places) return false;
    blank->twists = blank->places + places;
    uint32_t *place = blank->places;
    for (size_t i = 0; i < file->set_count; i++)
        for (uint32_t k = 0; k < file->sets[i].pieces; k++) *place++ = first + k;
    return input_poll(in, places);
}

static void blank_comments(span text) {
    bool in_comment = false;
    for (char *at = text.begin; at < text.end; at++) {
        in_comment = *at == '#' || (in_comment && *at != '\n' && *at != '\r');
        if (in_comment) *at = ' ';
    }
}

/* A .tws file starts with a word, and on that line only the puzzle's name can hold a bracket. */
static bool looks_like_tws(span text) {
    span line, words[2];
    if (!is_letter(*text.begin) || !span_take_line(&text, &line)) return false;
    if (span_split(line, SPACES, words, 2) >= 2 && span_is(words[0], "name"))
        return !is_one_of(*words[1].begin, ":=(");
    return !span_has(line, '(') && !span_has(line, '=');
}

static bool make_space(input *in, const puzzle_file *file, breadth_metric metric,
                       breadth_space **space) {
    breadth_move *moves = memory_alloc(&in->run, file->move_count, sizeof *moves);
    breadth_sequence *sequences = memory_alloc(&in->run, file->move_count, sizeof *sequences);
    size_t counts[USE_NOT] = {0};
    for (unsigned use = 0, next = 0; use < USE_NOT && moves && sequences; use++)
        for (const definition *move = file->moves; move < file->moves + file->move_count; move++) {
            if (move->use != use) continue;
            const char *name = span_is_empty(move->name) ? NULL : span_terminate(move->name);
            if (use == USE_AS_SEQUENCE)
                sequences[counts[use]] = (breadth_sequence){name, span_terminate(move->sequence)};
            else
                moves[next++] = (breadth_move){name, move->places, move->twists};
            counts[use]++;
        }
    if (counts[USE_AS_ROTATION] && !counts[USE_AS_STEP])
        input_record_fault(in,
                           "every move is named as a rotation is, so none is a step; rename them");
    breadth_puzzle puzzle = breadth_puzzle_defaults();
    puzzle.sets = file->sets;
    puzzle.set_count = file->set_count;
    puzzle.moves = moves;
    puzzle.move_count = counts[USE_AS_STEP];
    puzzle.rotations = moves ? moves + counts[USE_AS_STEP] : NULL;
    puzzle.rotation_count = counts[USE_AS_ROTATION];
    puzzle.sequences = sequences;
    puzzle.sequence_count = counts[USE_AS_SEQUENCE];
    puzzle.solved = file->solved.places;
    puzzle.solved_twists = file->solved.twists;
    puzzle.metric = metric;
    breadth_error error;
    const bool is_ready = run_ok(&in->run);
    const breadth_status status =
        is_ready ? breadth_space_from_puzzle(&puzzle, &in->run.options, space, &error) : BREADTH_OK;
    memory_free(&in->run, moves);
    memory_free(&in->run, sequences);
    if (!is_ready) return false;
    if (status == BREADTH_INVALID) return input_fail(in, "%s", error.message);
    return status == BREADTH_OK || run_fail(&in->run, status, "%s", error.message);
}

static bool read_any(input *in, span text, breadth_metric metric, breadth_space **space) {
    text_plain_spaces(&text);
    char *escape = memchr(text.begin, '\033', span_length(text));
    if (escape) {
        in->line = 1 + span_count_line_ends((span){text.begin, escape});
        return input_fail(in, "this line holds a terminal's escape code, such as for colour");
    }
    blank_comments(text);
    span content = span_trim(text, SPACES);
    in->line = 0;
    if (span_is_empty(content)) return input_fail(in, "the input is empty");
    bool tws = in->how.format ? input_format_is(in, "tws") : looks_like_tws(content);
    if (tws && metric == BREADTH_METRIC_DEFAULT) metric = BREADTH_METRIC_POWERS;

    puzzle_file file = {0};
    bool ok = (tws ? read_tws : read_cycles)(in, text, &file) && run_ok(&in->run);
    in->line = 0;
    ok = ok && (file.move_count || input_fail(in, "the puzzle has no moves")) &&
         make_space(in, &file, metric, space);
    for (size_t i = 0; i < file.move_count; i++) memory_free(&in->run, file.moves[i].places);
    memory_free(&in->run, file.moves);
    memory_free(&in->run, file.solved.places);
    memory_free(&in->run, file.sets);
    return ok;
}

breadth_status breadth_read_puzzle(const char *path, breadth_metric metric,
                                   const breadth_read_options *how, const breadth_options *options,
                                   breadth_space **space, breadth_error *error) {
    input in;
    char *block = NULL;
    span text;
    if (space) *space = NULL;
    if (input_open(&in, path, how, options, error) &&
        input_check_format(&in, "a puzzle", "cycles, tws") && text_read_whole(&in, &block, &text))
        read_any(&in, text, metric, space);
    memory_free(&in.run, block);
    return input_close(&in);
}
