/* Grids from arrays of numbers of any type and layout.
 *
 * Items are packed 64 at a time along whichever axis is closer together in memory. If that is down
 * the columns, each 64 x 64 square of bits is then transposed. */
#include "core/memory.h"
#include "core/team.h"
#include "grid/storage/grid.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { SQUARE = 64, CELLS_A_THREAD = 1 << 20 };

typedef struct packing {
    run *run;
    breadth_array array; /* the first layer, as it is stored */
    ptrdiff_t layer_stride;
    breadth_grid *grid;
} packing;

/* Bit i is set unless byte i is zero. */
static uint64_t nonzero_bits(const uint8_t bytes[SQUARE]) {
    uint64_t zeros = 0;
#ifdef __SSE2__
    for (unsigned i = 0; i < SQUARE; i += 16) {
        const __m128i some = _mm_loadu_si128((const void *)(bytes + i));
        zeros |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(some, _mm_setzero_si128())) << i;
    }
#else
    for (unsigned i = 0; i < SQUARE; i++) zeros |= (uint64_t)(bytes[i] == 0) << i;
#endif
    return ~zeros;
}

/* Inlined with a constant size, and for whole runs of neighbours with a constant spacing and count
 * too, so that the compiler vectorises the loop. */
static inline __attribute__((always_inline)) uint64_t
pack_each(const char *items, size_t size, ptrdiff_t spacing, uint64_t count, uint64_t ignored) {
    uint8_t open[SQUARE] = {0};
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
        const char *item = items + i * spacing;
        uint16_t two;
        uint32_t four;
        uint64_t eight;
        if (size == 1) {
            open[i] = (uint8_t)((uint8_t)*item & ~ignored);
        } else if (size == 2) {
            memcpy(&two, item, size);
            open[i] = (uint16_t)(two & ~ignored) != 0;
        } else if (size == 4) {
            memcpy(&four, item, size);
            open[i] = (uint32_t)(four & ~ignored) != 0;
        } else {
            memcpy(&eight, item, size);
            eight &= ~ignored;
            open[i] = (uint32_t)(eight | eight >> 32) != 0; /* SSE2 compares 32 bits at most */
        }
    }
    return nonzero_bits(open);
}

static inline __attribute__((always_inline)) uint64_t
pack_sized(const char *items, size_t size, ptrdiff_t spacing, uint64_t count, uint64_t ignored) {
    return spacing == (ptrdiff_t)size && count == SQUARE
               ? pack_each(items, size, (ptrdiff_t)size, SQUARE, ignored)
               : pack_each(items, size, spacing, count, ignored);
}

/* A bit for each of up to 64 items, from this cell on. */
static uint64_t pack(const breadth_array *array, breadth_cell from, ptrdiff_t spacing,
                     uint64_t count) {
    const char *items = (const char *)array->items + (ptrdiff_t)from.row * array->row_stride +
                        (ptrdiff_t)from.col * array->col_stride;
    switch (array->item_bytes) {
    case 1: return pack_sized(items, 1, spacing, count, array->ignored_bits);
    case 2: return pack_sized(items, 2, spacing, count, array->ignored_bits);
    case 4: return pack_sized(items, 4, spacing, count, array->ignored_bits);
    default: return pack_sized(items, 8, spacing, count, array->ignored_bits);
    }
}

/* Swaps the two off-diagonal quarters of the square, then those of each quarter, and so on. */
static void transpose(uint64_t square[SQUARE]) {
    uint64_t low = UINT32_MAX;
    for (unsigned half = SQUARE / 2; half; half /= 2, low ^= low << half)
        for (unsigned first = 0; first < SQUARE; first += 2 * half)
            for (unsigned i = first; i < first + half; i++) {
                const uint64_t differing = (square[i] >> half ^ square[i + half]) & low;
                square[i] ^= differing << half;
                square[i + half] ^= differing;
            }
}

static void pack_row(const breadth_array *array, uint64_t row, uint64_t *bits) {
    for (uint64_t col = 0; col < array->cols; col += SQUARE)
        *bits++ = pack(array, (breadth_cell){row, col}, array->col_stride,
                       least_of(array->cols - col, SQUARE));
}

