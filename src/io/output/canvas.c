#include "io/output/canvas.h"

#include <stdlib.h>

enum {
    ENLARGED_SIDE = 1200, /* what a small maze is enlarged towards */
    LARGEST_CELL = 48,
    LONGEST_UNREDUCED = 4096,
    REDUCED_SIDE = 2048,
    THINNEST = 24,     /* a sliver of a grid is stretched to this many pixels */
    LONGEST_VIEW = 640 /* of a volume */
};

static int larger(int a, int b) { return a > b ? a : b; }

/* Patches are even, or the alternate rows of rooms and walls in a maze would show as stripes. */
static uint64_t even_up(uint64_t cells) { return cells == 1 ? 1 : cells + cells % 2; }

static axis scale_axis(uint64_t length, breadth_shape shape) {
    const uint64_t longest = most_of(shape.layers, most_of(shape.rows, shape.cols));
    axis axis = {.cells = 1, .pixels = 1};
    if (shape.axes == 3 && longest > LONGEST_VIEW)
        axis.cells = even_up(divide_up(longest, LONGEST_VIEW));
    else if (shape.axes == 3)
        axis.pixels = LONGEST_VIEW / (unsigned)longest;
    else if (longest > LONGEST_UNREDUCED)
        axis.cells = even_up(divide_up(longest, REDUCED_SIDE));
    else if (longest <= LONGEST_UNREDUCED / 2)
        axis.pixels = (unsigned)larger(2, ENLARGED_SIDE / (int)longest);
    if (axis.pixels > LARGEST_CELL) axis.pixels = LARGEST_CELL;
    if (length * axis.pixels / axis.cells < THINNEST) {
        axis.cells = length < THINNEST ? 1 : even_up(length / THINNEST);
        axis.pixels = (unsigned)divide_up(THINNEST, length);
    }
    axis.patches = divide_up(length, axis.cells);
    return axis;
}

static int pixels_of(axis axis) { return (int)(axis.patches * axis.pixels); }

bool canvas_begin(run *run, canvas *canvas, breadth_shape shape) {
    const bool is_volume = shape.axes == 3;
    const axis across = scale_axis(shape.cols, shape), down = scale_axis(shape.rows, shape),
               deep = is_volume ? scale_axis(shape.layers, shape) : (axis){1, 1, 0};
    const int width = pixels_of(across), height = pixels_of(down), depth = pixels_of(deep);
    const int side = larger(width, height) + depth;
    const int cell = (int)(shape.layers > most_of(shape.rows, shape.cols) ? deep
                           : shape.rows > shape.cols                      ? down
                                                                          : across)
                         .pixels;
    int marker_width = larger(cell * 3 / 4, side / 64);
    /* Sharing the cell's parity keeps the path in the middle of its corridor. */
    int path_width = cell >= 6   ? larger(cell / 5 * 2, 4) + cell % 2
                     : cell >= 2 ? cell
                                 : side / 700 + 1;
    int frame = larger(side / 64, (marker_width - cell) / 2 + 4);
    const int more = is_volume ? depth + frame : 0;
    *canvas = (struct canvas){.shape = shape,
                              .views = {[FROM_FRONT] = {across, down, {frame, frame}},
                                        [FROM_SIDE] = {deep, down, {width + 2 * frame, frame}},
                                        [FROM_TOP] = {across, deep, {frame, height + 2 * frame}}},
                              .view_count = is_volume ? MOST_VIEWS : 1,
                              .width = width + 2 * frame + more,
                              .height = height + 2 * frame + more,
                              .frame = frame,
                              .path_width = path_width,
                              .marker_width = marker_width,
                              .is_fine = cell < 4};
    canvas->inks = memory_alloc(run, (size_t)canvas->width, (size_t)canvas->height);
    if (canvas->inks)
        memset(canvas->inks, INK_FRAME, (size_t)canvas->width * (size_t)canvas->height);
    return canvas->inks != NULL;
}

static uint8_t mix(uint8_t from, uint8_t to, int part, int whole) {
    return (uint8_t)((from * (whole - part) + to * part + whole / 2) / whole);
}

