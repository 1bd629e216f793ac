#include "baselines/textbook_costs.h"

#include <math.h>
#include <stdlib.h>

typedef struct step {
    ptrdiff_t offset, beside[6]; /* those must be open too */
    unsigned beside_count;
    double length;
} step;

typedef struct entry {
    double sum;
    ptrdiff_t cell;
} entry;

typedef struct search {
    const cost_problem *problem;
    ptrdiff_t down, back;
    float *costs;
    double *sums;
    step steps[26];
    unsigned step_count;
    entry *heap;
    size_t count, capacity;
} search;

uint64_t digest_of_sums(const double *sums, size_t count, uint64_t digest) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &sums[i], sizeof bits);
        digest = digest_with(digest, bits ^ bits >> 32);
    }
    return digest;
}

static ptrdiff_t row_start(const search *search, uint64_t row) {
    const breadth_shape shape = search->problem->shape;
    return (ptrdiff_t)(row / shape.rows + (shape.axes == 3)) * search->back +
           (ptrdiff_t)(row % shape.rows + 1) * search->down + 1;
}

static void list_steps(search *search) {
    const cost_problem *problem = search->problem;
    for (int i = 0; i < 27; i++) {
        const ptrdiff_t by[] = {(i / 9 - 1) * search->back, (i / 3 % 3 - 1) * search->down,
                                i % 3 - 1};
        const int moved = (by[0] != 0) | (by[1] != 0) << 1 | (by[2] != 0) << 2;
        const int axes = __builtin_popcount((unsigned)moved);
        if (!axes || (by[0] && problem->shape.axes == 2) ||
            (axes > 1 && problem->moves == BREADTH_MOVES_STRAIGHT))
            continue;
        step *made = &search->steps[search->step_count++];
        *made = (step){by[0] + by[1] + by[2], .length = sqrt(axes)};
        for (int part = 1; problem->moves == BREADTH_MOVES_DIAGONAL && part < moved; part++)
            if (!(part & ~moved))
                made->beside[made->beside_count++] =
                    (part & 1) * by[0] + (part >> 1 & 1) * by[1] + (part >> 2) * by[2];
    }
}

static void push(search *search, entry added) {
    if (search->count == search->capacity)
        search->heap = checked(
            realloc(search->heap, (search->capacity = 2 * search->capacity + 64) * sizeof added));
    size_t at = search->count++;
    for (; at > 0 && search->heap[(at - 1) / 2].sum > added.sum; at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = added;
    search->sums[added.cell] = added.sum;
}

static entry pop(search *search) {
    entry *heap = search->heap;
    const entry least = heap[0], last = heap[--search->count];
    size_t at = 0;
    for (size_t child = 1; child < search->count; at = child, child = 2 * at + 1) {
        if (child + 1 < search->count && heap[child + 1].sum < heap[child].sum) child++;
        if (last.sum <= heap[child].sum) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return least;
}

static void expand(search *search, entry from) {
    const float *costs = search->costs + from.cell;
    for (const step *step = search->steps; step < search->steps + search->step_count; step++) {
        const double entered = costs[step->offset];
        if (entered == INFINITY) continue;
        const double charge =
            search->problem->charge == BREADTH_CHARGE_MEAN ? (*costs + entered) / 2 : entered;
        const entry to = {from.sum + step->length * charge, from.cell + step->offset};
        bool improves = to.sum < search->sums[to.cell];
        for (unsigned i = 0; improves && i < step->beside_count; i++)
            improves = costs[step->beside[i]] < INFINITY;
        if (improves) push(search, to);
    }
}

trial textbook_dijkstra(const cost_problem *problem) {
    const breadth_shape shape = problem->shape;
    const uint64_t rows = shape.layers * shape.rows;
    search search = {problem, (ptrdiff_t)shape.cols + 2,
                     .back = (ptrdiff_t)((shape.cols + 2) * (shape.rows + 2))};
    const size_t size = (size_t)search.back * (shape.axes == 3 ? shape.layers + 2 : 1);
    search.costs = checked(calloc(size, sizeof(float)));
    for (size_t i = 0; i < size; i++) search.costs[i] = INFINITY;
    for (uint64_t row = 0; row < rows; row++)
        memcpy(search.costs + row_start(&search, row), problem->costs + row * shape.cols,
               shape.cols * sizeof(float));
    list_steps(&search);

    trial tried = {.seconds = -now()};
    const ptrdiff_t last = row_start(&search, rows - 1) + (ptrdiff_t)shape.cols - 1;
    search.sums = checked(calloc(size, sizeof(double)));
    for (size_t i = 0; i < size; i++) search.sums[i] = INFINITY;
    for (push(&search, (entry){0, row_start(&search, 0)}); search.count;) {
        const entry nearest = pop(&search);
        if (problem->pair && nearest.cell == last) break;
        if (nearest.sum == search.sums[nearest.cell]) expand(&search, nearest);
    }
    tried.seconds += now();
    tried.peak_memory = size * (sizeof(float) + sizeof(double)) + search.capacity * sizeof(entry);
    uint64_t *digest = &tried.answer.distances_digest;
    if (problem->pair) *digest = digest_of_sums(&search.sums[last], 1, 0);
    for (uint64_t row = 0; !problem->pair && row < rows; row++)
        *digest = digest_of_sums(search.sums + row_start(&search, row), shape.cols, *digest);
    free(search.costs);
    free(search.sums);
    free(search.heap);
    return tried;
}
