/* Generators in cycle notation: one a line, perhaps named, or as GAP writes a list or a Group. */
#include "io/puzzle/read_cycles.h"

#include "io/input/number.h"

#define BLANKS " \t\v\f"

/* A move takes the piece at one place to another. Places count from 0. */
typedef struct transfer {
    uint16_t move, from, to;
} transfer;

typedef struct reader {
    input *in;
    span rest;
    puzzle_file *file;
    bool has_semicolons;
    /* The size of a move is known only at the end of the file, so they wait as transfers. */
    transfer *transfers;
    size_t count, capacity;
    uint32_t places;
    uint16_t moves_at_last_use[BREADTH_PUZZLE_MAX_PLACES];
} reader;

static char peek(const reader *r) { return (char)(span_is_empty(r->rest) ? '\0' : *r->rest.begin); }

static bool take(reader *r, char wanted) {
    bool there = peek(r) == wanted;
    r->rest.begin += there;
    return there;
}

static void skip(reader *r, const char *characters) {
    while (is_one_of(peek(r), characters)) {
        char skipped = *r->rest.begin++;
        r->in->line += skipped == '\n' || (skipped == '\r' && peek(r) != '\n');
    }
}

static bool unexpected(reader *r, const char *expected) {
    span rest = r->rest, line;
    if (!span_take_line(&rest, &line) || span_is_empty(line))
        return input_fail(r->in, "expected %s before the end of the line", expected);
    return input_fail(r->in, "expected %s, not \"%s\"", expected, span_excerpt(line).text);
}

static bool read_place(reader *r, uint16_t *place) {
    span digits = {r->rest.begin, r->rest.begin};
    while (is_digit(peek(r))) digits.end = ++r->rest.begin;
    uint64_t number;
    if (span_is_empty(digits) || !number_from_digits(digits, &number))
        return unexpected(r, "the number of a place");
    if (number == 0) return input_fail(r->in, "places count from 1, so there is no place 0");
    if (number > BREADTH_PUZZLE_MAX_PLACES)
        return input_fail(r->in, "place %s is too far: a puzzle may have at most %d places",
                          span_excerpt(digits).text, BREADTH_PUZZLE_MAX_PLACES);
    *place = (uint16_t)(number - 1);
    if (r->moves_at_last_use[*place] == r->file->move_count)
        return input_fail(r->in, "place %" PRIu64 " is in this move twice", number);
    r->moves_at_last_use[*place] = (uint16_t)r->file->move_count;
    if (number > r->places) r->places = (uint32_t)number;
    return true;
}

/* What follows an opening bracket. */
static bool read_cycle(reader *r) {
    uint64_t opening_line = r->in->line;
    size_t first = r->count;
    for (skip(r, SPACES); !take(r, ')'); skip(r, SPACES)) {
        bool comma = r->count > first && take(r, ',');
        skip(r, SPACES);
        if (!is_digit(peek(r)) && (!peek(r) || (!comma && r->in->line > opening_line))) {
            r->in->line = opening_line;
            return input_fail(r->in, "the cycle has no closing bracket");
        }
        uint16_t place = 0;
        if (!read_place(r, &place) || !memory_reserve(&r->in->run, &r->transfers, &r->capacity,
                                                      r->count + 1, sizeof *r->transfers))
            return false;
        r->transfers[r->count] = (transfer){(uint16_t)(r->file->move_count - 1), place, place};
        if (r->count > first) {
            r->transfers[r->count - 1].to = place;
            r->transfers[r->count].to = r->transfers[first].from;
        }
        r->count++;
    }
    return input_poll(r->in, r->count - first);
}

