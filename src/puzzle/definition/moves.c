#include "puzzle/definition/moves.h"

#include "puzzle/definition/spelling.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

/* A power of M1 cannot be written M12. */
static bool takes_digits(const char *name) { return !is_digit(name[strlen(name) - 1]); }

/* Moves past an apostrophe, as it is typed or as web pages print it. */
static bool take_prime(const char **at) {
    static const char *const primes[] = {"'", "’", "′"};
    for (size_t i = 0; i < sizeof primes / sizeof *primes; i++) {
        if (strncmp(*at, primes[i], strlen(primes[i])) != 0) continue;
        *at += strlen(primes[i]);
        return true;
    }
    return false;
}

/* Reads what follows a move's name, up to `end`. */
static bool read_power(const char *name, const char *at, const char *end, int *power) {
    uint64_t times = 1;
    bool inverse;
    if (*at == '^') {
        inverse = at[1] == '-';
        at += 1 + inverse;
        if (!spelling_take_number(&at, &times)) return false;
    } else {
        if (is_digit(*at) && takes_digits(name)) spelling_take_number(&at, &times);
        inverse = take_prime(&at);
    }
    if (at != end || times > INT32_MAX) return false;
    *power = inverse ? -(int)times : (int)times;
    return true;
}

/* The longest name that fits wins, so a move that is called R2 is not R twice. */
static bool read_move(const puzzle *puzzle, const char *word, size_t length, move_power *found) {
    size_t longest = 0;
    for (unsigned move = 0; move < puzzle->move_count; move++) {
        const char *name = puzzle->names[move];
        size_t size = strlen(name);
        int power;
        if (size <= longest || size > length || memcmp(word, name, size) != 0 ||
            !read_power(name, word + size, word + length, &power))
            continue;
        *found = (move_power){move, power};
        longest = size;
    }
    return longest > 0;
}

bool moves_name_step(run *run, const puzzle *puzzle, unsigned step, text *out) {
    move_power meant = puzzle->powers[step], read;
    const char *name = puzzle->names[meant.move];
    size_t begin = out->length;
    char suffix[16] = "";
    if (abs(meant.power) == 1)
        *suffix = meant.power < 0 ? '\'' : '\0';
    else
        snprintf(suffix, sizeof suffix, "%d%s", abs(meant.power), meant.power < 0 ? "'" : "");
    if (!text_append(run, out, name, strlen(name)) ||
        !text_append(run, out, suffix, strlen(suffix) + 1))
        return false;
    if (read_move(puzzle, out->bytes + begin, out->length - begin - 1, &read) &&
        read.move == meant.move && read.power == meant.power)
        return true;
    out->length = begin + strlen(name);
    snprintf(suffix, sizeof suffix, "^%d", meant.power);
    return text_append(run, out, suffix, strlen(suffix) + 1);
}

/* By repeated squaring. */
static void apply_power(const puzzle *puzzle, move_power power, placement *state) {
    placement square[MOST_PLACES], product[MOST_PLACES];
    size_t bytes = puzzle->places * sizeof *state;
    if (power.power < 0)
        puzzle_invert(puzzle, puzzle_move(puzzle, power.move), square);
    else
        memcpy(square, puzzle_move(puzzle, power.move), bytes);
    for (int times = abs(power.power); times; times /= 2) {
        if (times % 2) {
            puzzle_apply(puzzle, state, square, product);
            memcpy(state, product, bytes);
        }
        puzzle_apply(puzzle, square, square, product);
        memcpy(square, product, bytes);
    }
}

static bool slide(const puzzle *puzzle, move_power power, placement *state) {
    placement after[MOST_PLACES];
    for (int times = abs(power.power); times; times--) {
        if (!puzzle_take_step(puzzle, state, power.power < 0 ? BACKWARD : FORWARD, power.move,
                              after))
            return false;
        memcpy(state, after, puzzle->places * sizeof *state);
    }
    return true;
}

static bool refuse_unknown(run *run, const puzzle *puzzle, const char *word, size_t length) {
    char names[sizeof(excerpt)];
    size_t size = least_of(puzzle->name_text.length - 1, sizeof names);
    for (size_t i = 0; i < size; i++)
        names[i] = (char)(puzzle->name_text.bytes[i] ? puzzle->name_text.bytes[i] : ' ');
    return run_fail(run, BREADTH_INVALID, "\"%s\" is no move of this puzzle, which has %s",
                    excerpt_of(word, length).text, excerpt_of(names, size).text);
}

/* Stops short, and is false, at a move that is still `undefined`. That may be NULL. */
static bool apply_all(run *run, const puzzle *puzzle, const char *moves, const bool *undefined,
                      placement *state) {
    for (size_t count = 0; *(moves += strspn(moves, MOVE_SEPARATORS)); count++) {
        size_t length = strcspn(moves, MOVE_SEPARATORS);
        move_power power;
        if (!read_move(puzzle, moves, length, &power))
            return refuse_unknown(run, puzzle, moves, length);
        if (undefined && undefined[power.move]) return false;
        if (!is_sliding(puzzle))
            apply_power(puzzle, power, state);
        else if (!slide(puzzle, power, state))
            return run_fail(run, BREADTH_INVALID, "move %zu, %s, takes the blank off the board",
                            count + 1, excerpt_of(moves, length).text);
        if (!run_poll_every(run, count, 16)) return false;
        moves += length;
    }
    return true;
}

bool moves_look_up(run *run, const puzzle *puzzle, const char *word, size_t length,
                   placement *move) {
    move_power power;
    if (!read_move(puzzle, word, length, &power)) return refuse_unknown(run, puzzle, word, length);
    puzzle_identity(puzzle, move);
    apply_power(puzzle, power, move);
    return true;
}

bool moves_follow(run *run, const puzzle *puzzle, const char *moves, placement *state) {
    memcpy(state, puzzle->solved, puzzle->places * sizeof *state);
    return apply_all(run, puzzle, moves, NULL, state);
}

bool moves_define(run *run, puzzle *puzzle, const breadth_sequence *sequences, size_t count) {
    bool undefined[BREADTH_PUZZLE_MAX_STEPS] = {0};
    const size_t first = puzzle->move_count - count;
    memset(undefined + first, true, count);
    for (size_t left = count, before = 0; left && left != before && run_poll(run);) {
        before = left;
        for (size_t i = first; i < puzzle->move_count; i++) {
            placement *move = puzzle->moves + i * puzzle->places;
            if (!undefined[i]) continue;
            puzzle_identity(puzzle, move);
            undefined[i] = !apply_all(run, puzzle, sequences[i - first].moves, undefined, move);
            left -= !undefined[i];
        }
    }
    const bool *circular = memchr(undefined, true, puzzle->move_count);
    return !circular || run_fail(run, BREADTH_INVALID, "%.100s is defined by way of itself",
                                 puzzle->names[circular - undefined]);
}
