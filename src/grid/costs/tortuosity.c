#include "grid/costs/tortuosity.h"

enum { CELLS_A_POLL = 1 << 20 };

static uint64_t count_open(const breadth_grid *grid) {
    const uint64_t *words = grid->line ? grid->line : grid->open.words;
    const uint64_t count = grid->line ? words_for(point_count(grid->size))
                                      : point_count(grid->blocks) * block_words(grid->axes);
    uint64_t open = 0;
    for (uint64_t i = 0; i < count; i++) open += (uint64_t)__builtin_popcountll(words[i]);
    return open;
}

/* A step at a time, so that a straight channel gives exactly 1. */
static double straight_distance(const grid_search *search) {
    const breadth_grid_query *query = &search->query;
    const double side = query->spacing[0] != 0 ? query->spacing[query->axis] : 1;
    double distance = 0;
    for (uint64_t i = 1; i < shape_side(search->grid->shape, query->axis); i++) distance += side;
    return distance;
}

void tortuosity_measure(grid_search *search, sum_reader *read, const void *context) {
    const breadth_grid *grid = search->grid;
    const box face = grid_box(grid, shape_face(grid->shape, search->query.axis, true));
    const double straight = straight_distance(search);
    double total = 0, least = INFINITY;
    uint64_t reached = 0, looked = 0;
    point at = face.first;
    do {
        const double ratio = read(context, at) / straight;
        if (!(ratio < INFINITY)) continue;
        total += ratio;
        least = lower_of(ratio, least);
        reached++;
    } while (box_next(face, &at) && run_poll_every(search->run, looked++, CELLS_A_POLL));
    search->answer->has_tortuosity = true;
    search->answer->tortuosity =
        (breadth_tortuosity){(double)count_open(grid) / (double)point_count(grid->size), 0,
                             reached ? total / (double)reached : NAN, reached ? least : NAN};
}

static uint64_t count_reached(const grid_search *outer, const breadth_rectangle *faces,
                              size_t count) {
    run *run = outer->run;
    grid_answer answer = {.shape = outer->grid->shape};
    breadth_result result = {0};
    grid_search search = *outer;
    search.query = breadth_grid_query_defaults();
    search.query.start_region = (breadth_region){faces, count, NULL};
    /* A move that cuts no corner joins nothing that straight ones do not. */
    if (outer->query.moves != BREADTH_MOVES_DIAGONAL) search.query.moves = outer->query.moves;
    search.loop = (level_loop){run, &result, .max_steps = BREADTH_NO_LIMIT, .exploring = true};
    search.answer = &answer;
    if (ends_survey(run, search.grid, query_starts(&search.query), &search.starts))
        search_by_steps(&search);
    return result.states;
}

/* The cells joined to both faces are those joined to each, less those joined to either. */
void tortuosity_count_spanning(grid_search *search) {
    const breadth_shape shape = search->grid->shape;
    const breadth_rectangle faces[] = {shape_face(shape, search->query.axis, true),
                                       shape_face(shape, search->query.axis, false)};
    if (isnan(search->answer->tortuosity.tortuosity)) return;
    const uint64_t each = search->loop.result->states + count_reached(search, faces, 1);
    const uint64_t either = run_ok(search->run) ? count_reached(search, faces, 2) : 0;
    search->answer->tortuosity.spanning_porosity =
        (double)(each - either) / (double)point_count(search->grid->size);
}
