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
    /* A Group or a list of names chooses the generators, and the other moves are then dropped. */
    enum { NOT_CHOSEN, BY_LIST, BY_GROUP } choice;
    bool is_chosen[BREADTH_PUZZLE_MAX_STEPS];
    span list_name; /* of the last list */
    bool is_in_list[BREADTH_PUZZLE_MAX_STEPS];
    uint64_t rival_line, product_line; /* of a second list of names, and of what may be a move */
    /* The size of a move is known only at the end of the file, so they wait as transfers. */
    transfer *transfers;
    size_t count, capacity;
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

static span take_name(reader *r) {
    span name = {r->rest.begin, r->rest.begin};
    while (peek(r) && !is_one_of(peek(r), SPACES "()[]:=;,")) name.end = ++r->rest.begin;
    return name;
}

static bool same_name(span a, span b) {
    return span_length(a) == span_length(b) && !span_is_empty(a) &&
           !memcmp(a.begin, b.begin, span_length(a));
}

/* The count of moves if there is none. */
static size_t find_move(reader *r, span name) {
    size_t i = 0;
    while (i < r->file->move_count && !same_name(r->file->moves[i].name, name)) i++;
    input_poll(r->in, i);
    return i;
}

/* Reads cycles, the name of a move or that of the last list, and marks the moves. */
static bool read_member(reader *r, bool *members, bool *has_name) {
    if (peek(r) == '(')
        return read_move(r, (span){0}, SPACES) && (members[r->file->move_count - 1] = true);
    const span name = take_name(r);
    const size_t move = find_move(r, name);
    *has_name = true;
    if (move < r->file->move_count) return members[move] = true;
    if (!same_name(name, r->list_name))
        return input_fail(r->in,
                          "\"%s\" is not a move that was given as cycles above; write out "
                          "products and powers",
                          span_excerpt(name).text);
    for (size_t i = 0; i < r->file->move_count; i++) members[i] |= r->is_in_list[i];
    return true;
}

/* What follows the opening of a list or a Group, which may hold one more: Group([(1,2), (2,3)]). */
static bool read_list(reader *r, span name, char closing) {
    bool members[BREADTH_PUZZLE_MAX_STEPS] = {0}, has_name = false;
    const uint64_t line = r->in->line;
    const bool is_group = closing == ')';
    skip(r, SPACES);
    bool nested = is_group && take(r, '[');
    for (skip(r, SPACES); peek(r) == '(' || is_letter(peek(r)); skip(r, SPACES)) {
        if (!read_member(r, members, &has_name)) return false;
        skip(r, SPACES);
        if (!take(r, ',')) break;
    }
    if (nested && !take(r, ']')) return unexpected(r, "cycles, a comma or ]");
    skip(r, SPACES);
    if (!take(r, closing))
        return unexpected(r, is_group ? "cycles, a comma or )" : "cycles, a comma or ]");
    if (!is_group) {
        r->list_name = name;
        memcpy(r->is_in_list, members, sizeof members);
    }
    const unsigned choice = is_group ? BY_GROUP : has_name ? BY_LIST : NOT_CHOSEN;
    if (choice == NOT_CHOSEN || choice < r->choice) return true;
    const bool is_rival = choice == r->choice && memcmp(r->is_chosen, members, sizeof members) != 0;
    r->rival_line = is_rival ? line : choice == r->choice ? r->rival_line : 0;
    r->choice = choice;
    memcpy(r->is_chosen, members, sizeof members);
    return true;
}

/* Whether a list opens here that starts with cycles or a name, and not with a number or a list. */
static bool take_list_of_moves(reader *r) {
    if (peek(r) != '[') return false;
    const char first = r->rest.begin[1 + strspn(r->rest.begin + 1, SPACES)];
    return (first == '(' || is_letter(first)) && take(r, '[');
}

/* Within brackets, it would be a field of a record. */
static bool has_assignment(span value) {
    ptrdiff_t depth = 0;
    for (const char *at = value.begin; at < value.end; at++) {
        depth += (*at == '(') - (*at == ')');
        if (depth <= 0 && at[0] == ':' && at[1] == '=') return true;
    }
    return false;
}

static bool may_be_move(reader *r, span value) {
    span first;
    return span_take_field(&value, SPACES "(*/^", &first) &&
           (find_move(r, first) < r->file->move_count || span_contains(first, "Perm") ||
            span_is(first, "inverse") || span_is(first, "comm"));
}

/* Passes over a value that GAP would compute, as far as its semicolon. */
static bool skip_value(reader *r) {
    const span value = {r->rest.begin, r->rest.begin + strcspn(r->rest.begin, ";")};
    if (has_assignment(value)) return input_fail(r->in, "this statement has no semicolon");
    if (!r->product_line && may_be_move(r, value)) r->product_line = r->in->line;
    r->in->line += span_count_line_ends(value);
    r->rest.begin = value.end;
    return true;
}

