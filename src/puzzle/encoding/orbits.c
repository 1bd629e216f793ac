#include "puzzle/encoding/orbits.h"

#include <stdlib.h>

static void add_place(orbits *orbits, orbit *orbit, unsigned place) {
    orbits->orbit_of[place] = (uint16_t)(orbit - orbits->list);
    orbits->rank[place] = (uint16_t)(orbit->first + orbit->size++);
    orbits->places[orbits->rank[place]] = (uint16_t)place;
}

static bool group_places(run *run, orbits *orbits) {
    const puzzle *puzzle = orbits->puzzle;
    bool whole_sets = orbits->loose || is_sliding(puzzle);
    memset(orbits->orbit_of, 0xff, puzzle->places * sizeof *orbits->orbit_of);
    for (unsigned place = 0, grouped = 0; place < puzzle->places; place++) {
        if (orbits->orbit_of[place] != NOWHERE) continue;
        orbit *orbit = &orbits->list[orbits->count];
        *orbit = (struct orbit){.first = grouped};
        unsigned known = whole_sets ? puzzle->sets[orbits->count].pieces : 1;
        for (unsigned i = 0; i < known; i++) add_place(orbits, orbit, place + i);
        for (; grouped < orbit->first + orbit->size; grouped++) {
            bool may_grow = !whole_sets && orbit->first + orbit->size < puzzle->places;
            for (unsigned move = 0; move < puzzle->stepping_moves && may_grow; move++) {
                unsigned from = puzzle_move(puzzle, move)[orbits->places[grouped]].piece;
                if (orbits->orbit_of[from] == NOWHERE) add_place(orbits, orbit, from);
            }
            if (!run_poll_every(run, grouped, 64)) return false;
        }
        orbits->count++;
    }
    return true;
}

