#include "io/maze/loader.h"

#include "io/shape.h"

bool loader_check_size(loader *load, uint64_t rows, uint64_t cols) {
    if (rows == 0 || cols == 0)
        return input_fail(load->in,
                          "the size is %" PRIu64 " x %" PRIu64
                          ", but a grid needs at least one row and one column",
                          rows, cols);
    if (rows > BREADTH_MAX_GRID_SIDE || cols > BREADTH_MAX_GRID_SIDE ||
        rows * cols > BREADTH_MAX_GRID_CELLS)
        return input_fail(load->in,
                          "the size is past the limit of %" PRIu64 " cells a side and 2^44 in all",
                          BREADTH_MAX_GRID_SIDE);
    return true;
}

static bool check_volume(loader *load, breadth_shape shape) {
    if (!shape.layers || !shape.rows || !shape.cols)
        return input_fail(
            load->in,
            "the size is %s, but a volume needs at least one layer, one row and one column",
            shape_text(shape).text);
    return (most_of(shape.layers, most_of(shape.rows, shape.cols)) <= BREADTH_MAX_VOLUME_SIDE &&
            shape.layers * shape.rows <= BREADTH_MAX_GRID_CELLS / shape.cols) ||
           input_fail(load->in,
                      "the size is past a volume's limit of %" PRIu64
                      " cells a side and 2^44 in all",
                      BREADTH_MAX_VOLUME_SIDE);
}

bool loader_declare_shape(loader *load, breadth_shape shape) {
    const bool is_volume = shape.axes == 3;
    if (!(is_volume ? check_volume(load, shape) : loader_check_size(load, shape.rows, shape.cols)))
        return false;
    load->layer_rows = is_volume ? shape.rows : 0;
    load->declared_rows = load->expected_rows = is_volume ? shape.layers * shape.rows : shape.rows;
    load->declared_cols = shape.cols;
    return true;
}

bool loader_declare_size(loader *load, uint64_t rows, uint64_t cols) {
    return loader_declare_shape(load, (breadth_shape){2, 1, rows, cols});
}

breadth_shape loader_shape(const loader *load) {
    const uint64_t rows = load->declared_rows ? load->declared_rows : load->rows,
                   each = load->layer_rows;
    const uint64_t cols = load->declared_cols ? load->declared_cols : load->cols;
    return each ? (breadth_shape){3, rows / each, each, cols} : (breadth_shape){2, 1, rows, cols};
}

bool loader_check_height(loader *load, uint64_t index) {
    return !load->declared_rows || index < load->declared_rows ||
           input_fail(load->in,
                      "there are more rows than the %" PRIu64
                      " that the size gives; for several mazes, see {breadth_read_maze_cases}",
                      load->declared_rows);
}

static bool refuse_width(loader *load, uint64_t index, uint64_t wanted) {
    uint64_t cells = load->row.count;
    if (load->follows_blank_line && !load->declared_cols)
        return input_fail(load->in,
                          "this row has %" PRIu64 " cell%s, but the first has %" PRIu64
                          "; for several mazes, see {breadth_read_maze_cases}",
                          cells, cells == 1 ? "" : "s", wanted);
    bool swapped = index == 0 && cells == load->declared_rows;
    return input_fail(load->in, "this row has %" PRIu64 " cell%s, but %s %" PRIu64 "%s", cells,
                      cells == 1 ? "" : "s",
                      load->declared_cols ? "the size gives" : "the first has", wanted,
                      swapped ? "; are the rows and columns swapped?" : "");
}

bool loader_check_width(loader *load, uint64_t index) {
    if (index == 0) load->cols = load->declared_cols ? load->declared_cols : load->row.count;
    return load->row.count == load->cols || refuse_width(load, index, load->cols);
}

/* The builder has a run of its own. This passes its failure on to the reader's. */
static bool check_builder(loader *load, breadth_status status, const breadth_error *error) {
    if (status == BREADTH_INVALID) return input_fail(load->in, "%s", error->message);
    return status == BREADTH_OK || run_fail(&load->in->run, status, "%s", error->message);
}

static bool start_grid(loader *load) {
    run *run = &load->in->run;
    breadth_options options = breadth_options_defaults();
    options.threads = run->options.threads;
    options.kernel = run->options.kernel;
    options.setting_names = run->options.setting_names;
    /* The grid gets what the reader has left of the limit; 0 would mean no limit at all. */
    if (run->options.max_memory) options.max_memory = memory_room(run) | 1;
    breadth_error error;
    load->rows = load->first_inner_wall = 0;
    load->cols = load->row.count;
    const breadth_read_options *how = &load->in->how;
    const breadth_status status =
        how->costs ? breadth_grid_builder_new_costs(load->cols, how->cost_rule, &options,
                                                    &load->builder, &error)
                   : breadth_grid_builder_new(load->cols, &options, &load->builder, &error);
    /* Only pages that rows fill cost anything, so a false size is harmless. */
    if (load->builder) breadth_grid_builder_expect(load->builder, load->expected_rows);
    return check_builder(load, status, &error);
}

static bool has_inner_wall(const uint64_t *words, uint64_t cols) {
    if (cols < 3) return false;
    /* The whole words in the middle, then up to 64 cells inside each end. */
    uint64_t inner = cols - 2, edge = least_of(inner, 64), all = UINT64_MAX;
    for (size_t i = 1; i < (cols - 1) / 64; i++) all &= words[i];
    return all != UINT64_MAX ||
           (bits_from(words, 1, edge) & bits_from(words, 1 + inner - edge, edge)) != low_mask(edge);
}

