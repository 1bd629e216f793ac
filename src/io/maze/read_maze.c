/* Reads a file of one maze or of several: picks the reader, and lists the cases. */
#include "io/input/text.h"
#include "io/maze/maze.h"
#include "io/maze/picture/read_picture.h"
#include "io/maze/picture/read_ros.h"
#include "io/maze/text/heading.h"
#include "io/maze/text/legend.h"
#include "io/maze/text/read_text.h"
#include "io/maze/text/read_voxels.h"
#include "io/maze/values/read_asc.h"
#include "io/maze/values/read_npy.h"

#include <stdio.h>

typedef struct maze_reader {
    bool (*read)(loader *load);
    bool is_text, is_picture;
} maze_reader;

/* Costs and phases say which cells are open, so nothing else may. */
static bool check_value_options(input *in, maze_reader reader) {
    const breadth_read_options *how = &in->how;
    if (!how->costs && !how->phase_count) return true;
    if (how->phase_count && !run_require(&in->run, how->phases)) return false;
    if (how->costs && (how->phase_count || how->invert || how->collapse))
        return input_fail(in, "{costs} does not go with {phases}, {invert} or {collapse}");
    if (legend_is_given(how) || how->threshold_given || how->ignore_marks)
        return input_fail(in, "{costs} and {phases} do not go with {threshold}, {ignore_marks} or "
                              "a legend such as {wall_symbols}");
    if (reader.read == read_ros)
        return input_fail(
            in, "{costs} and {phases} do not apply to a ROS map's description; give its picture");
    return (reader.read != read_voxels && !input_format_is(in, "drawn, map")) ||
           input_fail(in, "{costs} and {phases} need numbers, but this has only walls and floor");
}

static bool check_options(input *in, maze_reader reader) {
    if (!check_value_options(in, reader)) return false;
    if (!reader.is_text && in->how.layers)
        return input_fail(in, "{layers} is for blocks of text, but this is %s",
                          reader.is_picture ? "a picture" : "an array");
    if (!reader.is_text && legend_is_given(&in->how))
        return input_fail(in,
                          "{wall_symbols}, {open_symbols}, {start_symbols} and {goal_symbols} "
                          "are for text, but this is %s",
                          reader.is_picture ? "a picture" : "an array");
    if (!reader.is_picture && in->how.ignore_marks)
        return input_fail(in, "{ignore_marks} is for pictures, but this is %s",
                          reader.is_text ? "text" : "an array");
    if (reader.read != read_ros && in->how.unknown_is_open)
        return input_fail(in, "{unknown_is_open} is for a ROS map, given by its description");
    return legend_check(in);
}

static bool choose_reader(input *in, maze_reader *reader) {
    if (!input_check_format(in, "maze",
                            "digits, csv, json, drawn, map, 3dmap, asc, " PICTURE_FORMATS
                            ", ros, npy, raw"))
        return false;
    const bool named = in->how.format;
    if (input_format_is(in, "csv") && !in->how.costs && !in->how.phase_count)
        in->how.format = "digits";
    *reader = (maze_reader){.read = read_raw};
    if (in->how.shape.axes && named && !input_format_is(in, "raw"))
        return input_fail(in, "{shape} is for raw bytes, and not for {format} %s", in->how.format);
    if (in->how.shape.axes || input_format_is(in, "raw")) return check_options(in, *reader);
    *reader = (maze_reader){.read = read_npy};
    if (named ? input_format_is(in, "npy") : stream_starts_with(in->stream, "\x93NUMPY"))
        return check_options(in, *reader);
    /* A raw picture must not be recoded, but an editor may have saved a plain one in any way. */
    const bool may_be_text =
        input_format_is(in, "pnm, pbm, pgm, ppm") && stream_peek(in->stream) != 'P';
    if ((may_be_text || !picture_is_next(in)) && !text_begin(in)) return false;
    if (picture_is_next(in))
        *reader = (maze_reader){read_picture, .is_picture = true};
    else if (named ? input_format_is(in, "ros") : ros_is_next(in))
        *reader = (maze_reader){read_ros, .is_picture = true};
    else if (named ? input_format_is(in, "asc") : asc_is_next(in))
        *reader = (maze_reader){.read = read_asc};
    else if (named ? input_format_is(in, "3dmap") : voxels_are_next(in))
        *reader = (maze_reader){.read = read_voxels};
    else
        *reader = (maze_reader){read_text_maze, .is_text = true};
    return check_options(in, *reader);
}