static int compare_pieces(const void *a, const void *b) {
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

static void list_pieces(orbits *orbits, orbit *orbit, const placement *start) {
    uint16_t *pieces = orbits->pieces + orbit->first, *copies = orbits->copies + orbit->first;
    for (unsigned i = 0; i < orbit->size; i++)
        pieces[i] = start[orbits->places[orbit->first + i]].piece;
    qsort(pieces, orbit->size, sizeof *pieces, compare_pieces);
    for (unsigned i = 0; i < orbit->size; i++) {
        if (i == 0 || pieces[i] != pieces[orbit->kinds - 1]) pieces[orbit->kinds++] = pieces[i];
        copies[orbit->kinds - 1]++;
    }
}

static unsigned sum_twists(const orbits *orbits, const orbit *orbit, const placement *state) {
    unsigned sum = 0;
    for (unsigned i = 0; i < orbit->size; i++) sum += state[orbits->places[orbit->first + i]].twist;
    return sum;
}

static unsigned common_divisor(unsigned a, unsigned b) {
    while (b) {
        unsigned rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static void study_twists(const orbits *orbits, orbit *orbit, const placement *start) {
    const puzzle *puzzle = orbits->puzzle;
    unsigned twists = puzzle->twists[orbits->places[orbit->first]];
    unsigned start_sum = sum_twists(orbits, orbit, start), modulus = orbits->loose ? 1 : twists;
    bool twisted = orbits->loose || start_sum > 0;
    for (unsigned move = 0; move < puzzle->stepping_moves && twists > 1; move++) {
        unsigned sum = sum_twists(orbits, orbit, puzzle_move(puzzle, move));
        modulus = common_divisor(modulus, sum);
        twisted |= sum > 0;
    }
    orbit->twists = twisted ? twists : 1;
    orbit->twist_modulus = twisted ? modulus : 1;
    orbit->twist_sum = start_sum % orbit->twist_modulus;
}

/* Of a move, or else of a local state. Identical pieces have no parity, and orbits past the 64th
 * share bits, which only makes the test weaker. */
static uint64_t find_parities(const orbits *orbits, const placement *placements, bool is_move) {
    const puzzle *puzzle = orbits->puzzle;
    uint64_t parities = 0;
    bool seen[MOST_PLACES];
    memset(seen, 0, puzzle->places);
    for (unsigned first = 0; first < puzzle->places; first++) {
        unsigned index = orbits->orbit_of[orbits->places[first]], length = 0;
        if (orbits->list[index].kinds < orbits->list[index].size) continue;
        for (unsigned at = first; !seen[at]; length++) {
            seen[at] = true;
            at = placements[orbits->places[at]].piece;
            if (is_move) at = orbits->rank[at];
        }
        if (length && length % 2 == 0) parities ^= (uint64_t)1 << index % 64;
    }
    /* Each slide is one swap, and takes the blank to the other colour of a chessboard. */
    for (unsigned place = 0; place < puzzle->places && is_sliding(puzzle); place++)
        if (placements[place].piece == 0)
            parities ^= (place / puzzle->columns + place % puzzle->columns) % 2;
    return parities;
}

/* What is left of the vector once moves have cleared all the bits that they can. */
static uint64_t reduce(const orbits *orbits, uint64_t parities) {
    for (unsigned bit = 64; bit-- > 0;)
        if (parities >> bit & 1) parities ^= orbits->parity_changes[bit];
    return parities;
}

/* False if an orbit holds other pieces or twists than at the start. */
static bool renumber(const orbits *orbits, placement *state) {
    uint16_t copies[MOST_PLACES];
    memset(copies, 0, orbits->puzzle->places * sizeof *copies);
    for (unsigned place = 0; place < orbits->puzzle->places; place++) {
        const orbit *orbit = orbit_at(orbits, place);
        const uint16_t *found = bsearch(&state[place].piece, orbits->pieces + orbit->first,
                                        orbit->kinds, sizeof *found, compare_pieces);
        if (!found || state[place].twist >= orbit->twists) return false;
        uint16_t piece = state[place].piece = (uint16_t)(found - orbits->pieces);
        if (++copies[piece] > orbits->copies[piece]) return false;
    }
    return true;
}

bool orbits_find(run *run, orbits *orbits, const puzzle *puzzle, const placement *start,
                 bool loose) {
    unsigned places = puzzle->places;
    *orbits = (struct orbits){.puzzle = puzzle, .loose = loose};
    orbits->list = memory_alloc(run, places, sizeof *orbits->list);
    orbits->places = memory_zeroed(run, 5 * (size_t)places, sizeof *orbits->places);
    if (!orbits->list || !orbits->places) return false;
    orbits->orbit_of = orbits->places + places;
    orbits->rank = orbits->orbit_of + places;
    orbits->pieces = orbits->rank + places;
    orbits->copies = orbits->pieces + places;
    if (!group_places(run, orbits)) return false;
    for (unsigned i = 0; i < orbits->count; i++) {
        list_pieces(orbits, &orbits->list[i], start);
        study_twists(orbits, &orbits->list[i], start);
    }
    for (unsigned move = 0; move < puzzle->stepping_moves && !is_sliding(puzzle); move++) {
        uint64_t change = reduce(orbits, find_parities(orbits, puzzle_move(puzzle, move), true));
        if (change) orbits->parity_changes[bit_width(change) - 1] = change;
        if (!run_poll_every(run, move, 64)) return false;
    }
    placement local[MOST_PLACES];
    memcpy(local, start, places * sizeof *start);
    renumber(orbits, local);
    orbits->parities = find_parities(orbits, local, false);
    return true;
}

void orbits_free(run *run, orbits *orbits) {
    memory_free(run, orbits->list);
    memory_free(run, orbits->places);
    *orbits = (struct orbits){0};
}

bool orbits_parities_agree(const orbits *orbits, const placement *state) {
    return orbits->loose ||
           reduce(orbits, find_parities(orbits, state, false) ^ orbits->parities) == 0;
}

bool orbits_make_local(const orbits *orbits, placement *state) {
    for (const orbit *orbit = orbits->list; orbit < orbits->list + orbits->count; orbit++)
        if (sum_twists(orbits, orbit, state) % orbit->twist_modulus != orbit->twist_sum)
            return false;
    return renumber(orbits, state) && orbits_parities_agree(orbits, state);
}

void orbits_make_global(const orbits *orbits, placement *state) {
    for (unsigned place = 0; place < orbits->puzzle->places; place++)
        state[place].piece = orbits->pieces[state[place].piece];
}
