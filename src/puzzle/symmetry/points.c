#include "puzzle/symmetry/points.h"

size_t points_width(const orbits *orbits) {
    size_t width = orbits->puzzle->step_count;
    for (unsigned i = 0; i < orbits->count; i++)
        width += (size_t)orbits->list[i].size * orbits->list[i].twists;
    return width;
}

bool points_make(run *run, points *points, const orbits *orbits, const placement *centre) {
    const unsigned places = orbits->puzzle->places, width = (unsigned)points_width(orbits);
    *points = (struct points){orbits, orbits->puzzle->step_count, width,
                              .centre = memory_alloc(run, places, sizeof *centre),
                              .first = memory_zeroed(run, 2 * places + width, sizeof(uint16_t))};
    if (!points->centre || !points->first) return false;
    points->home = points->first + places;
    points->place_of = points->home + places;
    for (unsigned place = 0, point = points->steps; place < places; place++) {
        points->centre[place] = centre[place];
        points->first[place] = (uint16_t)point;
        points->home[centre[place].piece] = (uint16_t)place;
        for (unsigned twist = 0; twist < twists_at(points, place); twist++)
            points->place_of[point++] = (uint16_t)place;
    }
    return true;
}

void points_free(run *run, points *points) {
    memory_free(run, points->centre);
    memory_free(run, points->first);
}

/* Of a sum below twice the twists. */
static unsigned wrap(unsigned sum, unsigned twists) { return sum < twists ? sum : sum - twists; }

static unsigned twist_of(const points *points, unsigned point) {
    return point - points->first[points->place_of[point]];
}

unsigned points_step(const points *points, unsigned step, unsigned point) {
    const puzzle *puzzle = points->orbits->puzzle;
    const unsigned place = points->place_of[point];
    if (is_sliding(puzzle)) {
        const unsigned to = puzzle->neighbours[place][step];
        return to == NOWHERE ? NOWHERE : points->first[to];
    }
    const placement from = puzzle_step(puzzle, FORWARD, step)[place];
    return points->first[from.piece] +
           wrap(twist_of(points, point) + from.twist, twists_at(points, place));
}

/* The face that the fact shows at its place's first point lies at some point in the centre. The
 * face at the image of that point is its new name. */
fact points_map_fact(const points *points, const uint16_t *symmetry, fact fact) {
    const unsigned twists = twists_at(points, fact.place), home = points->home[fact.held.piece];
    const unsigned in_centre =
        points->first[home] + wrap(fact.held.twist + twists - points->centre[home].twist, twists);
    const unsigned named = symmetry[in_centre], at = symmetry[points->first[fact.place]];
    const placement name = points->centre[points->place_of[named]];
    const unsigned face = wrap(name.twist + twist_of(points, named), twists);
    return (struct fact){
        points->place_of[at],
        {name.piece, (uint16_t)wrap(face + twists - twist_of(points, at), twists)}};
}

void points_map_state(const points *points, const uint16_t *symmetry, const placement *state,
                      placement *restrict image) {
    for (unsigned place = 0; place < points->orbits->puzzle->places; place++) {
        const fact mapped = points_map_fact(points, symmetry, (fact){place, state[place]});
        image[mapped.place] = mapped.held;
    }
}

/* Whether the place's points go to those of one other, in their order or in its reverse. */
static bool keeps_place(const points *points, const uint16_t *symmetry, unsigned place) {
    const uint16_t *images = symmetry + points->first[place];
    const unsigned to = points->place_of[*images], twists = twists_at(points, place);
    const unsigned first = twist_of(points, *images);
    bool onwards = twists_at(points, to) == twists, back = onwards;
    for (unsigned twist = 0; twist < twists; twist++) {
        onwards &= images[twist] == points->first[to] + wrap(first + twist, twists);
        back &= images[twist] == points->first[to] + wrap(first + twists - twist, twists);
    }
    return onwards || back;
}

static bool keeps_step(const points *points, const uint16_t *symmetry, unsigned step) {
    for (unsigned point = points->steps; point < points->width; point++) {
        const unsigned from = points_step(points, step, point);
        if (points_step(points, symmetry[step], symmetry[point]) !=
            (from == NOWHERE ? NOWHERE : symmetry[from]))
            return false;
    }
    return true;
}

static bool is_symmetry(const points *points, const uint16_t *symmetry) {
    const puzzle *puzzle = points->orbits->puzzle;
    for (unsigned place = 0; place < puzzle->places; place++)
        if (!keeps_place(points, symmetry, place)) return false;
    for (unsigned step = 0; step < points->steps; step++)
        if (!keeps_step(points, symmetry, step)) return false;
    const unsigned blank = points->first[points->home[0]];
    placement image[MOST_PLACES];
    points_map_state(points, symmetry, points->centre, image);
    return same_placements(puzzle, image, points->centre) &&
           (!is_sliding(puzzle) || symmetry[blank] == blank);
}

bool points_check_symmetry(run *run, const points *points, const uint16_t *symmetry) {
    return is_symmetry(points, symmetry) ||
           run_fail(run, BREADTH_WRONG_ANSWER,
                    "nauty gave a symmetry that the moves lack (see {ignore_symmetry})");
}
