#include "puzzle/plain.h"

#include "puzzle/definition/puzzle.h"

#include <stdlib.h>

enum { MOST_PLACES_PAIRED = 512, MOST_PAIRS_MOVED = 1 << 23 };

/* A piece in a place. Its origin and turn say what the moves so far have done to it. */
typedef struct piece {
    unsigned long number;
    unsigned twist, origin, turn;
} piece;

typedef struct plain_puzzle {
    const puzzle *puzzle;
    piece *state, *spare;
    unsigned *roots, *pair_roots; /* see find_roots(); NULL until they are needed */
} plain_puzzle;

bool puzzle_plain_begin(plain_steps *steps) {
    plain_puzzle *p = steps->context = memory_zeroed(steps->run, 1, sizeof *p);
    if (!p) return false;
    p->puzzle = (const puzzle *)steps->space;
    p->state = memory_alloc(steps->run, p->puzzle->places, sizeof *p->state);
    p->spare = memory_alloc(steps->run, p->puzzle->places, sizeof *p->spare);
    return p->state && p->spare;
}

void puzzle_plain_end(plain_steps *steps) {
    plain_puzzle *p = steps->context;
    if (!p) return;
    memory_free(steps->run, p->state);
    memory_free(steps->run, p->spare);
    memory_free(steps->run, p->roots);
    memory_free(steps->run, p->pair_roots);
    memory_free(steps->run, p);
}

static void read_state(plain_puzzle *p, const char *spelt) {
    for (unsigned place = 0; place < p->puzzle->places; place++) {
        char *end;
        p->state[place] = (piece){.number = strtoul(spelt, &end, 10), .origin = place};
        if (*end == ':') p->state[place].twist = (unsigned)strtoul(end + 1, &end, 10);
        spelt = *end ? end + 1 : end;
    }
}

static bool append_number(run *run, text *out, uint64_t number, char then) {
    char digits[24], *first = digits + sizeof digits;
    *--first = then;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    return text_append(run, out, first, (size_t)(digits + sizeof digits - first));
}

static bool add_successor(plain_steps *steps) {
    const plain_puzzle *p = steps->context;
    const piece *piece = p->state;
    text *out = &steps->successors;
    for (unsigned s = 0; s < p->puzzle->set_count; s++) {
        for (unsigned left = p->puzzle->sets[s].pieces; left > 0; left--, piece++) {
            char then = left > 1 ? ',' : '/';
            if (!append_number(steps->run, out, piece->number, (char)(piece->twist ? ':' : then)) ||
                (piece->twist && !append_number(steps->run, out, piece->twist, then)))
                return false;
        }
    }
    out->bytes[out->length - 1] = '\0';
    return run_poll_every(steps->run, steps->calls++, 1 + (1 << 16) / p->puzzle->places);
}

static unsigned find_blank(const plain_puzzle *p) {
    unsigned blank = 0;
    while (blank + 1 < p->puzzle->places && p->state[blank].number != 0) blank++;
    return blank;
}

static bool slide(plain_puzzle *p, char way, bool inverse) {
    int columns = (int)p->puzzle->columns, rows = (int)p->puzzle->places / columns;
    int blank = (int)find_blank(p), sign = inverse ? -1 : 1;
    int row = blank / columns + sign * ((way == 'D') - (way == 'U'));
    int column = blank % columns + sign * ((way == 'R') - (way == 'L'));
    if (row < 0 || row >= rows || column < 0 || column >= columns) return false;
    p->state[blank].number = p->state[row * columns + column].number;
    p->state[row * columns + column].number = 0;
    return true;
}

/* False if the move is impossible. */
static bool make_move(plain_puzzle *p, unsigned index, bool inverse) {
    const puzzle *puzzle = p->puzzle;
    if (is_sliding(puzzle)) return slide(p, *puzzle->names[index], inverse);
    const placement *move = puzzle_move(puzzle, index);
    piece *before = p->state, *after = p->spare;
    for (unsigned place = 0; place < puzzle->places; place++) {
        unsigned twists = puzzle->twists[place], source = move[place].piece;
        unsigned turn = inverse ? twists - move[place].twist : move[place].twist;
        piece moved = before[inverse ? place : source];
        moved.twist = (moved.twist + turn) % twists;
        moved.turn = (moved.turn + turn) % twists;
        after[inverse ? source : place] = moved;
    }
    p->state = after;
    p->spare = before;
    return true;
}

