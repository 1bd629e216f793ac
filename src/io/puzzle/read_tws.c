/* The definitions of KSolve and twsearch. The newer blocks, StartState and MoveTransformation,
 * count from 0, and give each twist at the place that a piece comes to. */
#include "io/puzzle/read_tws.h"

#include "io/input/number.h"
#include "io/puzzle/ignored_twists.h"

#define SEPARATORS SPACES ","

typedef struct named_set {
    span name;
    uint32_t first_place;
    uint64_t block_line; /* of the last block that gave this set */
} named_set;

typedef struct reader {
    input *in;
    span rest;
    puzzle_file *file;
    named_set *sets;
    size_t set_capacity;
    uint32_t places;
    bool is_newer_block, may_ignore;
    /* The line in hand, and its first words. */
    span line, words[4];
    size_t word_count;
} reader;

/* Passes over blank lines. At the end there are no words. */
static bool next_line(reader *r) {
    r->word_count = 0;
    while (r->word_count == 0 && text_take_line(r->in, &r->rest, &r->line))
        r->word_count = span_split(r->line, SEPARATORS, r->words, 4);
    return r->word_count > 0;
}

static bool starts_with_number(const reader *r) {
    return r->word_count && (is_digit(*r->words[0].begin) || is_one_of(*r->words[0].begin, "-?"));
}

/* The count of sets if there is none. */
static size_t find_set(reader *r, span name) {
    size_t i = 0, length = span_length(name);
    while (i < r->file->set_count && (span_length(r->sets[i].name) != length ||
                                      memcmp(r->sets[i].name.begin, name.begin, length) != 0))
        i++;
    input_poll(r->in, i);
    return i;
}

static bool read_number(reader *r, span word, const char *what, uint32_t least, uint32_t most,
                        uint32_t *number) {
    uint64_t value;
    *number = IGNORED_TWIST;
    if (r->may_ignore && span_is(word, "?")) return true;
    if (!number_from_digits(word, &value) || value < least || value > most)
        return input_fail(r->in, "%s must be from %" PRIu32 " to %" PRIu32 ", not \"%s\"", what,
                          least, most, span_excerpt(word).text);
    *number = (uint32_t)value;
    return true;
}

static bool read_set(reader *r) {
    puzzle_file *file = r->file;
    breadth_piece_set set;
    if (r->word_count != 4) return input_fail(r->in, "expected Set NAME PIECES TWISTS");
    if (file->move_count || file->solved.places)
        return input_fail(r->in, "every Set must come before Solved and the moves");
    span name = r->words[1];
    if (is_digit(*name.begin) || is_one_of(*name.begin, "-?") || span_is(name, "end"))
        return input_fail(r->in, "a set cannot be called \"%s\"", span_excerpt(name).text);
    if (find_set(r, name) < file->set_count)
        return input_fail(r->in, "the set %s is already defined", span_excerpt(name).text);
    if (!read_number(r, r->words[2], "the count of pieces", 1, BREADTH_PUZZLE_MAX_PLACES,
                     &set.pieces) ||
        !read_number(r, r->words[3], "the count of twists", 1, BREADTH_PUZZLE_MAX_TWISTS,
                     &set.twists))
        return false;
    if (r->places + set.pieces > BREADTH_PUZZLE_MAX_PLACES)
        return input_fail(r->in, "a puzzle may have at most %d places", BREADTH_PUZZLE_MAX_PLACES);
    if (!memory_reserve(&r->in->run, &r->sets, &r->set_capacity, file->set_count + 1,
                        sizeof *r->sets))
        return false;
    r->sets[file->set_count] = (named_set){.name = name, .first_place = r->places};
    r->places += set.pieces;
    return puzzle_file_add_set(r->in, file, set);
}

/* The line in hand, which has a number for each place of the set. */
static bool read_row(reader *r, size_t set, const char *what, uint32_t least, uint32_t most,
                     uint32_t *numbers) {
    uint32_t pieces = r->file->sets[set].pieces;
    if (!starts_with_number(r) || r->word_count != pieces)
        return input_fail(r->in, "expected a line of %" PRIu32 " numbers for %s, but found %zu",
                          pieces, span_excerpt(r->sets[set].name).text,
                          starts_with_number(r) ? r->word_count : 0);
    for (span rest = r->line, word; span_take_field(&rest, SEPARATORS, &word);)
        if (!read_number(r, word, what, least, most, numbers++)) return false;
    return true;
}

static bool read_permutation(reader *r, size_t set, uint32_t *places) {
    uint32_t pieces = r->file->sets[set].pieces;
    bool used[BREADTH_PUZZLE_MAX_PLACES];
    memset(used, 0, pieces);
    const uint32_t first = !r->is_newer_block;
    if (!read_row(r, set, "a place", first, first + pieces - 1, places)) return false;
    for (uint32_t i = 0; i < pieces; i++) {
        if (used[places[i] -= first])
            return input_fail(r->in, "place %" PRIu32 " is here twice, so this is no permutation",
                              places[i] + first);
        used[places[i]] = true;
    }
    return true;
}

