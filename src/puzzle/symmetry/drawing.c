#include "puzzle/symmetry/drawing.h"

/* A point's colour adds its twists, and a pinned vertex's its number. */
enum {
    STEP,
    TWIN,
    ARROW,
    FACE,
    POINT,
    PINNED = POINT + BREADTH_PUZZLE_MAX_TWISTS + 1,
    SHOWN = PINNED + NOWHERE
};

/* NOWHERE if the step leaves the point alone. */
static unsigned arrow_from(const points *points, unsigned step, unsigned point) {
    const unsigned from = points_step(points, step, point);
    return from == point ? NOWHERE : from;
}

drawing_size drawing_measure(const points *points, size_t most_arrows) {
    drawing_size size = {0};
    for (unsigned point = points->steps; point < points->width && size.arrows <= most_arrows;
         point++) {
        const size_t before = size.arrows;
        for (unsigned step = 0; step < points->steps; step++)
            size.arrows += arrow_from(points, step, point) != NOWHERE;
        size.moved_points += size.arrows > before;
    }
    return size;
}

void drawing_pin(coloured_graph *drawing, size_t vertex) {
    drawing->colours.items[vertex] = PINNED + vertex;
}

static bool join(run *run, coloured_graph *drawing, size_t a, size_t b) {
    return list_append(run, &drawing->edges, (const uint64_t[]){a, b}, 2);
}

static bool draw_places(run *run, const points *points, coloured_graph *drawing) {
    for (unsigned place = 0; place < points->orbits->puzzle->places; place++) {
        const unsigned first = points->first[place], twists = twists_at(points, place);
        for (unsigned twist = 0; twist < twists; twist++)
            if (!list_push(run, &drawing->colours, POINT + twists) ||
                (twist > 0 && !join(run, drawing, first + twist - 1, first + twist)))
                return false;
        if (twists > 2 && !join(run, drawing, first, first + twists - 1)) return false;
    }
    return true;
}

static size_t twin_of(const points *points, unsigned point) {
    return point - points->steps + points->width;
}

/* Points that never move, and steps that move nothing, would only add automorphisms that change no
 * state. So each is pinned until it gets an arrow. */
static bool draw_arrows(run *run, const points *points, coloured_graph *drawing) {
    for (unsigned point = points->steps; point < points->width; point++)
        if (!list_push(run, &drawing->colours, TWIN) ||
            !join(run, drawing, point, twin_of(points, point)))
            return false;
    for (unsigned point = points->steps; point < points->width; point++) {
        const size_t first_arrow = drawing->colours.count;
        for (unsigned step = 0; step < points->steps; step++) {
            const size_t from = arrow_from(points, step, point), arrow = drawing->colours.count;
            if (from == NOWHERE) continue;
            drawing->colours.items[step] = STEP;
            if (!list_push(run, &drawing->colours, ARROW) || !join(run, drawing, arrow, step) ||
                !join(run, drawing, arrow, from) ||
                !join(run, drawing, arrow, twin_of(points, point)))
                return false;
        }
        if (drawing->colours.count == first_arrow) drawing_pin(drawing, point);
    }
    return true;
}

static bool draw_faces(run *run, const points *points, unsigned piece, coloured_graph *drawing) {
    const orbit *orbit = orbit_at(points->orbits, points->home[piece]);
    for (unsigned face = 0; face < orbit->twists; face++) {
        if (!list_push(run, &drawing->colours, FACE)) return false;
        for (unsigned rank = orbit->first; rank < orbit->first + orbit->size; rank++) {
            const unsigned place = points->orbits->places[rank];
            const placement held = points->centre[place];
            const unsigned twist = (face + orbit->twists - held.twist) % orbit->twists;
            if (held.piece == piece &&
                !join(run, drawing, drawing->colours.count - 1, points->first[place] + twist))
                return false;
        }
    }
    return true;
}

bool drawing_make(run *run, const points *points, coloured_graph *drawing) {
    const orbits *orbits = points->orbits;
    for (unsigned step = 0; step < points->steps; step++)
        if (!list_push(run, &drawing->colours, PINNED + step)) return false;
    if (!draw_places(run, points, drawing) || !draw_arrows(run, points, drawing)) return false;
    for (unsigned piece = 0; piece < orbits->puzzle->places; piece++)
        if (orbits->copies[piece] > 1 && !draw_faces(run, points, piece, drawing)) return false;
    /* The blank cannot be renamed. */
    if (is_sliding(orbits->puzzle)) drawing_pin(drawing, points->first[points->home[0]]);
    return true;
}

bool drawing_add_state(run *run, const points *points, const placement *state,
                       coloured_graph *drawing) {
    const orbits *orbits = points->orbits;
    uint32_t first_face[MOST_PLACES], end = (uint32_t)drawing->colours.count;
    for (unsigned piece = orbits->puzzle->places; piece-- > 0;)
        first_face[piece] = end -=
            orbits->copies[piece] > 1 ? twists_at(points, points->home[piece]) : 0;
    for (unsigned point = points->steps; point < points->width; point++) {
        const unsigned place = points->place_of[point], twists = twists_at(points, place);
        const unsigned piece = state[place].piece, home = points->home[piece];
        const unsigned face = state[place].twist + point - points->first[place];
        /* A piece with no copies is known by its place in the centre. */
        const size_t shown =
            orbits->copies[piece] > 1
                ? first_face[piece] + face % twists
                : points->first[home] + (face + twists - points->centre[home].twist) % twists;
        const size_t vertex = drawing->colours.count;
        if (!list_push(run, &drawing->colours, SHOWN) || !join(run, drawing, vertex, shown) ||
            !join(run, drawing, vertex, twin_of(points, point)))
            return false;
    }
    return true;
}

void drawing_free(run *run, coloured_graph *drawing) {
    memory_free(run, drawing->colours.items);
    memory_free(run, drawing->edges.items);
}