static bool moves_cancel(const plain_puzzle *p) {
    for (unsigned place = 0; place < p->puzzle->places; place++)
        if (p->state[place].origin != place || p->state[place].turn != 0) return false;
    return true;
}

bool puzzle_plain_successors(plain_steps *steps, const char *state, bool backwards, bool *pruned) {
    (void)pruned;
    plain_puzzle *p = steps->context;
    breadth_metric metric = is_sliding(p->puzzle) ? BREADTH_METRIC_GIVEN : p->puzzle->metric;
    read_state(p, state);
    for (unsigned move = 0; move < p->puzzle->stepping_moves; move++) {
        if (!make_move(p, move, backwards)) continue;
        if (!add_successor(steps)) return false;
        if (metric == BREADTH_METRIC_POWERS) {
            while (make_move(p, move, backwards) && !moves_cancel(p))
                if (!add_successor(steps)) return false;
            continue;
        }
        make_move(p, move, !backwards);
        if (metric == BREADTH_METRIC_GIVEN) continue;
        make_move(p, move, !backwards);
        if (!add_successor(steps)) return false;
        make_move(p, move, backwards);
    }
    return true;
}

/* What follows a move's name: nothing, 2, ', 2' or ^-2. 0 if it is none of these. */
static long read_power(const char *name, const char *suffix) {
    char *end = (char *)suffix;
    bool digits = *suffix >= '1' && *suffix <= '9' && !strchr("0123456789", name[strlen(name) - 1]);
    long power = *suffix == '^' ? strtol(suffix + 1, &end, 10)
                 : digits       ? strtol(suffix, &end, 10)
                                : 1;
    if (power < -BREADTH_PUZZLE_MAX_STEPS || power > BREADTH_PUZZLE_MAX_STEPS) return 0;
    return !*end ? power : strcmp(end, "'") == 0 ? -power : 0;
}

bool puzzle_plain_move(plain_steps *steps, const char *state, const char *name) {
    plain_puzzle *p = steps->context;
    unsigned chosen = 0;
    size_t longest = 0;
    for (unsigned move = 0; move < p->puzzle->move_count; move++) {
        const char *known = p->puzzle->names[move];
        size_t length = strlen(known);
        if (length <= longest || strncmp(name, known, length) != 0 ||
            !read_power(known, name + length))
            continue;
        chosen = move;
        longest = length;
    }
    if (longest == 0) return true;
    long power = read_power(p->puzzle->names[chosen], name + longest);
    read_state(p, state);
    for (long i = 0; i < labs(power); i++)
        if (!make_move(p, chosen, power < 0)) return true;
    return add_successor(steps);
}

static unsigned find_root(unsigned *roots, unsigned place) {
    while (roots[place] != place) place = roots[place] = roots[roots[place]];
    return place;
}

/* For each place, or each pair of places, finds the least that moves connect with it. */
static unsigned *find_roots(run *run, const puzzle *puzzle, bool pairs) {
    unsigned places = puzzle->places, count = pairs ? places * places : places;
    unsigned *roots = memory_zeroed(run, count, sizeof *roots);
    if (!roots || is_sliding(puzzle)) return roots;
    for (unsigned i = 0; i < count; i++) roots[i] = i;
    for (unsigned m = 0; m < puzzle->stepping_moves && run_poll_every(run, m, 16); m++) {
        const placement *move = puzzle_move(puzzle, m);
        for (unsigned i = 0; i < count; i++) {
            unsigned image = move[i % places].piece + (pairs ? move[i / places].piece * places : 0);
            unsigned a = find_root(roots, i), b = find_root(roots, image);
            roots[most_of(a, b)] = (unsigned)least_of(a, b);
        }
    }
    for (unsigned i = 0; i < count; i++) roots[i] = find_root(roots, i);
    return roots;
}

/* Two pieces never leave the root of their pair of places. A hash of those roots will do, since a
 * collision only fails to tell two states apart. */
static uint64_t hash_pairs(const plain_puzzle *p, const uint64_t *bits, const unsigned *sorting) {
    unsigned places = p->puzzle->places;
    uint64_t hash = 0;
    for (unsigned a = 0; a < places && p->pair_roots; a++)
        for (unsigned b = 0; b < a; b++)
            if (bits[p->roots[a]] && bits[p->roots[b]])
                hash = scramble(hash + 1 + p->pair_roots[sorting[a] * places + sorting[b]]);
    return hash;
}

