/* Distances: NumPy tables for grids, and lines for strings. */
#include "io/bits.h"
#include "io/output/npy.h"

#include <inttypes.h>
#include <stdio.h>

enum { PIECE = 4096, CELLS_BETWEEN_REPORTS = 1 << 20 };

static uint64_t cells_of(const breadth_grid *grid) {
    return breadth_grid_rows(grid) * breadth_grid_cols(grid);
}

static const char *type_of_size(size_t bytes) { return bytes == sizeof(int32_t) ? "<i4" : "<i8"; }

static const void *distances_in(breadth_output *output, const breadth_result *result,
                                size_t *bytes_each) {
    const void *distances = breadth_grid_result_distances(result, bytes_each);
    if (!distances)
        run_record_failure(&output->run, BREADTH_INVALID, "the result has no distances");
    return distances;
}

breadth_status breadth_write_grid_distances(const char *path, const breadth_grid *grid,
                                            const breadth_result *result,
                                            const breadth_options *options, breadth_error *error) {
    breadth_output *output;
    breadth_status status = breadth_output_open(path, options, &output, error);
    if (status != BREADTH_OK) return status;
    size_t size = 0;
    const char *distances = distances_in(output, result, &size);
    const uint64_t cells = cells_of(grid);
    bool going = distances && npy_put_header(output, type_of_size(size), NULL, grid);
    for (uint64_t done = 0; going && done < cells; done += CELLS_BETWEEN_REPORTS) {
        output->run.progress.share_done = (double)done / (double)cells;
        going = output_put(output, distances + done * size,
                           least_of(cells - done, CELLS_BETWEEN_REPORTS) * size);
    }
    return breadth_output_commit(output, error);
}

/* The header goes out before any distance is known, so the grid's size must decide the type. */
static size_t table_item_size(uint64_t cells) {
    return cells - 1 <= INT32_MAX ? sizeof(int32_t) : sizeof(int64_t);
}

breadth_status breadth_output_begin_tables(breadth_output *output, const breadth_grid *grid,
                                           uint64_t tables, breadth_error *error) {
    output->tables.left = tables;
    output->tables.cells = cells_of(grid);
    npy_put_header(output, type_of_size(table_item_size(cells_of(grid))), &tables, grid);
    return output_report(output, error);
}

static void put_widened(breadth_output *output, const int32_t *distances, uint64_t cells) {
    int64_t wide[PIECE];
    for (uint64_t done = 0; done < cells; done += PIECE) {
        size_t count = least_of(cells - done, PIECE);
        for (size_t i = 0; i < count; i++) wide[i] = distances[done + i];
        if (!output_put(output, wide, count * sizeof *wide)) return;
    }
}

breadth_status breadth_output_add_table(breadth_output *output, const breadth_grid *grid,
                                        const breadth_result *result, breadth_error *error) {
    const uint64_t cells = cells_of(grid);
    if (output->tables.left == 0 || output->tables.cells != cells) {
        run_record_failure(&output->run, BREADTH_INVALID, "the header promised no such table");
        return output_report(output, error);
    }
    output->tables.left--;
    size_t size = 0;
    const void *distances = distances_in(output, result, &size);
    if (distances && size < table_item_size(cells))
        put_widened(output, distances, cells);
    else if (distances)
        output_put(output, distances, cells * size);
    return output_report(output, error);
}

typedef struct listing {
    breadth_output *output;
    uint64_t written, total;
    uint64_t steps; /* of the line before, whose number most lines can reuse */
    char number[24];
    size_t number_length;
} listing;

static bool put_line(const char *state, uint64_t steps, void *context) {
    listing *list = context;
    if (steps != list->steps)
        list->number_length =
            (size_t)snprintf(list->number, sizeof list->number, "%" PRIu64 "\t", steps);
    list->steps = steps;
    if (++list->written % PIECE == 0)
        list->output->run.progress.share_done = (double)list->written / (double)list->total;
    return output_put(list->output, list->number, list->number_length) &&
           output_put(list->output, state, strlen(state)) && output_put(list->output, "\n", 1);
}

breadth_status breadth_write_space_distances(const char *path, const breadth_result *result,
                                             const breadth_options *options, breadth_error *error) {
    listing list = {.total = breadth_result_states(result), .steps = UINT64_MAX};
    breadth_status status = breadth_output_open(path, options, &list.output, error);
    if (status != BREADTH_OK) return status;
    /* The output watches the clock and reports progress, so the visit need not. */
    breadth_options visiting = list.output->run.options;
    visiting.on_progress = NULL;
    breadth_error cause;
    status = breadth_space_result_each_distance(result, put_line, &list, &visiting, &cause);
    if (status != BREADTH_OK) run_record_failure(&list.output->run, status, "%s", cause.message);
    return breadth_output_commit(list.output, error);
}
