#include "io/maze/loader.h"

bool loader_promise(loader *load, uint64_t rows, uint64_t cols) {
    if (rows == 0 || cols == 0)
        return input_fail(&load->in,
                          "the size is %" PRIu64 " x %" PRIu64
                          ", but a grid needs at least one row and one column",
                          rows, cols);
    if (rows > BREADTH_MAX_GRID_SIDE || cols > BREADTH_MAX_GRID_SIDE ||
        rows * cols > BREADTH_MAX_GRID_CELLS)
        return input_fail(&load->in,
                          "the size is past the limit of %" PRIu64 " cells a side and 2^44 in all",
                          BREADTH_MAX_GRID_SIDE);
    load->promised_rows = rows;
    load->promised_cols = cols;
    return true;
}

/* Makes the builder's failure the run's. */
static bool adopt(loader *load, breadth_status status, const breadth_error *error) {
    if (status == BREADTH_INVALID) return input_fail(&load->in, "%s", error->message);
    return status == BREADTH_OK || run_fail(&load->in.run, status, "%s", error->message);
}

static bool start_grid(loader *load) {
    run *run = &load->in.run;
    breadth_options options = breadth_options_defaults();
    options.threads = run->options.threads;
    options.kernel = run->options.kernel;
    /* The grid gets what the reader has left of the limit; 0 would mean no limit at all. */
    if (run->options.max_memory) options.max_memory = memory_room(run) | 1;
    breadth_error error;
    load->cols = load->row.count;
    breadth_status status = breadth_grid_builder_new(load->cols, &options, &load->builder, &error);
    /* Only pages that rows fill cost anything, so a false promise is harmless. */
    if (load->builder) breadth_grid_builder_expect(load->builder, load->promised_rows);
    return adopt(load, status, &error);
}

static bool check_shape(loader *load) {
    uint64_t cells = load->row.count;
    if (load->promised_rows && load->rows == load->promised_rows)
        return input_fail(&load->in, "there are more rows than the %" PRIu64 " that the size gives",
                          load->promised_rows);
    uint64_t wanted = load->promised_cols ? load->promised_cols : load->cols;
    if (wanted == 0 || cells == wanted) return true;
    bool swapped = load->rows == 0 && cells == load->promised_rows;
    return input_fail(&load->in, "this row has %" PRIu64 " cell%s, but %s %" PRIu64 "%s", cells,
                      cells == 1 ? "" : "s",
                      load->promised_cols ? "the size gives" : "the first has", wanted,
                      swapped ? "; are the rows and columns swapped?" : "");
}

bool loader_end_row(loader *load) {
    if (!check_shape(load) || (!load->builder && !start_grid(load))) return false;
    uint64_t *words = load->row.words;
    if (load->in.how.invert)
        for (size_t i = 0; i < words_for(load->cols); i++) words[i] = ~words[i];
    load->row.count = 0;
    /* The builder has its own count. This rough one is for the progress report. */
    if (++load->rows % 64 == 0 && !memory_charge(&load->in.run, 64 * load->cols / 8)) return false;
    breadth_error error;
    return adopt(load, breadth_grid_builder_add_row(load->builder, words, &error), &error);
}

breadth_grid *loader_finish(loader *load) {
    if (load->rows < load->promised_rows)
        input_record_fault(&load->in,
                           "the input ends after %" PRIu64 " of the %" PRIu64
                           " rows that the size gives",
                           load->rows, load->promised_rows);
    else if (load->rows == 0)
        input_record_fault(&load->in, "there are no cells");
    if (!run_ok(&load->in.run)) return NULL;
    breadth_grid *grid;
    breadth_error error;
    adopt(load, breadth_grid_builder_finish(load->builder, &grid, &error), &error);
    load->builder = NULL;
    return grid;
}

void loader_release(loader *load) {
    breadth_grid_builder_free(load->builder);
    memory_free(&load->in.run, load->row.words);
    memory_free(&load->in.run, load->starts.cells);
    memory_free(&load->in.run, load->goals.cells);
}

bool cell_list_add(run *run, cell_list *list, breadth_cell cell) {
    if (!memory_reserve(run, &list->cells, &list->capacity, list->count + 1, sizeof cell))
        return false;
    list->cells[list->count++] = cell;
    return true;
}
