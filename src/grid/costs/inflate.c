/* Closes the cells within a radius of a wall, in a time that does not depend on the radius.
 *
 * The squared distance is a sum over the axes, so it is found one axis at a time (Felzenszwalb and
 * Huttenlocher, 2012): along a row from the bits, and in a volume then down the layer, as the lower
 * envelope of parabolas. That tells how many slices (layers, or the rows of a flat grid) each cell
 * closes either way, which one pass forwards and one backwards apply. Threads take strips of 64
 * columns. Lengths are in radii. */
#include "core/memory.h"
#include "core/team.h"
#include "grid/query.h"

enum { STRIP = 64, CELLS_A_THREAD = 1 << 17, ROWS_A_POLL = 1 << 12 };

/* So that a wall at 3 x 0.1 is within 0.3. */
static const double INCLUSIVE = 1 + 0x1p-44;

/* A word of a row, and the columns from it to the nearest wall either side, or 0 for none. */
typedef struct row_word {
    uint64_t walls;
    uint32_t before, after;
} row_word;

typedef struct inflation {
    run *run;
    const breadth_grid *grid;
    breadth_grid *inflated;
    uint64_t slices, rows, strips; /* the rows of one slice */
    double slice_side, row_side, col_side;
    row_word *words; /* in reading order */
    uint64_t *open;  /* likewise */
} inflation;

typedef struct parabola {
    double row, height, from; /* it is the lowest from that row on */
} parabola;

/* One member's, for a strip of one slice. */
typedef struct scratch {
    double (*squares)[STRIP];
    double (*reach)[STRIP]; /* the slices still to close, from this one on; below 0 for none */
    parabola *envelope;
} scratch;

static void survey_row(const inflation *job, uint64_t row) {
    const breadth_grid *grid = job->grid;
    row_word *words = job->words + row * job->strips;
    uint64_t *open = job->open + row * job->strips;
    grid_get_row(grid, grid_row_start(grid, row), open);
    for (uint64_t i = 0; i < job->strips; i++) words[i].walls = ~open[i];
    words[job->strips - 1].walls &= UINT64_MAX >> -grid->size.col % 64;
    for (uint32_t i = 0, gap = 0; i < job->strips; i++) {
        words[i].before = gap;
        gap = words[i].walls ? (uint32_t)__builtin_clzll(words[i].walls) + 1
              : gap          ? gap + STRIP
                             : 0;
    }
    for (uint32_t i = (uint32_t)job->strips, gap = 0; i--;) {
        words[i].after = gap;
        gap = words[i].walls ? (uint32_t)__builtin_ctzll(words[i].walls) + 1
              : gap          ? gap + STRIP
                             : 0;
    }
}

static void square_along_row(const inflation *job, row_word word, double squares[STRIP]) {
    const double before = word.before ? (double)word.before : INFINITY,
                 after = word.after ? (double)word.after : INFINITY;
    for (int col = 0; col < STRIP; col++) {
        const uint64_t left = word.walls << (STRIP - 1 - col), right = word.walls >> col;
        const double gap =
            job->col_side * lower_of(left ? __builtin_clzll(left) : before + col,
                                     right ? __builtin_ctzll(right) : after + (STRIP - 1 - col));
        squares[col] = gap * gap;
    }
}

static void square_down_column(const inflation *job, const scratch *own, unsigned col) {
    const double weight = job->row_side * job->row_side;
    parabola *envelope = own->envelope;
    size_t count = 0;
    for (uint64_t row = 0; row < job->rows; row++) {
        parabola next = {(double)row, own->squares[row][col], -INFINITY};
        if (next.height > INCLUSIVE) continue;
        for (; count; count--) {
            const parabola last = envelope[count - 1];
            next.from = (next.row + last.row +
                         (next.height - last.height) / (weight * (next.row - last.row))) /
                        2;
            if (next.from > last.from) break;
        }
        envelope[count++] = next;
    }
    for (uint64_t row = 0, lowest = 0; count && row < job->rows; row++) {
        while (lowest + 1 < count && envelope[lowest + 1].from <= (double)row) lowest++;
        const double gap = ((double)row - envelope[lowest].row) * job->row_side;
        own->squares[row][col] = envelope[lowest].height + gap * gap;
    }
}

static void close_in_slice(const inflation *job, const scratch *own, uint64_t strip,
                           uint64_t slice) {
    const uint64_t first = slice * job->rows * job->strips + strip;
    for (uint64_t row = 0; row < job->rows; row++)
        square_along_row(job, job->words[first + row * job->strips], own->squares[row]);
    for (unsigned col = 0; job->rows > 1 && col < STRIP; col++) square_down_column(job, own, col);
    for (uint64_t row = 0; row < job->rows; row++) {
        uint64_t closed = 0;
        for (unsigned col = 0; col < STRIP; col++) {
            const double left = INCLUSIVE - own->squares[row][col];
            double reach = own->reach[row][col] - 1;
            if (left >= 0) reach = higher_of(sqrt(left) / job->slice_side, reach);
            own->reach[row][col] = reach;
            closed |= (uint64_t)(reach >= 0) << col;
        }
        job->open[first + row * job->strips] &= ~closed;
    }
}