/* What follows a move's cycles. An operator must not be taken for the name of the next move. */
static bool end_move(reader *r, bool is_gap) {
    if (!is_gap && peek(r) && !is_one_of(peek(r), "\r\n;,")) return unexpected(r, "another cycle");
    skip(r, SPACES);
    const span next = r->rest, word = take_name(r);
    skip(r, BLANKS);
    const bool is_operator = !span_is_empty(word) && peek(r) == '(' && !span_is(word, "group") &&
                             (is_gap || *word.begin == '*');
    r->rest = next;
    return !is_operator ||
           input_fail(r->in, "\"%s\" follows the cycles of a move; write out products and powers",
                      span_excerpt(word).text);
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
    if (span_is(word, "group") && take(r, '(')) return read_list(r, name, ')');
    if (span_is_empty(word) && take_list_of_moves(r)) return read_list(r, name, ']');
    /* GAP's statements run on to their semicolon. */
    const bool is_gap = colon && equals && r->has_semicolons;
    if (peek(r) != '(' || ((colon || equals) && !span_is_empty(word))) {
        r->rest = start;
        return is_gap ? skip_value(r) : unexpected(r, "a cycle such as (1,2,3)");
    }
    return read_move(r, name, is_gap ? SPACES : BLANKS) && end_move(r, is_gap);
}

static bool check_choice(reader *r) {
    r->in->line = r->choice ? r->rival_line : r->product_line;
    if (!r->in->line) return true;
    return input_fail(r->in,
                      "%s; choose the generators with one Group(...), and write out each as cycles",
                      r->choice ? "these are not the generators that were listed above"
                                : "this may be meant as a move");
}

static bool make_moves(reader *r) {
    puzzle_file *file = r->file;
    for (size_t i = 0; i < file->move_count; i++)
        if (r->choice && !r->is_chosen[i]) file->moves[i].use = USE_NOT;
    uint32_t places = 1;
    for (const transfer *step = r->transfers; step && step < r->transfers + r->count; step++)
        if (file->moves[step->move].use == USE_AS_STEP && step->from >= places)
            places = step->from + 1U;
    if (!puzzle_file_add_set(r->in, file, (breadth_piece_set){places, 1})) return false;
    for (size_t i = 0; i < file->move_count; i++)
        if (file->moves[i].use == USE_AS_STEP && !definition_fill(r->in, file, &file->moves[i], 0))
            return false;
    for (const transfer *step = r->transfers; step && step < r->transfers + r->count; step++)
        if (file->moves[step->move].places) file->moves[step->move].places[step->to] = step->from;
    return true;
}

static bool are_disjoint(const puzzle_file *file, const definition *a, const definition *b) {
    for (uint32_t place = 0; place < file->sets->pieces; place++)
        if (a->places[place] != place && b->places[place] != place) return false;
    return true;
}

/* A long move that was wrapped would be read as two. */
static bool check_unnamed_moves(input *in, const puzzle_file *file) {
    for (size_t i = 1; i < file->move_count; i++) {
        const definition *move = &file->moves[i];
        if (!span_is_empty(move->name) || span_is_empty(move[-1].name) || !move->places ||
            !move[-1].places || !are_disjoint(file, move - 1, move))
            continue;
        in->line = move->line;
        return input_doubt(in,
                           "these cycles may be part of %s; put them on its line, or give {format} "
                           "cycles if they are a move of their own",
                           span_excerpt(move[-1].name).text);
    }
    return true;
}

/* GAP breaks a long line anywhere, even within a number, and ends each part with a backslash. The
 * line ends move to the end of the whole, so that later lines keep their numbers. */
static void join_broken_lines(span text) {
    char *to = text.begin;
    size_t owed = 0;
    for (const char *at = text.begin; at < text.end; at++) {
        const size_t blanks = *at == '\\' ? strspn(at + 1, BLANKS) : 0;
        if (*at == '\\' && is_one_of(at[1 + blanks], "\r\n")) {
            at += 1 + blanks;
            at += at[0] == '\r' && at[1] == '\n';
            owed++;
            continue;
        }
        *to++ = *at;
        for (; *at == '\n' && owed; owed--) *to++ = '\n';
    }
    memset(to, ' ', (size_t)(text.end - to));
}

bool read_cycles(input *in, span text, puzzle_file *file) {
    reader r = {.in = in, .rest = text, .file = file, .has_semicolons = span_has(text, ';')};
    bool ok = true;
    in->line = 1;
    join_broken_lines(text);
    for (skip(&r, SPACES); ok && peek(&r); skip(&r, SPACES ";,"))
        ok = read_statement(&r) && input_poll(in, 0);
    ok = ok && check_choice(&r) && make_moves(&r) && check_unnamed_moves(in, file);
    memory_free(&in->run, r.transfers);
    return ok;
}
