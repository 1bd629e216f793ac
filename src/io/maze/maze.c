/* Picks a maze's reader, and settles the ends that the file implies. */
#include "io/input/number.h"
#include "io/maze/border.h"
#include "io/maze/loader.h"

typedef struct owned_maze {
    breadth_maze maze;
    breadth_grid *grid;
    breadth_cell *starts, *goals;
    bool has_margin;
    box walls; /* if it has a margin */
} owned_maze;

static bool looks_like_pnm(input *in) {
    if (in->how.format)
        return input_format_is(in, "pnm") || input_format_is(in, "pbm") ||
               input_format_is(in, "pgm");
    if (!stream_want(in->stream, 3)) return false;
    const char *at = in->stream->at;
    return at[0] == 'P' && is_one_of(at[1], "123456") && is_one_of(at[2], SPACES "#");
}

static bool has_form(input *in, const char *name, const char *magic) {
    return in->how.format ? input_format_is(in, name) : stream_starts_with(in->stream, magic);
}

static bool read_any(loader *load) {
    input *in = &load->in;
    if (!input_check_format(in, "maze", "digits, json, drawn, map, png, pnm, pbm, pgm, npy"))
        return false;
    if (has_form(in, "png", "\x89PNG")) return read_png(load);
    if (has_form(in, "npy", "\x93NUMPY")) return read_npy(load);
    /* A raw picture must not be recoded, but an editor may have saved a plain one in any way. */
    if (stream_peek(in->stream) == 'P' && looks_like_pnm(in)) return read_pnm(load);
    return text_begin(in) && (looks_like_pnm(in) ? read_pnm(load) : read_text_maze(load));
}

static bool imply_corners(loader *load) {
    run *run = &load->in.run;
    breadth_cell last = {load->rows - 1, load->cols - 1};
    return (load->starts.count || cell_list_add(run, &load->starts, (breadth_cell){0, 0})) &&
           (load->goals.count || cell_list_add(run, &load->goals, last));
}

/* Gaps inside a margin are only suggested: the shortest way between them is often round the
 * outside, and its length would pass for an answer. */
static bool note_margin(loader *load, owned_maze *owned) {
    breadth_cell gaps[2];
    if (!border_find_walls(&load->in.run, owned->grid, &owned->walls)) return false;
    box walls = owned->walls;
    if (!load->in.how.ends_given && border_find_gaps(owned->grid, walls, gaps))
        input_warn(&load->in,
                   "the picture has an open margin, which a path could follow; crop it to rows "
                   "%" PRIu64 "-%" PRIu64 " and columns %" PRIu64 "-%" PRIu64
                   ", or try {starts} %" PRIu64 ",%" PRIu64 " {goals} %" PRIu64 ",%" PRIu64,
                   walls.first.row, walls.last.row, walls.first.col, walls.last.col, gaps[0].row,
                   gaps[0].col, gaps[1].row, gaps[1].col);
    return true;
}

static bool study_picture(loader *load, owned_maze *owned) {
    run *run = &load->in.run;
    uint64_t pixels = load->rows * load->cols;
    load->in.line = 0;
    if (load->mid_greys * 20 > pixels)
        input_warn(&load->in,
                   "%.0f%% of the pixels are mid grey; grey %u and lighter is taken as %s "
                   "(see {threshold})",
                   100.0 * (double)load->mid_greys / (double)pixels, load->in.how.threshold,
                   load->in.how.invert ? "wall" : "open");
    box whole = {{0, 0}, {load->rows - 1, load->cols - 1}};
    owned->has_margin = border_is_open(owned->grid, whole);
    if (owned->has_margin) return note_margin(load, owned);
    breadth_cell gaps[2];
    return !border_find_gaps(owned->grid, whole, gaps) ||
           (cell_list_add(run, &load->starts, gaps[0]) &&
            cell_list_add(run, &load->goals, gaps[1]));
}

static bool complete(loader *load, owned_maze *owned) {
    owned->grid = loader_finish(load);
    if (!owned->grid || !(load->is_picture ? study_picture(load, owned) : imply_corners(load)))
        return false;
    owned->starts = load->starts.cells;
    owned->goals = load->goals.cells;
    owned->maze = (breadth_maze){owned->grid, owned->starts, owned->goals, load->starts.count,
                                 load->goals.count};
    load->starts = load->goals = (cell_list){0};
    return true;
}