static void close_in_strip(const inflation *job, const scratch *own, uint64_t strip,
                           unsigned member) {
    const uint64_t period = divide_up(ROWS_A_POLL, job->rows);
    for (int backwards = 0; backwards < 2; backwards++) {
        memset(own->reach, 0, job->rows * sizeof *own->reach);
        for (uint64_t i = 0; i < job->slices && (i % period || team_poll(job->run, member)); i++)
            close_in_slice(job, own, strip, backwards ? job->slices - 1 - i : i);
    }
}

static void copy_row(const inflation *job, uint64_t row) {
    const cost_values *costs = &job->grid->costs;
    const uint64_t cols = job->grid->size.col, *open = job->open + row * job->strips;
    grid_set_row(job->inflated, grid_row_start(job->grid, row), open);
    for (uint64_t col = 0; costs->bytes_each && col < cols; col += STRIP) {
        const size_t count = least_of(STRIP, cols - col);
        double some[STRIP];
        for (size_t i = 0; i < count; i++)
            some[i] = line_has(open, col + i) ? cost_at(costs, row * cols + col + i) : INFINITY;
        costs_store(&job->inflated->costs, row * cols + col, some, count);
    }
}

static void inflate_share(void *context, unsigned member, unsigned members) {
    const inflation *job = context;
    run *run = job->run;
    const uint64_t first_row = grid_first_row_of_share(job->grid, member, members),
                   end_row = grid_first_row_of_share(job->grid, member + 1, members);
    const uint64_t period = divide_up(ROWS_A_POLL, job->strips);
    for (uint64_t row = first_row; row < end_row && (row % period || team_poll(run, member)); row++)
        survey_row(job, row);
    const scratch own = {memory_alloc(run, job->rows, sizeof *own.squares),
                         memory_alloc(run, job->rows, sizeof *own.reach),
                         memory_alloc(run, job->rows, sizeof *own.envelope)};
    team_barrier(run, members);
    for (uint64_t strip = team_share(job->strips, member, members);
         strip < team_share(job->strips, member + 1, members) && run_ok(run); strip++)
        close_in_strip(job, &own, strip, member);
    team_barrier(run, members);
    for (uint64_t row = first_row;
         row < end_row && run_ok(run) && (row % period || team_poll(run, member)); row++)
        copy_row(job, row);
    memory_free(run, own.squares);
    memory_free(run, own.reach);
    memory_free(run, own.envelope);
}

/* Past these bounds a side reaches no neighbour, or makes no difference, and so cannot overflow. */
static double in_radii(double side, double radius) {
    return radius < side / 2 ? 2 : higher_of(side / radius, 0x1p-100);
}

static bool inflate(inflation *job, double radius, const double spacing[3]) {
    run *run = job->run;
    const breadth_grid *grid = job->grid;
    const cell_sides sides = grid_cell_sides(grid->shape, spacing);
    const bool flat = grid->axes == FLAT;
    job->slices = flat ? grid->size.row : grid->size.layer;
    job->rows = flat ? 1 : grid->size.row;
    job->strips = words_for(grid->size.col);
    job->slice_side = in_radii(sides.along[flat ? 1 : 0], radius);
    job->row_side = in_radii(sides.along[1], radius);
    job->col_side = in_radii(sides.along[2], radius);
    job->words = memory_alloc(run, job->slices * job->rows * job->strips, sizeof *job->words);
    job->open = memory_alloc(run, job->slices * job->rows * job->strips, sizeof *job->open);
    cost_values *costs = &job->inflated->costs;
    *costs = grid->costs;
    costs->items =
        costs->bytes_each ? memory_alloc(run, point_count(grid->size), costs->bytes_each) : NULL;
    if (run_ok(run))
        team_run(run, team_width(run, point_count(grid->size), CELLS_A_THREAD), inflate_share, job);
    memory_free(run, job->words);
    memory_free(run, job->open);
    return run_ok(run);
}

breadth_status breadth_grid_inflate(const breadth_grid *grid, double radius, const double *spacing,
                                    const breadth_options *options, breadth_grid **inflated,
                                    breadth_error *error) {
    run run;
    *inflated = NULL;
    if (!run_begin(&run, options, error) || !run_require(&run, grid)) return run_status(&run);
    double given[3] = {0};
    if (spacing) memcpy(given, spacing, grid->shape.axes * sizeof *given);
    if (!(radius >= 0 && radius < INFINITY))
        run_record_failure(&run, BREADTH_INVALID, "{radius} must be a number, and not negative");
    if (!run_ok(&run) || !grid_check_spacing(&run, grid->shape, given) ||
        !memory_charge(&run, breadth_grid_memory(grid)))
        return run_status(&run);
    inflation job = {.run = &run, .grid = grid, .inflated = grid_new(&run, grid->shape)};
    if (job.inflated && inflate(&job, radius, given))
        *inflated = job.inflated;
    else
        breadth_grid_free(job.inflated);
    return run_status(&run);
}