static bool pass_on_layer(loader *load) {
    breadth_error error;
    return check_builder(load, breadth_grid_builder_end_layer(load->builder, &error), &error);
}

bool loader_add_row(loader *load) {
    if (!load->builder && !start_grid(load)) return false;
    const bool has_costs = load->in->how.costs;
    if (!has_costs && !load->first_inner_wall && has_inner_wall(load->row.words, load->cols))
        load->first_inner_wall = load->rows;
    load->row.count = 0;
    /* The builder keeps the exact count. This rough one is for the progress report. */
    if (++load->rows % 64 == 0) {
        const uint64_t bytes = 64 * load->cols / (has_costs ? 1 : 8);
        if (!memory_charge(&load->in->run, bytes)) return false;
        load->builder_charge += bytes;
    }
    breadth_error error;
    const breadth_status status =
        has_costs ? breadth_grid_builder_add_costs(load->builder, load->row_costs.costs, &error)
                  : breadth_grid_builder_add_row(load->builder, load->row.words, &error);
    if (status != BREADTH_OK) return check_builder(load, status, &error);
    return !load->layer_rows || load->rows % load->layer_rows != 0 || pass_on_layer(load);
}

bool loader_end_row(loader *load) {
    if (!loader_check_height(load, load->rows) || !loader_check_width(load, load->rows))
        return false;
    uint64_t *words = load->row.words;
    if (load->in->how.invert)
        for (size_t i = 0, count = words_for(load->cols); i < count; i++) words[i] = ~words[i];
    return loader_add_row(load);
}

bool loader_end_layer(loader *load, uint64_t rows) {
    if (load->layer_rows)
        return rows == load->layer_rows ||
               input_fail(load->in, "this layer has %" PRIu64 " row%s, but %s %" PRIu64, rows,
                          rows == 1 ? "" : "s",
                          load->declared_cols ? "the size gives" : "the first has",
                          load->layer_rows);
    if (!rows) return input_fail(load->in, "this layer has no rows");
    load->layer_rows = rows;
    return load->rows < rows || pass_on_layer(load);
}

static double *extend_costs(run *run, cost_list *list, bit_list *counter, uint64_t count) {
    if (!memory_reserve(run, &list->costs, &list->capacity, counter->count + count,
                        sizeof *list->costs))
        return NULL;
    counter->count += count;
    return list->costs + counter->count - count;
}

double *loader_extend_costs(loader *load, uint64_t count) {
    return extend_costs(&load->in->run, &load->row_costs, &load->row, count);
}

bool loader_hold_row(loader *load) {
    run *run = &load->in->run;
    const uint64_t count = load->row.count;
    load->row.count = 0;
    if (!load->in->how.costs) return bit_list_append(run, &load->held, load->row.words, 0, count);
    double *costs = extend_costs(run, &load->held_costs, &load->held, count);
    return costs && memcpy(costs, load->row_costs.costs, count * sizeof *costs);
}

bool loader_add_held(loader *load, uint64_t first, uint64_t count) {
    if (!input_poll(load->in, count)) return false;
    if (!load->in->how.costs)
        return bit_list_append(&load->in->run, &load->row, load->held.words, first, count);
    double *costs = loader_extend_costs(load, count);
    return costs && memcpy(costs, load->held_costs.costs + first, count * sizeof *costs);
}

bool loader_finish(loader *load) {
    run *run = &load->in->run;
    if (load->rows < load->declared_rows)
        return input_fail(load->in,
                          "the input ends after %" PRIu64 " of the %" PRIu64
                          " rows that the size gives",
                          load->rows, load->declared_rows);
    if (load->rows == 0) return input_fail(load->in, "there are no cells");
    if (!run_ok(run)) return false;
    memory_free(run, load->held.words);
    memory_free(run, load->held_costs.costs);
    load->held = (bit_list){0};
    load->held_costs = (cost_list){0};
    memory_refund(run, load->builder_charge + (load->grid ? breadth_grid_memory(load->grid) : 0));
    breadth_grid_free(load->grid);
    breadth_error error;
    breadth_status status = breadth_grid_builder_finish(load->builder, &load->grid, &error);
    load->builder = NULL;
    load->builder_charge = load->expected_rows = load->declared_rows = load->declared_cols = 0;
    return check_builder(load, status, &error) &&
           memory_charge(run, breadth_grid_memory(load->grid));
}

bool loader_get_row(loader *load, uint64_t index) {
    uint64_t cols = breadth_grid_cols(load->grid);
    load->row.count = 0;
    if (load->in->how.costs) {
        double *costs = loader_extend_costs(load, cols);
        if (costs) breadth_grid_get_costs(load->grid, index, costs);
        return costs && input_poll(load->in, cols);
    }
    uint64_t *words = bit_list_extend(&load->in->run, &load->row, cols);
    if (words) breadth_grid_get_row(load->grid, index, words);
    return words && input_poll(load->in, cols);
}

void loader_release(loader *load) {
    run *run = &load->in->run;
    breadth_grid_builder_free(load->builder);
    breadth_grid_free(load->grid);
    memory_free(run, load->row.words);
    memory_free(run, load->held.words);
    memory_free(run, load->row_costs.costs);
    memory_free(run, load->held_costs.costs);
    memory_free(run, load->starts.cells);
    memory_free(run, load->goals.cells);
    memory_free(run, load->pixels.path);
    tones_free(run, &load->pixels.tones);
    colour_marks_free(run, &load->pixels.marks);
}

bool cell_list_add(run *run, cell_list *list, breadth_cell cell) {
    if (!memory_reserve(run, &list->cells, &list->capacity, list->count + 1, sizeof cell))
        return false;
    list->cells[list->count++] = cell;
    return true;
}
