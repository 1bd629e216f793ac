#include "io/maze/picture/settle.h"

#include "io/maze/border.h"

#include <inttypes.h>
#include <libexif/exif-data.h>

enum { MOST_NOISE = 7 }; /* stray coloured pixels, where a lossy picture has sharp edges */

static bool open_marks(loader *load) {
    const blot *blots = load->pixels.marks.blots;
    size_t next[HUES] = {0};
    load->expected_rows = load->rows;
    for (uint64_t row = 0; row < breadth_grid_rows(load->grid); row++) {
        if (!loader_get_row(load, row)) return false;
        for (hue hue = HUE_GREEN; hue <= HUE_RED; hue++)
            for (; next[hue] < blots[hue].count && blots[hue].runs[next[hue]].row == row;
                 next[hue]++) {
                const pixel_run run = blots[hue].runs[next[hue]];
                for (uint64_t col = run.first; col < run.end; col++)
                    load->row.words[col / 64] |= UINT64_C(1) << col % 64;
            }
        if (!loader_add_row(load)) return false;
    }
    return loader_finish(load);
}

static bool take_ends(loader *load) {
    run *run = &load->in->run;
    colour_marks *marks = &load->pixels.marks;
    breadth_cell start, goal;
    const bool is_lossy = load->pixels.is_lossy;
    if (!colour_marks_find(marks, HUE_GREEN, is_lossy, &start) ||
        !colour_marks_find(marks, HUE_RED, is_lossy, &goal))
        return true;
    for (hue hue = HUE_GREEN; hue <= HUE_RED; hue++)
        marks->blots[hue].pixels = marks->blots[hue].walls = 0;
    return cell_list_add(run, &load->starts, start) && cell_list_add(run, &load->goals, goal) &&
           open_marks(load);
}

static bool check_colours(loader *load, uint64_t walls) {
    input *in = load->in;
    uint64_t coloured = 0, dark = 0;
    for (hue hue = HUE_GREEN; hue < HUES; hue++) {
        coloured += load->pixels.marks.blots[hue].pixels;
        dark += load->pixels.marks.blots[hue].walls;
    }
    const bool is_lossy = load->pixels.is_lossy;
    const uint64_t noise = is_lossy ? MOST_NOISE : 0;
    if (walls == 0 && coloured > noise && coloured < load->rows * load->cols)
        return input_fail(in,
                          "%s, so the picture has no walls; if that is not meant, see {threshold}",
                          in->how.ignore_marks ? "all that is dark is strongly coloured"
                                               : "its strong colours are all light");
    /* The walls may all be of one colour, which compression greys where they are thin. */
    if (in->how.ignore_marks || dark <= noise || walls - dark <= dark / (is_lossy ? 1 : 8))
        return true;
    return input_fail(in,
                      "%" PRIu64 " strongly coloured pixel%s dark enough to be wall; give "
                      "{ignore_marks} for a drawn route, or {threshold} 128 to go by the grey",
                      dark, dark == 1 ? " is" : "s are");
}

static bool check_tones(loader *load, uint64_t walls) {
    const uint64_t pixels = load->rows * load->cols;
    const uint8_t bits = load->pixels.tones.grey_bits;
    if (bits && is_black(bits) && !load->pixels.is_lossy)
        return input_fail(
            load->in,
            "the picture is all dark, but not all black; give {costs} if its greys are costs, "
            "{phases} to open one, or {threshold} N to make grey N and lighter %s",
            load->in->how.invert ? "wall" : "open");
    unsigned grey;
    const unsigned count = tones_count(&load->pixels.tones, pixels, load->pixels.is_lossy, &grey);
    if (count < 2 || (count == 2 && walls > 0 && walls < pixels) || !grey) return true;
    return input_fail(
        load->in,
        "grey %u could be wall or floor; give {threshold} N to make grey N and "
        "lighter %s, {costs} if the greys are costs, or a robot's map by its description",
        grey, load->in->how.invert ? "wall" : "open");
}

/* Orientations 5 to 8 store columns as rows. */
typedef struct turn {
    bool transposes, flips_rows, flips_cols; /* the flips are of the stored picture */
    uint64_t rows, cols;                     /* as stored */
} turn;

static breadth_cell flip(turn turn, breadth_cell cell) {
    return (breadth_cell){turn.flips_rows ? turn.rows - 1 - cell.row : cell.row,
                          turn.flips_cols ? turn.cols - 1 - cell.col : cell.col};
}

static breadth_cell transpose(turn turn, breadth_cell cell) {
    return turn.transposes ? (breadth_cell){cell.col, cell.row} : cell;
}

/* A grid gives its costs only by rows, so those are all held first. */
static bool add_stored_cell(loader *load, turn turn, breadth_cell cell) {
    if (load->in->how.costs) return loader_add_held(load, cell.row * turn.cols + cell.col, 1);
    return bit_list_push(&load->in->run, &load->row, breadth_grid_is_open(load->grid, cell));
}

bool picture_turn_upright(loader *load) {
    const unsigned orientation = load->pixels.orientation;
    if (orientation < 2 || orientation > 8) return true;
    if (load->layer_rows)
        return input_doubt(
            load->in,
            "the pages are marked as turned or flipped; {format} %s reads them as they are stored",
            load->format);
    for (uint64_t row = 0; load->in->how.costs && row < load->rows; row++)
        if (!loader_get_row(load, row) || !loader_hold_row(load)) return false;
    const turn turn = {orientation >= 5,
                       orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7,
                       orientation == 2 || orientation == 3 || orientation >= 7, load->rows,
                       load->cols};
    const breadth_cell size = transpose(turn, (breadth_cell){turn.rows, turn.cols});
    load->expected_rows = size.row;
    load->row.count = 0;
    for (breadth_cell at = {0}; at.row < size.row; at.row++) {
        for (at.col = 0; at.col < size.col; at.col++)
            if (!add_stored_cell(load, turn, flip(turn, transpose(turn, at)))) return false;
        if (!loader_add_row(load) || !input_poll(load->in, size.col)) return false;
    }
    for (size_t i = 0; i < load->starts.count; i++) {
        load->starts.cells[i] = transpose(turn, flip(turn, load->starts.cells[i]));
        load->goals.cells[i] = transpose(turn, flip(turn, load->goals.cells[i]));
    }
    return loader_finish(load);
}

bool picture_settle(loader *load) {
    const breadth_read_options *how = &load->in->how;
    breadth_rectangle box;
    uint64_t walls;
    return how->threshold_given ||
           ((how->ignore_marks || take_ends(load)) && border_find_walls(load, &box, &walls) &&
            check_colours(load, walls) && check_tones(load, walls));
}

bool picture_read_exif(loader *load, const uint8_t *exif, size_t length) {
    ExifData *tags = exif_data_new_from_data(exif, (unsigned)least_of(length, UINT16_MAX));
    if (!tags) return run_fail(&load->in->run, BREADTH_OUT_OF_MEMORY, "libexif is out of memory");
    const ExifEntry *entry = exif_content_get_entry(tags->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        load->pixels.orientation = exif_get_short(entry->data, exif_data_get_byte_order(tags));
    exif_data_unref(tags);
    return true;
}