static void pack_columns(const breadth_array *array, uint64_t row, uint64_t rows, uint64_t *bits) {
    const size_t words = words_for(array->cols);
    for (uint64_t col = 0; col < array->cols; col += SQUARE, bits++) {
        uint64_t square[SQUARE] = {0};
        for (uint64_t i = 0; i < least_of(array->cols - col, SQUARE); i++)
            square[i] = pack(array, (breadth_cell){row, col + i}, array->row_stride, rows);
        transpose(square);
        for (uint64_t i = 0; i < rows; i++) bits[i * words] = square[i];
    }
}

static uint64_t magnitude(ptrdiff_t spacing) {
    return spacing < 0 ? -(uint64_t)spacing : (uint64_t)spacing;
}

static void pack_share(void *context, unsigned member, unsigned members) {
    const packing *job = context;
    const breadth_array *array = &job->array;
    const bool by_columns =
        array->rows >= SQUARE && magnitude(array->row_stride) < magnitude(array->col_stride);
    const uint64_t at_once = by_columns ? SQUARE : 1;
    const uint64_t end = grid_first_row_of_share(job->grid, member + 1, members);
    const size_t words = words_for(array->cols);
    const uint64_t poll_period = divide_up(CELLS_A_THREAD, at_once * array->cols);
    uint64_t *bits = memory_alloc(job->run, at_once * words, sizeof *bits), done = 0;
    for (uint64_t row = grid_first_row_of_share(job->grid, member, members); bits && row < end;) {
        if (++done % poll_period == 0 && !team_poll(job->run, member)) break;
        point at = grid_row_start(job->grid, row);
        breadth_array layer = *array;
        layer.items = (const char *)array->items + (ptrdiff_t)at.layer * job->layer_stride;
        const uint64_t rows = least_of(least_of(end - row, array->rows - at.row), at_once);
        if (by_columns)
            pack_columns(&layer, at.row, rows, bits);
        else
            pack_row(&layer, at.row, bits);
        for (uint64_t i = 0; i < rows; i++, at.row++) grid_set_row(job->grid, at, bits + i * words);
        row += rows;
    }
    memory_free(job->run, bits);
}

static void pack_grid(run *run, const breadth_array *array, ptrdiff_t layer_stride,
                      breadth_grid *grid) {
    const ptrdiff_t strides[] = {layer_stride, array->row_stride, array->col_stride};
    const point given = grid_axes_given(grid->shape);
    packing job = {run, *array, strides[given.layer], grid};
    job.array.rows = grid->size.row;
    job.array.cols = grid->size.col;
    job.array.row_stride = strides[given.row];
    job.array.col_stride = strides[given.col];
    team_run(run, team_width(run, point_count(grid->size), CELLS_A_THREAD), pack_share, &job);
}

static breadth_grid *grid_of(run *run, const breadth_array *array, breadth_shape shape,
                             ptrdiff_t layer_stride) {
    if (!grid_check_shape(run, shape) || !run_require(run, array->items)) return NULL;
    const size_t size = array->item_bytes;
    if (size != 1 && size != 2 && size != 4 && size != 8)
        run_record_failure(run, BREADTH_INVALID, "item_bytes must be 1, 2, 4 or 8");
    breadth_grid *grid = run_ok(run) ? grid_new(run, shape) : NULL;
    if (grid) pack_grid(run, array, layer_stride, grid);
    if (run_ok(run)) return grid;
    breadth_grid_free(grid);
    return NULL;
}

breadth_status breadth_grid_from_array(const breadth_array *array, const breadth_options *options,
                                       breadth_grid **grid, breadth_error *error) {
    run run;
    const bool valid = run_begin(&run, options, error) && run_require(&run, array);
    *grid = valid ? grid_of(&run, array, flat_shape(array->rows, array->cols), 0) : NULL;
    return run_status(&run);
}

breadth_status breadth_grid_from_layers(const breadth_array *array, uint64_t layers,
                                        ptrdiff_t layer_stride, const breadth_options *options,
                                        breadth_grid **grid, breadth_error *error) {
    run run;
    const bool valid = run_begin(&run, options, error) && run_require(&run, array);
    *grid = valid ? grid_of(&run, array, (breadth_shape){3, layers, array->rows, array->cols},
                            layer_stride)
                  : NULL;
    return run_status(&run);
}

breadth_status breadth_grid_new(uint64_t rows, uint64_t cols, const uint8_t *cells,
                                const breadth_options *options, breadth_grid **grid,
                                breadth_error *error) {
    const breadth_array array = {cells, rows, cols, (ptrdiff_t)cols, 1, 1, 0};
    return breadth_grid_from_array(&array, options, grid, error);
}
