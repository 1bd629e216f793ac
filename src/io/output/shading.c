#include "io/output/shading.h"

#include "io/bits.h"

#include <float.h>

enum { CELLS_BETWEEN_POLLS = 1 << 20 };

/* The cells behind one pixel, or one cell behind many. */
typedef struct patch {
    uint64_t cells, open, valued; /* the last have a cost, or were reached */
    double total;
} patch;

/* The values that get the first and the last ink. */
typedef struct range {
    double least, most;
} range;

typedef struct shader {
    run *run;
    canvas *canvas;
    const shading *shading;
    uint64_t *bits;           /* of one row of cells */
    double *costs;            /* likewise, for terrain */
    patch *row;               /* its patches */
    patch *views[MOST_VIEWS]; /* all of a volume's; of a flat grid's, one row */
    uint8_t *inks;
    range values, openness;
} shader;

static void add_patch(patch *to, patch more) {
    *to = (patch){to->cells + more.cells, to->open + more.open, to->valued + more.valued,
                  to->total + more.total};
}

static void add_value(patch *patch, double value) {
    patch->valued += value < INFINITY;
    patch->total += value < INFINITY ? value : 0;
}

static bool tally_row(const shader *s, uint64_t row) {
    const breadth_grid *grid = s->shading->grid;
    const field field = s->shading->field;
    const uint64_t cols = breadth_grid_cols(grid), step = s->canvas->views[FROM_FRONT].across.cells;
    breadth_grid_get_row(grid, row, s->bits);
    if (s->costs) breadth_grid_get_costs(grid, row, s->costs);
    patch *next = s->row;
    for (uint64_t first = 0; first < cols; first += step) {
        const uint64_t end = least_of(first + step, cols);
        patch sum = {.cells = end - first};
        for (uint64_t col = first; col < end; col += 64)
            sum.open +=
                (unsigned)__builtin_popcountll(bits_from(s->bits, col, least_of(end - col, 64)));
        for (uint64_t col = first; field.items && col < end; col++)
            add_value(&sum, field_cost(field, row * cols + col));
        for (uint64_t col = first; s->costs && col < end; col++) add_value(&sum, s->costs[col]);
        *next++ = sum;
    }
    s->run->progress.share_done = (double)row / (double)breadth_grid_rows(grid);
    return row * (cols + 64) % CELLS_BETWEEN_POLLS >= cols + 64 || run_poll(s->run);
}

static double share_of(double value, range range) {
    const double share = (value - range.least) / (range.most - range.least);
    return share > 0 ? fmin(share, 1) : 0;
}

/* Costs may span many powers of ten, so they go by their logarithms. */
static uint8_t ink_of(const shader *s, patch patch) {
    const uint8_t wall = s->shading->wall_ink;
    if (!patch.valued)
        return (uint8_t)(wall + share_of((double)patch.open / (double)patch.cells, s->openness) *
                                    (INK_FLOOR - wall));
    const double mean = patch.total / (double)patch.valued;
    const double share =
        s->costs ? share_of(log(mean), (range){log(s->values.least), log(s->values.most)})
                 : share_of(mean, s->values);
    return (uint8_t)(INK_NEAR + share * (INK_FAR - INK_NEAR));
}

static void fill_row(const shader *s, view_name name, uint64_t patch_row, const patch *patches) {
    for (uint64_t i = 0; i < s->canvas->views[name].across.patches; i++)
        s->inks[i] = ink_of(s, patches[i]);
    canvas_fill_patches(s->canvas, name, patch_row, s->inks);
}

static void widen(range *range, double value) {
    *range = (struct range){fmin(range->least, value), fmax(range->most, value)};
}

static void widen_by_costs(range *costs, const patch *patches, size_t count) {
    for (const patch *patch = patches; patch < patches + count; patch++)
        if (patch->total > 0) widen(costs, fmin(patch->total / (double)patch->valued, DBL_MAX));
}