static bool read_twists(reader *r, size_t set, bool is_move, const uint32_t *places,
                        uint32_t *twists) {
    const uint32_t pieces = r->file->sets[set].pieces;
    uint32_t given[BREADTH_PUZZLE_MAX_PLACES];
    memset(given, 0, pieces * sizeof *given);
    r->may_ignore = !is_move;
    const bool read = read_row(r, set, "a twist", 0, r->file->sets[set].twists - 1, given);
    r->may_ignore = false;
    for (uint32_t i = 0; read && i < pieces; i++)
        twists[is_move && r->is_newer_block ? places[i] : i] = given[i];
    return read;
}

/* What follows a line Solved or Move NAME, up to its End. */
static bool read_block(reader *r, definition *block) {
    puzzle_file *file = r->file;
    bool is_move = block != &file->solved;
    if (file->set_count == 0) return input_fail(r->in, "no Set has been defined yet");
    if (!definition_fill(r->in, file, block, !is_move && !r->is_newer_block)) return false;
    for (next_line(r); r->word_count && !span_is(r->words[0], "end");) {
        size_t set = find_set(r, r->words[0]);
        if (set == file->set_count || r->word_count > 1)
            return input_fail(r->in, "expected End, or the name of a set alone, not \"%s\"",
                              span_excerpt(span_trim(r->line, SPACES)).text);
        named_set *named = &r->sets[set];
        if (named->block_line == block->line)
            return input_fail(r->in, "this block gives %s twice", span_excerpt(named->name).text);
        named->block_line = block->line;
        uint32_t *places = block->places + named->first_place;
        next_line(r);
        if (!(is_move ? read_permutation(r, set, places)
                      : read_row(r, set, "a piece", 0, UINT32_MAX, places)))
            return false;
        if (!next_line(r) || !starts_with_number(r)) continue;
        if (!read_twists(r, set, is_move, places, block->twists + named->first_place)) return false;
        next_line(r);
    }
    if (r->word_count > 1) return input_fail(r->in, "End must be alone on its line");
    if (r->word_count == 1) return true;
    r->in->line = block->line;
    return input_fail(r->in, "this %s has no End", is_move ? "Move" : "Solved");
}

/* As twsearch names the turns of the whole puzzle: x, y2 or z', or Fv or D_Rv. */
static bool is_rotation(span name) {
    const size_t length = span_length(name);
    if (is_one_of(*name.begin, "xyz"))
        return length == 1 || (length == 2 && is_one_of(name.begin[1], "2'"));
    return length > 1 && name.end[-1] == 'v' &&
           span_is_empty(
               span_trim((span){name.begin, name.end - 1}, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"));
}

static bool read_sequence(reader *r, bool is_alias) {
    if (is_alias ? r->word_count != 3 : r->word_count < 3)
        return input_fail(r->in, "expected %s",
                          is_alias ? "MoveAlias NAME MOVE" : "MoveSequence NAME MOVE...");
    definition *move = puzzle_file_add_move(r->in, r->file, r->words[1]);
    if (!move) return false;
    move->use = USE_AS_SEQUENCE;
    move->sequence = (span){r->words[2].begin, r->line.end};
    return true;
}

static bool read_statement(reader *r) {
    span keyword = r->words[0];
    if (span_is(keyword, "name"))
        return r->file->set_count == 0 ||
               input_fail(r->in, "Name must come first, and a file holds one puzzle");
    if (span_is(keyword, "set")) return read_set(r);
    if (span_is(keyword, "movealias") || span_is(keyword, "movesequence"))
        return read_sequence(r, span_is(keyword, "movealias"));
    r->is_newer_block = span_is(keyword, "startstate") || span_is(keyword, "movetransformation");
    if (span_is(keyword, "solved") || span_is(keyword, "startstate")) {
        if (r->word_count > 1) return input_fail(r->in, "Solved must be alone on its line");
        if (r->file->solved.places) return input_fail(r->in, "there is a second Solved");
        r->file->solved.line = r->in->line;
        return read_block(r, &r->file->solved);
    }
    if (span_is(keyword, "move") || r->is_newer_block) {
        if (r->word_count != 2) return input_fail(r->in, "expected Move NAME");
        definition *move = puzzle_file_add_move(r->in, r->file, r->words[1]);
        if (move && is_rotation(move->name)) move->use = USE_AS_ROTATION;
        return move && read_block(r, move);
    }
    return input_fail(r->in, "\"%s\" is not understood: expected Name, Set, Solved or Move%s",
                      span_excerpt(keyword).text,
                      r->file->set_count ? "" : ", or cycles such as (1,2,3)");
}

bool read_tws(input *in, span text, puzzle_file *file) {
    reader r = {.in = in, .rest = text, .file = file};
    bool ok = true;
    while (ok && next_line(&r)) ok = read_statement(&r);
    memory_free(&in->run, r.sets);
    return ok && remove_ignored_twists(in, file);
}