/* Spreads `count` evenly spaced stops over the inks from `first` to `last`. */
static void blend(colour *palette, int first, int last, const colour *stops, int count) {
    const int whole = last - first;
    for (int ink = first; ink <= last; ink++) {
        int position = (ink - first) * (count - 1), part = position % whole;
        colour from = stops[position / whole], to = stops[position / whole + (part != 0)];
        palette[ink] =
            (colour){mix(from.red, to.red, part, whole), mix(from.green, to.green, part, whole),
                     mix(from.blue, to.blue, part, whole)};
    }
}

void canvas_palette(colour palette[INK_COUNT], bool shows_terrain) {
    /* Muted, and never as dark as wall, so that a red route stands out on all of it. */
    static const colour earths[] = {
        {250, 247, 228}, {200, 216, 170}, {140, 172, 146}, {92, 124, 128}};
    static const colour greys[] = {{24, 28, 38}, {250, 249, 245}};
    /* Samples of viridis, which rises evenly in lightness, less the end that is as dark as wall. */
    static const colour hues[] = {{71, 45, 123},  {59, 82, 139}, {44, 114, 142}, {33, 145, 140},
                                  {40, 174, 128}, {94, 201, 98}, {173, 220, 48}, {253, 231, 37}};
    blend(palette, INK_WALL, INK_FLOOR, greys, sizeof greys / sizeof *greys);
    if (shows_terrain)
        blend(palette, INK_NEAR, INK_FAR, earths, sizeof earths / sizeof *earths);
    else
        blend(palette, INK_NEAR, INK_FAR, hues, sizeof hues / sizeof *hues);
    palette[INK_PATH] = (colour){240, 62, 48};
    palette[INK_START] = (colour){0, 168, 107};
    palette[INK_GOAL] = (colour){33, 102, 240};
    palette[INK_HALO] = (colour){255, 255, 255};
    palette[INK_FRAME] = (colour){96, 104, 120};
}

static uint8_t *pixel_at(const canvas *canvas, int x, int y) {
    return canvas->inks + (ptrdiff_t)y * canvas->width + x;
}

void canvas_fill_patches(canvas *canvas, view_name name, uint64_t patch_row, const uint8_t *inks) {
    const view *view = &canvas->views[name];
    const axis across = view->across;
    const int left = view->corner.x, top = view->corner.y + (int)(patch_row * view->down.pixels);
    uint8_t *line = pixel_at(canvas, left, top);
    for (uint64_t patch = 0; patch < across.patches; patch++)
        for (unsigned i = 0; i < across.pixels; i++) line[patch * across.pixels + i] = inks[patch];
    for (int y = 1; y < (int)view->down.pixels; y++)
        memcpy(pixel_at(canvas, left, top + y), line, across.patches * across.pixels);
}

static int middle_of(axis axis, uint64_t cell) {
    return (int)(cell / axis.cells * axis.pixels + axis.pixels / 2);
}

point canvas_centre_of(const canvas *canvas, view_name name, breadth_voxel cell) {
    const view *view = &canvas->views[name];
    return (point){
        view->corner.x + middle_of(view->across, name == FROM_SIDE ? cell.layer : cell.col),
        view->corner.y + middle_of(view->down, name == FROM_TOP ? cell.layer : cell.row)};
}

void canvas_disc(canvas *canvas, point centre, int width, uint8_t ink) {
    for (int down = 0; down < width; down++)
        for (int across = 0; across < width; across++) {
            int x = centre.x - width / 2 + across, y = centre.y - width / 2 + down;
            int dx = 2 * across + 1 - width, dy = 2 * down + 1 - width; /* in half pixels */
            if (dx * dx + dy * dy <= width * width && x >= 0 && x < canvas->width && y >= 0 &&
                y < canvas->height)
                *pixel_at(canvas, x, y) = ink;
        }
}

void canvas_stroke(canvas *canvas, point from, point to, int width, uint8_t ink) {
    int dx = to.x - from.x, dy = to.y - from.y, steps = larger(abs(dx), abs(dy));
    for (int step = 1; step <= steps; step++)
        canvas_disc(canvas, (point){from.x + dx * step / steps, from.y + dy * step / steps}, width,
                    ink);
}
