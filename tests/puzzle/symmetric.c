#include "puzzle/symmetric.h"

#include <stdio.h>

static unsigned below(chance *chance, uint64_t bound) {
    return (unsigned)chance_below(chance, bound);
}

static point_map after(const point_map *second, const point_map *first, unsigned points) {
    point_map both = {0};
    for (unsigned i = 0; i < points; i++) both.of[i] = second->of[first->of[i]];
    return both;
}

static point_map conjugate(const point_map *move, const point_map *by, unsigned points) {
    point_map image = {0};
    for (unsigned i = 0; i < points; i++) image.of[by->of[i]] = by->of[move->of[i]];
    return image;
}

static unsigned find(const point_map *maps, unsigned count, const point_map *sought) {
    unsigned i = 0;
    while (i < count && memcmp(&maps[i], sought, sizeof *sought) != 0) i++;
    return i;
}

static void send_place(point_map *map, unsigned twists, unsigned from, unsigned to, unsigned turn,
                       bool mirror) {
    for (unsigned t = 0; t < twists; t++)
        map->of[from * twists + t] =
            (uint8_t)(to * twists + (turn + (mirror ? twists - t : t)) % twists);
}

/* Some cycles of one length. */
static point_map rearrangement(chance *chance, const symmetric_puzzle *p, unsigned length,
                               unsigned cycles, bool mirror) {
    unsigned order[MOST_POINTS] = {0};
    point_map map = {0};
    for (unsigned i = 0; i < p->places; i++) {
        const unsigned other = below(chance, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (unsigned i = 0; i < p->places; i++) {
        const bool moves = i < length * cycles;
        send_place(&map, p->twists, order[i],
                   order[moves ? i / length * length + (i + 1) % length : i],
                   moves && below(chance, 2) ? below(chance, p->twists) : 0, mirror);
    }
    return map;
}

static bool close_moves(symmetric_puzzle *p, const point_map *symmetries, unsigned count) {
    for (unsigned i = 0; i < p->move_count * count; i++) {
        const point_map image =
            conjugate(&p->moves[i / count], &symmetries[i % count], p->places * p->twists);
        if (find(p->moves, p->move_count, &image) < p->move_count) continue;
        if (p->move_count == MOST_SYMMETRIC_MOVES) return false;
        p->moves[p->move_count++] = image;
    }
    return true;
}

static void choose_solved(chance *chance, symmetric_puzzle *p, const point_map *symmetry) {
    enum { DISTINCT, BY_CHANCE, BY_SYMMETRY };
    const unsigned pattern = below(chance, 2) ? DISTINCT : 1 + below(chance, 2);
    const bool twisted = below(chance, 3) == 0;
    for (unsigned i = 0; i < p->places; i++) {
        const unsigned image = symmetry->of[i * p->twists] / p->twists;
        const unsigned piece = pattern == DISTINCT    ? i
                               : pattern == BY_CHANCE ? below(chance, 3) % p->places
                               : image < i            ? image
                                                      : i;
        send_place(&p->solved, p->twists, i, piece, twisted ? below(chance, p->twists) : 0, false);
    }
}

symmetric_puzzle symmetric_by_chance(chance *chance, unsigned places, unsigned twists) {
    for (;;) {
        symmetric_puzzle p = {places, twists, 1 + below(chance, 2),
                              .metric = (breadth_metric)(1 + below(chance, 3)),
                              .as_stickers = below(chance, 4) == 0};
        point_map symmetries[2];
        for (unsigned i = 0; i < 2; i++) {
            const unsigned length = 1 + below(chance, places),
                           turned = 1 + below(chance, places < 4 ? places : 4);
            symmetries[i] = rearrangement(chance, &p, length, places / length, below(chance, 2));
            p.moves[i] =
                rearrangement(chance, &p, turned, 1 + below(chance, places / turned), false);
        }
        if (!close_moves(&p, symmetries, 1 + below(chance, 2))) continue;
        choose_solved(chance, &p, symmetries);
        char *end = p.names;
        for (unsigned i = 0; i < p.move_count; i++)
            end += sprintf(end, "%sM%u", i ? " " : "", i + 1);
        return p;
    }
}

breadth_space *symmetric_space(const symmetric_puzzle *p) {
    const unsigned twists = p->as_stickers ? 1 : p->twists, places = p->places * p->twists / twists;
    uint32_t from[MOST_SYMMETRIC_MOVES][MOST_POINTS], turns[MOST_SYMMETRIC_MOVES][MOST_POINTS];
    uint32_t solved[MOST_POINTS], solved_twists[MOST_POINTS];
    breadth_move moves[MOST_SYMMETRIC_MOVES];
    for (size_t i = 0; i < places; i++) {
        solved[i] = p->solved.of[i * twists] / twists;
        solved_twists[i] = p->solved.of[i * twists] % twists;
        for (unsigned m = 0; m < p->move_count; m++) {
            from[m][i] = p->moves[m].of[i * twists] / twists;
            turns[m][from[m][i]] = p->moves[m].of[i * twists] % twists;
            moves[m] = (breadth_move){NULL, from[m], turns[m]};
        }
    }
    const breadth_puzzle puzzle = {.sets = &(breadth_piece_set){places, twists},
                                   .set_count = 1,
                                   .moves = moves,
                                   .move_count = p->move_count,
                                   .solved = solved,
                                   .solved_twists = solved_twists,
                                   .metric = p->metric};
    breadth_space *space;
    assert_int_equal(breadth_space_from_puzzle(&puzzle, NULL, &space, NULL), BREADTH_OK);
    return space;
}

/* ---- Brute force ---- */

enum { MOST_STATES = 2000, MOST_FOUND = 720 };

/* The rearrangement of this number, if it is a permutation. */
static bool unrank(const symmetric_puzzle *p, unsigned number, point_map *map) {
    const bool mirror = number % 2;
    unsigned used = 0;
    number /= 2;
    for (unsigned i = 0; i < p->places; i++) {
        const unsigned to = number % p->places, turn = number / p->places % p->twists;
        number = number / p->places / p->twists;
        used |= 1U << to;
        send_place(map, p->twists, i, to, turn, mirror);
    }
    return used + 1 == 1U << p->places;
}

/* Gives the image of each move. */
static bool is_symmetry(const symmetric_puzzle *p, const point_map *map, point_map *of_moves) {
    const unsigned points = p->places * p->twists;
    for (unsigned m = 0; m < p->move_count; m++) {
        const point_map image = conjugate(&p->moves[m], map, points);
        of_moves->of[m] = (uint8_t)find(p->moves, p->move_count, &image);
        if (of_moves->of[m] == p->move_count) return false;
    }
    const uint8_t *face = p->solved.of;
    for (unsigned a = 0; a < points; a++)
        for (unsigned b = 0; b < a; b++)
            if ((face[a] == face[b]) != (face[map->of[a]] == face[map->of[b]])) return false;
    return true;
}

static bool suits_brute_force(const symmetric_puzzle *p) {
    unsigned reached = 1;
    for (unsigned i = 0; i < p->places * p->places * p->move_count; i++)
        if (reached >> i % p->places & 1)
            reached |= 1U << p->moves[i / p->places % p->move_count].of[i % p->places * p->twists] /
                                 p->twists;
    return reached + 1 == 1U << p->places && p->metric == BREADTH_METRIC_GIVEN && !p->as_stickers &&
           (p->move_count < 2 || find(p->moves, 1, &p->moves[1]));
}

typedef struct listed_states {
    unsigned count;
    point_map faces[MOST_STATES];
    uint16_t next[MOST_STATES][MOST_SYMMETRIC_MOVES], parent[MOST_STATES], move[MOST_STATES],
        level[MOST_STATES];
} listed_states;

static void list_states(const symmetric_puzzle *p, listed_states *s) {
    s->faces[0] = p->solved;
    s->count = 1;
    for (unsigned at = 0; at < s->count; at++) {
        for (unsigned m = 0; m < p->move_count; m++) {
            const point_map next = after(&s->faces[at], &p->moves[m], p->places * p->twists);
            const unsigned index = s->next[at][m] = (uint16_t)find(s->faces, s->count, &next);
            if (index < s->count) continue;
            assert_true(++s->count <= MOST_STATES);
            s->faces[index] = next;
            s->parent[index] = (uint16_t)at;
            s->move[index] = (uint16_t)m;
            s->level[index] = s->level[at] + 1U;
        }
    }
}

bool count_by_brute_force(const symmetric_puzzle *p, brute_counts *counts) {
    static point_map found[MOST_FOUND + 1];
    static listed_states states;
    if (!suits_brute_force(p)) return false;
    unsigned numbers = 2, count = 0;
    for (unsigned i = 0; i < p->places; i++) numbers *= p->places * p->twists;
    for (unsigned number = 0; number < numbers; number++) {
        point_map map = {0}, of_moves = {0};
        if (unrank(p, number, &map) && is_symmetry(p, &map, &of_moves) &&
            find(found, count, &of_moves) == count)
            found[count++] = of_moves;
    }
    list_states(p, &states);
    /* A state's image is where the images of its moves lead. */
    bool has_earlier_image[MOST_STATES] = {0};
    for (unsigned i = 0; i < count; i++) {
        uint16_t image[MOST_STATES] = {0};
        for (unsigned at = 1; at < states.count; at++) {
            image[at] = states.next[image[states.parent[at]]][found[i].of[states.move[at]]];
            has_earlier_image[at] |= image[at] < at;
        }
    }
    *counts = (brute_counts){count, states.level[states.count - 1] + 1U, {0}};
    for (unsigned at = 0; at < states.count; at++)
        counts->classes[states.level[at]] += !has_earlier_image[at];
    return true;
}
