#include "io/maze/loader.h"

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

bool loader_declare_size(loader *load, uint64_t rows, uint64_t cols) {
    if (!loader_check_size(load, rows, cols)) return false;
    load->declared_rows = load->expected_rows = rows;
    load->declared_cols = cols;
    return true;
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
    breadth_status status = breadth_grid_builder_new(load->cols, &options, &load->builder, &error);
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

bool loader_add_row(loader *load) {
    if (!load->builder && !start_grid(load)) return false;
    if (!load->first_inner_wall && has_inner_wall(load->row.words, load->cols))
        load->first_inner_wall = load->rows;
    load->row.count = 0;
    /* The builder keeps the exact count. This rough one is for the progress report. */
    if (++load->rows % 64 == 0) {
        if (!memory_charge(&load->in->run, 64 * load->cols / 8)) return false;
        load->builder_charge += 64 * load->cols / 8;
    }
    breadth_error error;
    breadth_status status = breadth_grid_builder_add_row(load->builder, load->row.words, &error);
    return status == BREADTH_OK || check_builder(load, status, &error);
}

bool loader_end_row(loader *load) {
    if (!loader_check_height(load, load->rows) || !loader_check_width(load, load->rows))
        return false;
    uint64_t *words = load->row.words;
    if (load->in->how.invert)
        for (size_t i = 0, count = words_for(load->cols); i < count; i++) words[i] = ~words[i];
    return loader_add_row(load);
}

bool loader_hold_row(loader *load) {
    uint64_t count = load->row.count;
    load->row.count = 0;
    return bit_list_append(&load->in->run, &load->held, load->row.words, 0, count);
}

bool loader_add_held(loader *load, uint64_t first, uint64_t count) {
    return bit_list_append(&load->in->run, &load->row, load->held.words, first, count) &&
           input_poll(load->in, count);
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
    load->held = (bit_list){0};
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
