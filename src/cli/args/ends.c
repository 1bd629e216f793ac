#include "cli/args/ends.h"

#include "cli/support/numbers.h"
#include "cli/support/status.h"

#include <inttypes.h>
#include <stdlib.h>

/* Stands for the last row or column. */
#define LAST UINT64_MAX

static const struct {
    const char *name;
    breadth_rectangle rectangle;
} SIDES[] = {{"top", {{0, 0}, {0, LAST}}},
             {"bottom", {{LAST, 0}, {LAST, LAST}}},
             {"left", {{0, 0}, {LAST, 0}}},
             {"right", {{0, LAST}, {LAST, LAST}}}};

static bool add_sides(maze_ends *ends, const char *word) {
    const size_t before = ends->area_count;
    for (size_t i = 0; i < COUNT_OF(SIDES); i++)
        if (strcmp(word, SIDES[i].name) == 0 || strcmp(word, "border") == 0)
            ends->areas[ends->area_count++] = (area){SIDES[i].rectangle, NULL};
    return ends->area_count > before;
}

/* N or N-M */
static bool read_range(const char **at, uint64_t *first, uint64_t *last) {
    if (!read_digits(at, first)) return false;
    *last = *first;
    if (**at != '-') return true;
    ++*at;
    return read_digits(at, last);
}

static bool read_rectangle(const char *at, breadth_rectangle *box) {
    if (!read_range(&at, &box->first.row, &box->last.row) || *at++ != ',') return false;
    at += strspn(at, " ");
    return read_range(&at, &box->first.col, &box->last.col) && !*at;
}

breadth_status ends_read(maze_ends *ends, const char *option, const char *const *words,
                         size_t count, breadth_error *error) {
    *ends = (maze_ends){.option = option};
    if (!count) return BREADTH_OK;
    ends->cells = calloc(count, sizeof *ends->cells);
    ends->areas = calloc(count, COUNT_OF(SIDES) * sizeof *ends->areas);
    if (!ends->cells || !ends->areas) return no_memory(error);
    for (const char *const *word = words; word < words + count; word++) {
        breadth_rectangle box;
        if (add_sides(ends, *word)) continue;
        if (!read_rectangle(*word, &box))
            return refuse(error,
                          "--%s takes a cell as ROW,COL, counted from 0, a rectangle as "
                          "R1-R2,C1-C2, or top, bottom, left, right or border, not '%s'",
                          option, *word);
        if (box.first.row > box.last.row || box.first.col > box.last.col)
            return refuse(error, "--%s takes ranges from low to high, not '%s'", option, *word);
        if (strchr(*word, '-'))
            ends->areas[ends->area_count++] = (area){box, *word};
        else
            ends->cells[ends->cell_count++] = box.first;
    }
    return BREADTH_OK;
}

static breadth_cell place(breadth_cell cell, uint64_t rows, uint64_t cols) {
    return (breadth_cell){cell.row == LAST ? rows - 1 : cell.row,
                          cell.col == LAST ? cols - 1 : cell.col};
}

breadth_status ends_place(const maze_ends *ends, uint64_t rows, uint64_t cols,
                          breadth_rectangle *rectangles, breadth_error *error) {
    for (size_t i = 0; i < ends->area_count; i++) {
        const breadth_rectangle box = ends->areas[i].rectangle;
        if (ends->areas[i].word && (box.last.row >= rows || box.last.col >= cols))
            return refuse(
                error, "--%s %s reaches outside the grid, whose last cell is %" PRIu64 ",%" PRIu64,
                ends->option, ends->areas[i].word, rows - 1, cols - 1);
        if (rectangles)
            rectangles[i] =
                (breadth_rectangle){place(box.first, rows, cols), place(box.last, rows, cols)};
    }
    return BREADTH_OK;
}

void ends_free(maze_ends *ends) {
    free(ends->cells);
    free(ends->areas);
}