/* `gaps` may lie between its cycles. */
static bool read_move(reader *r, span name, const char *gaps) {
    if (peek(r) != '(') return unexpected(r, "a cycle such as (1,2,3)");
    if (!puzzle_file_add_move(r->in, r->file, name)) return false;
    size_t first = r->count;
    uint64_t line = r->in->line;
    for (; take(r, '('); skip(r, gaps))
        if (!read_cycle(r)) return false;
    /* Textbooks write (123) for (1,2,3), which here would quietly move nothing. */
    unsigned last_place = 0;
    for (size_t i = first; i < r->count; i++) {
        if (r->transfers[i].from != r->transfers[i].to) return true;
        last_place = (unsigned)most_of(last_place, r->transfers[i].from + 1U);
    }
    if (last_place < 10) return true;
    r->in->line = line;
    return input_fail(r->in, "(%u) moves nothing; put commas between the places", last_place);
}

/* What follows the opening of a list, which may hold one more: Group([(1,2), (2,3)]). */
static bool read_list(reader *r, char closing) {
    skip(r, SPACES);
    bool nested = closing == ')' && take(r, '[');
    for (skip(r, SPACES); peek(r) == '('; skip(r, SPACES)) {
        if (!read_move(r, (span){0}, SPACES)) return false;
        if (!take(r, ',')) break;
    }
    if (nested && !take(r, ']')) return unexpected(r, "cycles, a comma or ]");
    skip(r, SPACES);
    return take(r, closing) ||
           unexpected(r, closing == ')' ? "cycles, a comma or )" : "cycles, a comma or ]");
}

static span take_name(reader *r) {
    span name = {r->rest.begin, r->rest.begin};
    while (peek(r) && !is_one_of(peek(r), SPACES "()[]:=;,")) name.end = ++r->rest.begin;
    return name;
}

static bool read_statement(reader *r) {
    span start = r->rest, name = take_name(r);
    skip(r, BLANKS);
    bool colon = take(r, ':'), equals = take(r, '=');
    if (colon || equals) {
        skip(r, SPACES);
        start = r->rest;
    }
    span word = colon || equals ? take_name(r) : name;
    skip(r, BLANKS);
    if (span_is(word, "group") && take(r, '(')) return read_list(r, ')');
    if (span_is_empty(word) && take(r, '[')) return read_list(r, ']');
    if (peek(r) != '(' || ((colon || equals) && !span_is_empty(word))) {
        r->rest = start;
        return unexpected(r, "a cycle such as (1,2,3)");
    }
    /* GAP's statements run on to their semicolon. */
    if (colon && equals && r->has_semicolons) return read_move(r, name, SPACES);
    if (!read_move(r, name, BLANKS)) return false;
    return !peek(r) || is_one_of(peek(r), "\r\n;,") || unexpected(r, "another cycle");
}

static bool make_moves(reader *r) {
    puzzle_file *file = r->file;
    if (!puzzle_file_add_set(r->in, file, (breadth_piece_set){r->places ? r->places : 1, 1}))
        return false;
    for (size_t i = 0; i < file->move_count; i++)
        if (!definition_fill(r->in, file, &file->moves[i], 0)) return false;
    for (size_t i = 0; i < r->count; i++)
        file->moves[r->transfers[i].move].places[r->transfers[i].to] = r->transfers[i].from;
    return true;
}

/* A long move that was wrapped would be read as two. */
static void doubt_unnamed_move(input *in, const puzzle_file *file) {
    for (size_t i = 1; i < file->move_count; i++) {
        if (!span_is_empty(file->moves[i].name) || span_is_empty(file->moves[i - 1].name)) continue;
        input_warn_at(in, file->moves[i].line,
                      "these cycles are a move of their own, M%zu, and no part of %s", i + 1,
                      span_excerpt(file->moves[i - 1].name).text);
        return;
    }
}

bool read_cycles(input *in, span text, puzzle_file *file) {
    reader r = {.in = in, .rest = text, .file = file, .has_semicolons = span_has(text, ';')};
    bool ok = true;
    in->line = 1;
    for (skip(&r, SPACES); ok && peek(&r); skip(&r, SPACES ";,"))
        ok = read_statement(&r) && input_poll(in, 0);
    ok = ok && make_moves(&r);
    if (ok) doubt_unnamed_move(in, file);
    memory_free(&in->run, r.transfers);
    return ok;
}