breadth_status breadth_read_maze(const char *path, const breadth_read_options *how,
                                 const breadth_options *options, breadth_maze **maze,
                                 breadth_error *error) {
    loader load = {0};
    owned_maze *owned = NULL;
    if (input_open(&load.in, path, how, options, error) && read_any(&load))
        owned = memory_zeroed(&load.in.run, 1, sizeof *owned);
    *maze = owned ? &owned->maze : NULL;
    if (owned && !complete(&load, owned)) {
        breadth_maze_free(*maze);
        *maze = NULL;
    }
    loader_release(&load);
    return input_close(&load.in);
}

bool breadth_maze_has_margin(const breadth_maze *maze) {
    return ((const owned_maze *)maze)->has_margin;
}

bool breadth_maze_path_uses_margin(const breadth_maze *maze, const breadth_result *result) {
    const owned_maze *owned = (const owned_maze *)maze;
    if (!owned->has_margin || box_is_empty(owned->walls)) return false;
    for (breadth_grid_cursor cursor = {0}; breadth_grid_result_next(result, &cursor);)
        if (!box_holds(owned->walls, cursor.cell)) return true;
    return false;
}

void breadth_maze_free(breadth_maze *maze) {
    owned_maze *owned = (owned_maze *)maze;
    if (!owned) return;
    breadth_grid_free(owned->grid);
    memory_free(NULL, owned->starts);
    memory_free(NULL, owned->goals);
    memory_free(NULL, owned);
}

typedef struct owned_list {
    breadth_maze_list list;
    breadth_maze **mazes;
    size_t capacity;
} owned_list;

/* Passes over blank lines, and gives the next line, which stays unread. */
static bool peek_line(input *in, span *line) {
    for (int c; (c = stream_peek(in->stream)) == '\n' || c == '\r'; in->stream->at++)
        in->line += c == '\n';
    stream_want(in->stream, 64);
    span rest = {in->stream->at, in->stream->end};
    return span_take_line(&rest, line);
}

static bool read_case(loader *load, owned_list *owned) {
    run *run = &load->in.run;
    if (!memory_reserve(run, &owned->mazes, &owned->capacity, owned->list.count + 1,
                        sizeof(void *)))
        return false;
    owned_maze *maze = memory_zeroed(run, 1, sizeof *maze);
    if (!maze) return false;
    owned->mazes[owned->list.count++] = &maze->maze;
    load->rows = load->cols = load->promised_rows = load->promised_cols = 0;
    return read_text_maze(load) && complete(load, maze);
}

static bool read_cases(loader *load, owned_list *owned) {
    input *in = &load->in;
    span line;
    uint64_t count = 0;
    if (!text_begin(in)) return false;
    if (peek_line(in, &line) && span_length(line) == 1 && number_from_digits(line, &count))
        text_read_line(in, &line);
    while (peek_line(in, &line) && !span_is(line, "0 0"))
        if (!read_case(load, owned)) return false;
    owned->list.mazes = (const breadth_maze *const *)owned->mazes;
    if (count && count != owned->list.count)
        return input_fail(in, "there are %zu cases, but the first line gives %" PRIu64,
                          owned->list.count, count);
    return owned->list.count ? run_ok(&in->run) : input_fail(in, "the input is empty");
}

breadth_status breadth_read_maze_cases(const char *path, const breadth_read_options *how,
                                       const breadth_options *options, breadth_maze_list **list,
                                       breadth_error *error) {
    loader load = {.is_case = true};
    owned_list *owned = NULL;
    if (input_open(&load.in, path, how, options, error))
        owned = memory_zeroed(&load.in.run, 1, sizeof *owned);
    *list = owned ? &owned->list : NULL;
    if (owned && !read_cases(&load, owned)) {
        breadth_maze_list_free(*list);
        *list = NULL;
    }
    loader_release(&load);
    return input_close(&load.in);
}

void breadth_maze_list_free(breadth_maze_list *list) {
    owned_list *owned = (owned_list *)list;
    if (!owned) return;
    for (size_t i = 0; i < list->count; i++) breadth_maze_free(owned->mazes[i]);
    memory_free(NULL, owned->mazes);
    memory_free(NULL, owned);
}
