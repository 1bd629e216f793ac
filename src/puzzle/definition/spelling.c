#include "puzzle/definition/spelling.h"

#include <inttypes.h>
#include <stdio.h>

#define SPACES " \t\r\n"

bool spelling_take_number(const char **at, uint64_t *number) {
    const char *begin = *at;
    for (*number = 0; **at >= '0' && **at <= '9'; ++*at)
        if (*number <= UINT32_MAX) *number = *number * 10 + (uint64_t)(**at - '0');
    return *at > begin;
}

unsigned spelling_find_piece(const puzzle *puzzle, unsigned first, unsigned end, uint64_t number) {
    for (unsigned high = end; first < high;) {
        unsigned middle = (first + high) / 2;
        if (puzzle->numbers[middle] < number)
            first = middle + 1;
        else
            high = middle;
    }
    return first < end && puzzle->numbers[first] == number ? first : NOWHERE;
}

typedef struct reader {
    const puzzle *puzzle;
    const char *at;
    char fault[160];
    uint16_t copies_read[MOST_PLACES]; /* of each piece */
} reader;

PRINTF_LIKE(2) static void note_fault(reader *r, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(r->fault, sizeof r->fault, format, arguments);
    va_end(arguments);
}

#define refuse(...) (note_fault(__VA_ARGS__), run_failed())

/* Passes over the spaces on either side too. */
static bool take(reader *r, const char *any_of) {
    r->at += strspn(r->at, SPACES);
    if (!*r->at || !strchr(any_of, *r->at)) return false;
    r->at += 1 + strspn(r->at + 1, SPACES);
    return true;
}

static bool read_piece(reader *r, unsigned first, breadth_piece_set set, placement *place) {
    const char *digits = r->at;
    uint64_t number, twist = 0;
    if (!spelling_take_number(&r->at, &number))
        return refuse(r, "expected the number of a piece, as in 3,1,2");
    unsigned end = first + set.pieces, piece = spelling_find_piece(r->puzzle, first, end, number);
    if (piece == NOWHERE)
        return refuse(r, "there is no piece %.*s", (int)least_of((size_t)(r->at - digits), 20),
                      digits);
    unsigned copy = piece + r->copies_read[piece]++;
    if (copy == end || r->puzzle->numbers[copy] != number)
        return refuse(r, "piece %" PRIu64 " is there too often", number);
    if (take(r, ":") && (!spelling_take_number(&r->at, &twist) || twist >= set.twists))
        return set.twists == 1
                   ? refuse(r, "piece %" PRIu64 " cannot be twisted", number)
                   : refuse(r, "the twist of piece %" PRIu64 " must be from 0 to %" PRIu32, number,
                            set.twists - 1);
    *place = (placement){(uint16_t)piece, (uint16_t)twist};
    return true;
}

static bool at_end_of_set(const reader *r) { return !*r->at || strchr("/])", *r->at); }

static bool read_set(reader *r, unsigned index, unsigned first, placement *state) {
    breadth_piece_set set = r->puzzle->sets[index];
    unsigned count = 0;
    for (; count < set.pieces && !at_end_of_set(r); count++) {
        if (!read_piece(r, first, set, &state[first + count])) return false;
        take(r, ",");
    }
    if (count == set.pieces && at_end_of_set(r)) return true;
    if (r->puzzle->set_count == 1)
        return refuse(r, "expected %" PRIu32 " pieces, with commas between them", set.pieces);
    return refuse(r, "expected %" PRIu32 " pieces in set %u of %u, with a slash between sets",
                  set.pieces, index + 1, r->puzzle->set_count);
}

static bool read_state(reader *r, placement *state) {
    const puzzle *puzzle = r->puzzle;
    /* Brackets would suggest a cycle, but square ones are how programs print a list. */
    bool bracketed = take(r, "[");
    for (unsigned s = 0, first = 0; s < puzzle->set_count; first += puzzle->sets[s++].pieces) {
        if (s > 0) take(r, "/");
        if (!read_set(r, s, first, state)) return false;
    }
    if (bracketed && !take(r, "]")) return refuse(r, "it has no closing bracket");
    return !*r->at || refuse(r, "something follows the last piece");
}

bool spelling_read(run *run, const puzzle *puzzle, const char *spelt, placement *state) {
    if (!spelt) return run_fail(run, BREADTH_INVALID, "an argument is NULL");
    reader r;
    r.puzzle = puzzle;
    r.at = spelt;
    memset(r.copies_read, 0, puzzle->places * sizeof *r.copies_read);
    return read_state(&r, state) ||
           run_fail(run, BREADTH_INVALID, "\"%s\" is no state of this puzzle: %s",
                    string_excerpt(spelt).text, r.fault);
}

static unsigned count_digits(uint32_t number) {
    unsigned digits = 1;
    while (number /= 10) digits++;
    return digits;
}

static char *put_number(char *out, uint32_t number) {
    char *end = out + count_digits(number);
    for (char *at = end; at > out; number /= 10) *--at = (char)('0' + number % 10);
    return end;
}

size_t spelling_size(const puzzle *puzzle) {
    size_t size = 0;
    for (unsigned i = 0; i < puzzle->places; i++) {
        size += count_digits(puzzle->numbers[i]) + 1;
        if (puzzle->twists[i] > 1) size += 1 + count_digits(puzzle->twists[i] - 1U);
    }
    return size;
}

size_t spelling_write(const puzzle *puzzle, const placement *state, char *out) {
    char *at = out;
    for (unsigned s = 0; s < puzzle->set_count; s++) {
        for (unsigned i = 0; i < puzzle->sets[s].pieces; i++, state++) {
            at = put_number(at, puzzle->numbers[state->piece]);
            if (state->twist) {
                *at++ = ':';
                at = put_number(at, state->twist);
            }
            *at++ = i + 1 < puzzle->sets[s].pieces ? ',' : '/';
        }
    }
    at[-1] = '\0';
    return (size_t)(at - out);
}

bool spelling_append(run *run, const puzzle *puzzle, const placement *state, text *out) {
    if (!memory_reserve(run, &out->bytes, &out->capacity, out->length + puzzle->state_size, 1))
        return false;
    out->length += spelling_write(puzzle, state, out->bytes + out->length);
    return true;
}