breadth_status breadth_read_maze(const char *path, const breadth_read_options *how,
                                 const breadth_options *options, breadth_maze **maze,
                                 breadth_error *error) {
    input in;
    loader load = {.in = &in};
    maze_reader reader;
    bool read = input_open(&in, path, how, options, error) && choose_reader(&in, &reader) &&
                reader.read(&load);
    *maze = read ? maze_from_loader(&load, 0) : NULL;
    loader_release(&load);
    return input_close(&in);
}

void breadth_maze_picture_path(const char *path, const breadth_read_options *how,
                               char *picture_path, size_t size) {
    input in;
    loader load = {.in = &in};
    maze_reader reader;
    const bool has_one = input_open(&in, path, how, NULL, NULL) && choose_reader(&in, &reader) &&
                         reader.read == read_ros && read_ros_description(&load);
    snprintf(picture_path, size, "%s", has_one ? load.pixels.path : "");
    loader_release(&load);
    input_close(&in);
}

typedef struct owned_list {
    breadth_maze_list list;
    breadth_maze **mazes;
    size_t capacity;
} owned_list;

/* `sized` says whether the last case declared its size, and then whether this one does. */
static bool add_case(input *in, maze_reader reader, owned_list *owned, bool *sized) {
    if (!memory_reserve(&in->run, &owned->mazes, &owned->capacity, owned->list.count + 1,
                        sizeof(void *)))
        return false;
    owned->list.mazes = (const breadth_maze *const *)owned->mazes;
    loader load = {.in = in, .is_case = true};
    const uint64_t line = reader.is_text ? in->line + 1 : 0;
    bool read = reader.read(&load);
    if (read && *sized && !load.declared_rows) {
        in->line = line;
        read = input_fail(in, "expected the next maze's size; has the one above more rows than "
                              "its size gives?");
    }
    *sized = load.declared_rows;
    breadth_maze *maze = read ? maze_from_loader(&load, line) : NULL;
    loader_release(&load);
    if (maze) owned->mazes[owned->list.count++] = maze;
    return maze != NULL;
}

static bool read_cases(input *in, owned_list *owned) {
    maze_reader reader;
    bool sized = false;
    if (!choose_reader(in, &reader)) return false;
    if (!reader.is_text) return add_case(in, reader, owned, &sized);
    uint64_t count;
    const bool counted = heading_take_count(in, &count);
    const uint64_t count_line = in->line;
    while (heading_has_next_case(in, sized))
        if (!add_case(in, reader, owned, &sized)) return false;
    in->line = count_line;
    if (counted && count != owned->list.count)
        return input_fail(in, "the count of mazes is %" PRIu64 ", but the file holds %zu", count,
                          owned->list.count);
    return owned->list.count ? run_ok(&in->run) : input_fail(in, "there are no mazes");
}

breadth_status breadth_read_maze_cases(const char *path, const breadth_read_options *how,
                                       const breadth_options *options, breadth_maze_list **list,
                                       breadth_error *error) {
    input in;
    owned_list *owned = NULL;
    if (input_open(&in, path, how, options, error))
        owned = memory_zeroed(&in.run, 1, sizeof *owned);
    *list = owned ? &owned->list : NULL;
    if (owned && !read_cases(&in, owned)) {
        breadth_maze_list_free(*list);
        *list = NULL;
    }
    return input_close(&in);
}

void breadth_maze_list_free(breadth_maze_list *list) {
    owned_list *owned = (owned_list *)list;
    if (!owned) return;
    for (size_t i = 0; i < list->count; i++) breadth_maze_free(owned->mazes[i]);
    memory_free(NULL, owned->mazes);
    memory_free(NULL, owned);
}
