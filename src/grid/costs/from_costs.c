/* Grids with costs, from arrays of numbers of any type and layout. */
#include "core/memory.h"
#include "core/team.h"
#include "grid/storage/grid.h"

enum { CELLS_A_THREAD = 1 << 18, WORDS_A_POLL = 1 << 12 };

typedef struct share_found {
    cost_range range;
    uint64_t first_zero; /* in reading order, or UINT64_MAX */
} share_found;

typedef struct conversion {
    run *run;
    breadth_grid *grid;
    breadth_array array; /* with the strides of the stored axes */
    ptrdiff_t layer_stride;
    breadth_number_kind kind;
    breadth_zero zero;
    share_found *found; /* by each member */
} conversion;

static double from_half(uint16_t bits) {
    const unsigned exponent = bits >> 10 & 31, fraction = bits & 1023;
    const double size = exponent == 31 ? INFINITY
                        : exponent     ? (fraction + 1024) * 0x1p-25 * (1U << exponent)
                                       : fraction * 0x1p-24;
    return bits >> 15 ? -size : size;
}

#define READ_EACH(type, convert)                                                                   \
    for (ptrdiff_t i = 0; i < count; i++) {                                                        \
        type item;                                                                                 \
        memcpy(&item, items + i * stride, sizeof item);                                            \
        values[i] = convert(item);                                                                 \
    }                                                                                              \
    break

static void read_values(const conversion *job, const char *items, ptrdiff_t count, double *values) {
    enum { WHOLE = 16 * BREADTH_UNSIGNED, SIGNED = 16 * BREADTH_SIGNED, REAL = 16 * BREADTH_FLOAT };
    const ptrdiff_t stride = job->array.col_stride;
    switch (16 * (size_t)job->kind + job->array.item_bytes) {
    case WHOLE + 1: READ_EACH(uint8_t, (double));
    case WHOLE + 2: READ_EACH(uint16_t, (double));
    case WHOLE + 4: READ_EACH(uint32_t, (double));
    case WHOLE + 8: READ_EACH(uint64_t, (double));
    case SIGNED + 1: READ_EACH(int8_t, (double));
    case SIGNED + 2: READ_EACH(int16_t, (double));
    case SIGNED + 4: READ_EACH(int32_t, (double));
    case SIGNED + 8: READ_EACH(int64_t, (double));
    case REAL + 2: READ_EACH(uint16_t, from_half);
    case REAL + 4: READ_EACH(float, (double));
    default: READ_EACH(double, (double));
    }
}

/* Up to 64 cells of a row. Gives a bit for each that is open. */
static uint64_t convert_word(const conversion *job, point first, share_found *found) {
    breadth_grid *grid = job->grid;
    const size_t count = least_of(64, grid->size.col - first.col),
                 index = point_index(first, grid->size);
    double values[64];
    read_values(job,
                (const char *)job->array.items + (ptrdiff_t)first.layer * job->layer_stride +
                    (ptrdiff_t)first.row * job->array.row_stride +
                    (ptrdiff_t)first.col * job->array.col_stride,
                (ptrdiff_t)count, values);
    const uint64_t open = costs_from_values(job->zero, values, count, &found->range);
    costs_store(&grid->costs, index, values, count);
    for (size_t i = 0; found->range.least == 0 && found->first_zero == UINT64_MAX && i < count; i++)
        if (values[i] == 0) found->first_zero = index + i;
    return open;
}