static bool shade_flat(shader *s) {
    const uint64_t rows = s->canvas->shape.rows;
    const view *view = &s->canvas->views[FROM_FRONT];
    patch *patches = s->views[FROM_FRONT];
    for (uint64_t row = 0; s->costs && row < rows; row++) {
        if (!tally_row(s, row)) return false;
        widen_by_costs(&s->values, s->row, view->across.patches);
    }
    for (uint64_t row = 0; row < rows; row++) {
        if (!tally_row(s, row)) return false;
        for (uint64_t i = 0; i < view->across.patches; i++) add_patch(&patches[i], s->row[i]);
        if ((row + 1) % view->down.cells != 0 && row + 1 < rows) continue;
        fill_row(s, FROM_FRONT, row / view->down.cells, patches);
        memset(patches, 0, view->across.patches * sizeof *patches);
    }
    return true;
}

static patch *patch_row(const shader *s, view_name name, uint64_t cell) {
    const view *view = &s->canvas->views[name];
    return s->views[name] + cell / view->down.cells * view->across.patches;
}

/* A pixel shows the mean of a whole line of cells. Such means lie close together, so the greys are
 * stretched over those that there are. */
static bool shade_volume(shader *s) {
    const canvas *canvas = s->canvas;
    for (uint64_t row = 0; row < breadth_grid_rows(s->shading->grid); row++) {
        if (!tally_row(s, row)) return false;
        const breadth_voxel at = breadth_voxel_of(canvas->shape, (breadth_cell){row, 0});
        patch *front = patch_row(s, FROM_FRONT, at.row), *top = patch_row(s, FROM_TOP, at.layer),
              line = {0};
        for (uint64_t i = 0; i < canvas->views[FROM_FRONT].across.patches; i++) {
            add_patch(&front[i], s->row[i]);
            add_patch(&top[i], s->row[i]);
            add_patch(&line, s->row[i]);
        }
        add_patch(
            &patch_row(s, FROM_SIDE, at.row)[at.layer / canvas->views[FROM_SIDE].across.cells],
            line);
    }
    range open = {1, 0};
    for (view_name name = FROM_FRONT; name < MOST_VIEWS; name++) {
        const size_t count = canvas->views[name].across.patches * canvas->views[name].down.patches;
        if (s->costs) widen_by_costs(&s->values, s->views[name], count);
        for (const patch *patch = s->views[name]; patch < s->views[name] + count; patch++)
            widen(&open, (double)patch->open / (double)patch->cells);
    }
    if (open.least < open.most) s->openness = open;
    for (view_name name = FROM_FRONT; name < MOST_VIEWS; name++)
        for (uint64_t row = 0; row < canvas->views[name].down.patches; row++)
            fill_row(s, name, row, s->views[name] + row * canvas->views[name].across.patches);
    return true;
}

bool shade_canvas(run *run, canvas *canvas, const shading *shading) {
    const bool is_volume = canvas->view_count > 1, has_terrain = shows_terrain(shading);
    const uint64_t cols = canvas->shape.cols, across = canvas->views[FROM_FRONT].across.patches;
    shader s = {run,
                canvas,
                shading,
                .bits = memory_alloc(run, words_for(cols), sizeof *s.bits),
                .costs = has_terrain ? memory_alloc(run, cols, sizeof *s.costs) : NULL,
                .row = memory_alloc(run, across, sizeof *s.row),
                .inks =
                    memory_alloc(run, most_of(across, canvas->views[FROM_SIDE].across.patches), 1),
                .values = has_terrain ? (range){DBL_MAX, DBL_MIN} : (range){0, shading->farthest},
                .openness = {0, 1}};
    for (view_name name = FROM_FRONT; name < MOST_VIEWS; name++) {
        const view *view = &canvas->views[name];
        s.views[name] = memory_zeroed(
            run, view->across.patches * (is_volume ? view->down.patches : 1), sizeof(patch));
    }
    const bool shaded = run_ok(run) && (is_volume ? shade_volume(&s) : shade_flat(&s));
    void *blocks[] = {
        s.bits, s.costs, s.row, s.inks, s.views[FROM_FRONT], s.views[FROM_SIDE], s.views[FROM_TOP]};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(run, blocks[i]);
    return shaded;
}