static int compare_pieces(const void *a, const void *b) {
    const piece *left = a, *right = b;
    return (left->number > right->number) - (left->number < right->number);
}

/* The greatest divisor of the twists that every move's sum over these pieces' places is a multiple
 * of. */
static unsigned twist_modulus(const puzzle *puzzle, const piece *pieces, unsigned count) {
    unsigned modulus = puzzle->twists[pieces->origin];
    for (unsigned move = 0; move < puzzle->stepping_moves && modulus > 1; move++) {
        unsigned sum = 0;
        for (unsigned i = 0; i < count; i++)
            sum += puzzle_move(puzzle, move)[pieces[i].origin].twist;
        for (unsigned old = modulus; old % modulus || sum % modulus;) modulus--;
    }
    return (unsigned)most_of(modulus, 1);
}

/* Clears what bits it can with the basis, in which no vector has an earlier one's lowest bit. */
static uint64_t reduce(const uint64_t *basis, uint64_t vector) {
    for (; *basis; basis++)
        if (vector & *basis & -*basis) vector ^= *basis;
    return vector;
}

/* The XOR of the bits of the roots within whose places the permutation is odd. Sorts it. */
static uint64_t odd_roots(const plain_puzzle *p, const uint64_t *bits, unsigned *permutation) {
    uint64_t odd = 0;
    for (unsigned place = 0; place < p->puzzle->places; place++) {
        for (unsigned other; (other = permutation[place]) != place; odd ^= bits[p->roots[place]]) {
            permutation[place] = permutation[other];
            permutation[other] = other;
        }
    }
    return odd;
}

/* The parities of the permutation that sorts the state, less all that moves can do to them. */
static uint64_t lasting_parities(const plain_puzzle *p, const uint64_t *bits, unsigned *sorting) {
    const puzzle *puzzle = p->puzzle;
    uint64_t odd = odd_roots(p, bits, sorting), basis[64 + 1] = {0};
    if (is_sliding(puzzle))
        return (odd + find_blank(p) / puzzle->columns + find_blank(p) % puzzle->columns) % 2;
    for (unsigned move = 0, count = 0; move < puzzle->stepping_moves; move++) {
        for (unsigned place = 0; place < puzzle->places; place++)
            sorting[place] = puzzle_move(puzzle, move)[place].piece;
        uint64_t change = reduce(basis, odd_roots(p, bits, sorting));
        if (change) basis[count++] = change;
    }
    return reduce(basis, odd);
}

/* For each root, the pieces in its places and the sum of their twists; then the pairs and parities.
 */
bool puzzle_plain_invariant(plain_steps *steps, const char *state, text *out) {
    plain_puzzle *p = steps->context;
    unsigned places = p->puzzle->places, sorting[MOST_PLACES] = {0}, roots_seen = 0;
    uint64_t bits[MOST_PLACES] = {0}; /* one for each root whose pieces all differ */
    if (!p->roots) {
        p->roots = find_roots(steps->run, p->puzzle, false);
        if ((uint64_t)places * places * p->puzzle->stepping_moves <= MOST_PAIRS_MOVED &&
            places <= MOST_PLACES_PAIRED)
            p->pair_roots = find_roots(steps->run, p->puzzle, true);
    }
    if (!p->roots || !run_ok(steps->run)) return false;
    read_state(p, state);
    for (unsigned root = 0; root < places; root++) {
        if (p->roots[root] != root) continue;
        unsigned count = 0, sum = 0;
        for (unsigned place = root; place < places; place++)
            if (p->roots[place] == root) p->spare[count++] = p->state[place];
        qsort(p->spare, count, sizeof *p->spare, compare_pieces);
        bits[root] = (uint64_t)1 << roots_seen++ % 64;
        for (unsigned place = root, i = 0; i < count; place++) {
            if (p->roots[place] != root) continue;
            if (i > 0 && p->spare[i].number == p->spare[i - 1].number) bits[root] = 0;
            sorting[place] = p->spare[i].origin;
            sum += p->spare[i].twist;
            if (!append_number(steps->run, out, p->spare[i++].number, ',')) return false;
        }
        if (!append_number(steps->run, out, sum % twist_modulus(p->puzzle, p->spare, count), '/'))
            return false;
    }
    return append_number(steps->run, out, hash_pairs(p, bits, sorting), '/') &&
           append_number(steps->run, out, lasting_parities(p, bits, sorting), '\0') &&
           run_poll(steps->run);
}