static void convert_share(void *context, unsigned member, unsigned members) {
    const conversion *job = context;
    breadth_grid *grid = job->grid;
    const uint64_t end = grid_first_row_of_share(grid, member + 1, members);
    uint64_t *bits = memory_alloc(job->run, words_for(grid->size.col), sizeof *bits), done = 0;
    share_found found = {EMPTY_COST_RANGE, UINT64_MAX};
    for (uint64_t row = grid_first_row_of_share(grid, member, members);
         row < end && run_ok(job->run); row++) {
        for (point at = grid_row_start(grid, row); at.col < grid->size.col; at.col += 64) {
            bits[at.col / 64] = convert_word(job, at, &found);
            if (++done % WORDS_A_POLL == 0 && !team_poll(job->run, member)) break;
        }
        grid_set_row(grid, grid_row_start(grid, row), bits);
        if (found.range.needs_doubles && grid->costs.bytes_each == sizeof(float)) break;
    }
    job->found[member] = found;
    memory_free(job->run, bits);
}

/* Gives up early if the costs do not fit. */
static share_found convert_as(conversion *job, size_t bytes_each) {
    run *run = job->run;
    cost_values *costs = &job->grid->costs;
    const uint64_t cells = point_count(job->grid->size);
    const unsigned width = team_width(run, cells, CELLS_A_THREAD);
    share_found all = {EMPTY_COST_RANGE, UINT64_MAX};
    memory_free(run, costs->items);
    costs->items = memory_alloc(run, cells, costs->bytes_each = bytes_each);
    job->found = memory_alloc(run, width, sizeof *job->found);
    if (costs->items && job->found) {
        for (unsigned i = 0; i < width; i++) job->found[i] = all;
        team_run(run, width, convert_share, job);
        for (unsigned i = 0; i < width; i++)
            all = (share_found){cost_range_around(all.range, job->found[i].range),
                                least_of(all.first_zero, job->found[i].first_zero)};
    }
    memory_free(run, job->found);
    return all;
}

static bool convert(conversion *job, breadth_charge charge) {
    breadth_grid *grid = job->grid;
    const ptrdiff_t strides[] = {job->layer_stride, job->array.row_stride, job->array.col_stride};
    const point given = grid_axes_given(grid->shape);
    job->layer_stride = strides[given.layer];
    job->array.row_stride = strides[given.row];
    job->array.col_stride = strides[given.col];
    share_found found = convert_as(job, sizeof(float));
    if (found.range.needs_doubles && run_ok(job->run)) found = convert_as(job, sizeof(double));
    grid->costs.charge = charge;
    grid->costs.range = found.range;
    if (found.range.least > 0 || job->zero != BREADTH_ZERO_REFUSED) return run_ok(job->run);
    const uint64_t cols = grid->shape.cols;
    return costs_refuse_zero(job->run, grid->shape,
                             (breadth_cell){found.first_zero / cols, found.first_zero % cols});
}

static bool check_items(run *run, size_t bytes, breadth_number_kind kind) {
    if ((unsigned)kind > BREADTH_FLOAT)
        return run_fail(run, BREADTH_INVALID, "unknown kind of number");
    return bytes == 2 || bytes == 4 || bytes == 8 || (bytes == 1 && kind != BREADTH_FLOAT) ||
           run_fail(run, BREADTH_INVALID, "item_bytes must be 2, 4 or 8, or 1 for an integer");
}

breadth_status breadth_grid_from_costs(const breadth_array *array, uint64_t layers,
                                       ptrdiff_t layer_stride, breadth_number_kind kind,
                                       breadth_cost_rule rule, const breadth_options *options,
                                       breadth_grid **grid, breadth_error *error) {
    run run;
    *grid = NULL;
    if (!run_begin(&run, options, error) || !run_require(&run, array)) return run_status(&run);
    const breadth_shape shape = {layers ? 3 : 2, most_of(layers, 1), array->rows, array->cols};
    if (!grid_check_shape(&run, shape) || !run_require(&run, array->items) ||
        !check_items(&run, array->item_bytes, kind) || !costs_check_rule(&run, rule))
        return run_status(&run);
    conversion job = {&run, grid_new(&run, shape), *array, layer_stride, kind, rule.zero, NULL};
    if (job.grid && convert(&job, rule.charge))
        *grid = job.grid;
    else
        breadth_grid_free(job.grid);
    return run_status(&run);
}
