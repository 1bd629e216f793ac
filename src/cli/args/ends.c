#include "cli/args/ends.h"

#include "cli/support/numbers.h"
#include "cli/support/status.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* Stands for the last layer, row or column. */
#define LAST UINT64_MAX

static const struct {
    const char *name;
    unsigned axes;
    breadth_voxel first, last;
} SIDES[] = {
    {"top", 0, {0, 0, 0}, {LAST, 0, LAST}},   {"bottom", 0, {0, LAST, 0}, {LAST, LAST, LAST}},
    {"left", 0, {0, 0, 0}, {LAST, LAST, 0}},  {"right", 0, {0, 0, LAST}, {LAST, LAST, LAST}},
    {"front", 3, {0, 0, 0}, {0, LAST, LAST}}, {"back", 3, {LAST, 0, 0}, {LAST, LAST, LAST}}};

static bool add_sides(maze_ends *ends, const char *word) {
    const size_t before = ends->count;
    const bool is_border = strcmp(word, "border") == 0;
    for (size_t i = 0; i < COUNT_OF(SIDES); i++)
        if (is_border || strcmp(word, SIDES[i].name) == 0)
            ends->each[ends->count++] = (typed_end){
                word, END_SIDE, SIDES[i].axes, is_border, SIDES[i].first, .last = SIDES[i].last};
    return ends->count > before;
}

/* Two or three of N or N-M, parted by commas. */
static bool read_box(const char *at, typed_end *end) {
    uint64_t first[3], last[3];
    for (;; at += 1 + strspn(at + 1, " ")) {
        if (end->axes == 3 || !read_digits(&at, &first[end->axes])) return false;
        last[end->axes] = first[end->axes];
        if (*at == '-') {
            end->form = END_BOX;
            at++;
            if (!read_digits(&at, &last[end->axes])) return false;
        }
        end->axes++;
        if (*at != ',') break;
    }
    if (*at || end->axes < 2) return false;
    const unsigned row = end->axes - 2;
    end->first = (breadth_voxel){row ? first[0] : 0, first[row], first[row + 1]};
    end->last = (breadth_voxel){row ? last[0] : 0, last[row], last[row + 1]};
    return true;
}

static breadth_status read_end(typed_end *end, const char *option, bool in_world,
                               breadth_error *error) {
    if (in_world) {
        double xy[2];
        if (read_reals(end->word, xy, 2) != 2)
            return refuse(error, "with --world, --%s takes X,Y in metres or a side, not '%s'",
                          option, end->word);
        end->form = END_POSITION;
        end->position = (breadth_position){xy[0], xy[1]};
        return BREADTH_OK;
    }
    if (!read_box(end->word, end))
        return refuse(
            error,
            "--%s takes a cell as ROW,COL or LAYER,ROW,COL, counted from 0, a rectangle as "
            "R1-R2,C1-C2, or top, bottom, left, right, front, back or border, not '%s'",
            option, end->word);
    if (end->first.layer > end->last.layer || end->first.row > end->last.row ||
        end->first.col > end->last.col)
        return refuse(error, "--%s takes ranges from low to high, not '%s'", option, end->word);
    return BREADTH_OK;
}

breadth_status ends_read(maze_ends *ends, const char *option, const char *const *words,
                         size_t count, bool in_world, breadth_error *error) {
    *ends = (maze_ends){.option = option};
    if (count && !(ends->each = calloc(count, COUNT_OF(SIDES) * sizeof *ends->each)))
        return no_memory(error);
    breadth_status status = BREADTH_OK;
    for (size_t i = 0; !status && i < count; i++) {
        if (add_sides(ends, words[i])) continue;
        ends->each[ends->count].word = words[i];
        status = read_end(&ends->each[ends->count++], option, in_world, error);
    }
    return status;
}

static breadth_cell cell_at(breadth_shape shape, breadth_voxel at) {
    return breadth_cell_of(shape, (breadth_voxel){at.layer == LAST ? shape.layers - 1 : at.layer,
                                                  at.row == LAST ? shape.rows - 1 : at.row,
                                                  at.col == LAST ? shape.cols - 1 : at.col});
}

static breadth_status check_end(const typed_end *end, const char *option, breadth_shape shape,
                                breadth_error *error) {
    if (end->axes && end->axes != shape.axes)
        return refuse(error, "--%s %s does not suit %s", option, end->word,
                      shape.axes == 3 ? "a volume, whose cells are LAYER,ROW,COL"
                                      : "a flat grid, whose cells are ROW,COL");
    if (end->form == END_SIDE || (end->last.layer < shape.layers && end->last.row < shape.rows &&
                                  end->last.col < shape.cols))
        return BREADTH_OK;
    char layer[MOST_DIGITS + 2] = "";
    if (shape.axes == 3) snprintf(layer, sizeof layer, "%" PRIu64 ",", shape.layers - 1);
    return refuse(error, "--%s %s %s outside the grid, whose last cell is %s%" PRIu64 ",%" PRIu64,
                  option, end->word, end->form == END_BOX ? "reaches" : "is", layer, shape.rows - 1,
                  shape.cols - 1);
}

static breadth_status place_position(const typed_end *end, const char *option,
                                     const breadth_frame *frame, breadth_cell *cell,
                                     breadth_error *error) {
    if (breadth_frame_cell(frame, end->position, cell)) return BREADTH_OK;
    const breadth_position one = breadth_frame_centre(frame, (breadth_cell){frame->rows - 1, 0}),
                           other = breadth_frame_centre(frame, (breadth_cell){0, frame->cols - 1});
    return refuse(error, "--%s %s is off the map, whose corners are near %g,%g and %g,%g", option,
                  end->word, one.x, one.y, other.x, other.y);
}

breadth_status ends_place(const maze_ends *ends, breadth_shape shape, const breadth_frame *frame,
                          placed_ends *placed, breadth_error *error) {
    *placed = (placed_ends){0};
    if (!ends->count) return BREADTH_OK;
    placed->cells = calloc(ends->count, sizeof *placed->cells);
    placed->boxes = calloc(ends->count, sizeof *placed->boxes);
    if (!placed->cells || !placed->boxes) return no_memory(error);
    breadth_status status = BREADTH_OK;
    for (const typed_end *end = ends->each; !status && end < ends->each + ends->count; end++) {
        if (end->is_optional && end->axes > shape.axes) continue;
        if (end->form == END_POSITION) {
            status = place_position(end, ends->option, frame, &placed->cells[placed->cell_count++],
                                    error);
            continue;
        }
        status = check_end(end, ends->option, shape, error);
        if (end->form == END_CELL)
            placed->cells[placed->cell_count++] = cell_at(shape, end->first);
        else
            placed->boxes[placed->box_count++] =
                (breadth_rectangle){cell_at(shape, end->first), cell_at(shape, end->last)};
    }
    return status;
}

void placed_ends_free(placed_ends *placed) {
    free(placed->cells);
    free(placed->boxes);
    *placed = (placed_ends){0};
}
