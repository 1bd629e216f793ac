/* Merging rows does not change which columns are identical, so one pass finds the first row and
 * the first column of every run, and a second copies the cells where those cross. */
#include "io/maze/collapse.h"

/* A set bit for each row, and each column, that differs from the one before it. */
typedef struct changes {
    uint64_t *rows, *cols;
} changes;

static bool find_changes(loader *load, changes *found, uint64_t *above) {
    const size_t words = words_for(load->cols);
    for (uint64_t row = 0; row < load->rows; row++) {
        if (!loader_get_row(load, row)) return false;
        const uint64_t *cells = load->row.words;
        if (row && memcmp(cells, above, words * sizeof *cells) == 0) continue;
        memcpy(above, cells, words * sizeof *cells);
        found->rows[row / 64] |= UINT64_C(1) << row % 64;
        for (size_t i = 0; i < words; i++)
            found->cols[i] |= cells[i] ^ (cells[i] << 1 | (i ? cells[i - 1] >> 63 : 0));
    }
    found->cols[0] |= 1;
    found->cols[words - 1] &= low_mask(load->cols - 64 * (words - 1));
    return true;
}

/* Keeps the row's cells that are in the set columns. They only move left, so it works in place. */
static void select_columns(bit_list *row, const uint64_t *columns) {
    uint64_t kept = 0;
    for (size_t i = 0; i < words_for(row->count); i++) {
        const uint64_t cells = row->words[i];
        row->words[i] = 0;
        for (uint64_t left = columns[i]; left; left &= left - 1, kept++)
            row->words[kept / 64] |= (cells >> __builtin_ctzll(left) & 1) << kept % 64;
    }
    row->count = kept;
}

static bool copy_changes(loader *load, const changes *found) {
    for (uint64_t row = 0; row < breadth_grid_rows(load->grid); row++) {
        if (!bit_at(found->rows, row)) continue;
        if (!loader_get_row(load, row)) return false;
        select_columns(&load->row, found->cols);
        if (!loader_add_row(load)) return false;
    }
    return loader_finish(load);
}

/* Moves each end's row, or its column, to the number of its run. */
static bool renumber_ends(loader *load, const uint64_t *firsts, uint64_t length, bool rows) {
    uint64_t *runs_before = memory_alloc(&load->in->run, words_for(length), sizeof *runs_before);
    if (!runs_before) return false;
    for (uint64_t i = 0, runs = 0; i < words_for(length); i++) {
        runs_before[i] = runs;
        runs += (unsigned)__builtin_popcountll(firsts[i]);
    }
    cell_list *lists[] = {&load->starts, &load->goals};
    for (size_t list = 0; list < 2; list++)
        for (size_t i = 0; i < lists[list]->count; i++) {
            uint64_t *at = rows ? &lists[list]->cells[i].row : &lists[list]->cells[i].col;
            uint64_t so_far = firsts[*at / 64] & low_mask(*at % 64 + 1);
            *at = runs_before[*at / 64] + (unsigned)__builtin_popcountll(so_far) - 1;
        }
    memory_free(&load->in->run, runs_before);
    return true;
}

static bool has_run_of_one(const uint64_t *firsts, uint64_t length) {
    for (size_t i = 0; i < words_for(length); i++)
        if (firsts[i] & (firsts[i] << 1 | (i ? firsts[i - 1] >> 63 : 0))) return true;
    return false;
}

bool collapse_grid(loader *load) {
    run *run = &load->in->run;
    const size_t row_words = words_for(load->rows), col_words = words_for(load->cols);
    uint64_t *words = memory_zeroed(run, row_words + 2 * col_words, sizeof *words);
    if (!words) return false;
    const uint64_t rows = load->rows, cols = load->cols;
    changes found = {words, words + row_words};
    bool done = find_changes(load, &found, found.cols + col_words) &&
                renumber_ends(load, found.rows, load->rows, true) &&
                renumber_ends(load, found.cols, load->cols, false) && copy_changes(load, &found);
    /* Where a thick picture's edges are blurred, a row can differ from the next by a few pixels. */
    const bool is_blurred = load->kind == MAZE_PICTURE && !load->in->how.threshold_given &&
                            (load->pixels.is_lossy || tones_have_soft_edges(&load->pixels.tones));
    if (done && is_blurred && 4 * load->rows * load->cols < rows * cols &&
        (has_run_of_one(found.rows, rows) || has_run_of_one(found.cols, cols)))
        done =
            input_fail(load->in,
                       "the picture's edges are blurred, so {collapse} may leave extra cells, and "
                       "steps; to accept its %" PRIu64 " x %" PRIu64 " cells, give {threshold} 128",
                       load->rows, load->cols);
    memory_free(run, words);
    return done;
}
