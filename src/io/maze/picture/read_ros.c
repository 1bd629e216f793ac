#include "io/maze/picture/read_ros.h"

#include "io/input/number.h"
#include "io/input/text.h"
#include "io/maze/picture/read_picture.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <yaml.h>

/* These bound libyaml's time and memory, which the run cannot count. */
enum { MOST_BYTES = 1 << 16, MOST_DEPTH = 16 };

typedef enum key {
    IMAGE,
    NEGATE,
    FREE_THRESH,
    OCCUPIED_THRESH,
    MODE,
    RESOLUTION,
    ORIGIN,
    OTHER_KEY
} key;
static const char *const KEYS[] = {"image", "negate",     "free_thresh", "occupied_thresh",
                                   "mode",  "resolution", "origin"};

typedef struct description {
    char image[PATH_MAX];
    bool negate, has[OTHER_KEY];
    double free_below, occupied_above;
    double resolution, origin[3]; /* NaN where they are not numbers */
    size_t origin_count;
} description;

static bool has_key(span text, const char *name) {
    for (span line, word; span_take_line(&text, &line);)
        for (bool is_first = true; span_take_field(&line, SPACES "{,\"'", &word);
             is_first = false) {
            if (is_first && *word.begin == '#') break;
            const size_t length = strlen(name);
            if (span_starts_with(word, name) &&
                (span_length(word) == length ? is_one_of(*line.begin, ":")
                                             : word.begin[length] == ':'))
                return true;
        }
    return false;
}

bool ros_is_next(input *in) {
    const span head = text_head(in);
    return span_contains(head, "image") && has_key(head, "image") &&
           (has_key(head, "free_thresh") || has_key(head, "origin") || has_key(head, "negate"));
}

/* NaN unless it is a number to YAML. */
static double real_of(span value) {
    double real;
    return !span_has(value, ',') && number_from_real(value, &real) ? real : (double)NAN;
}

static bool read_share(input *in, key key, span value, double *share) {
    *share = real_of(value);
    return (*share >= 0 && *share <= 1) || input_fail(in, "%s is \"%s\", but must be from 0 to 1",
                                                      KEYS[key], span_excerpt(value).text);
}

static void add_to_origin(description *map, span value) {
    if (map->origin_count++ < 3) map->origin[map->origin_count - 1] = real_of(value);
}

/* A map that lacks a sound one can still be searched by its cells. */
static breadth_frame frame_of(const description *map) {
    const double *origin = map->origin;
    if (map->origin_count != 3 || !isfinite(map->resolution + origin[0] + origin[1] + origin[2]))
        return (breadth_frame){0};
    return (breadth_frame){
        .resolution = map->resolution, .x = origin[0], .y = origin[1], .yaw = origin[2]};
}

static bool set_value(input *in, description *map, key key, span value) {
    if (map->has[key]) return input_fail(in, "%s is given twice", KEYS[key]);
    map->has[key] = true;
    if (key == RESOLUTION) map->resolution = real_of(value);
    if (key == RESOLUTION || key == ORIGIN) return true;
    if (key == FREE_THRESH) return read_share(in, key, value, &map->free_below);
    if (key == OCCUPIED_THRESH) return read_share(in, key, value, &map->occupied_above);
    if (key == MODE)
        return span_is(value, "trinary") || span_is(value, "scale") ||
               input_fail(in,
                          "the mode is \"%s\", but only trinary and scale say which cells are free",
                          span_excerpt(value).text);
    if (key == NEGATE) {
        map->negate = span_is(value, "1") || span_is(value, "true");
        return map->negate || span_is(value, "0") || span_is(value, "false") ||
               input_fail(in, "negate is \"%s\", but must be 0 or 1", span_excerpt(value).text);
    }
    if (span_is_empty(value) || span_length(value) >= sizeof map->image || span_has(value, '\0'))
        return input_fail(in, "image must be a file's name");
    memcpy(map->image, value.begin, span_length(value));
    return true;
}

static bool refuse_yaml(input *in, const yaml_parser_t *parser) {
    if (parser->error == YAML_MEMORY_ERROR)
        return run_fail(&in->run, BREADTH_OUT_OF_MEMORY, "libyaml is out of memory");
    in->line = parser->problem_mark.line + 1;
    return input_fail(in, "bad YAML: %s", parser->problem ? parser->problem : "it cannot be read");
}

/* The nodes directly inside the outer mapping are its keys and values, in turn. */
static bool read_events(input *in, yaml_parser_t *parser, description *map) {
    key current = OTHER_KEY;
    bool is_key = true, more = true;
    for (int depth = 0; more && run_ok(&in->run);) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) return refuse_yaml(in, parser);
        const yaml_event_type_t type = event.type;
        const bool opens = type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        const bool is_scalar = type == YAML_SCALAR_EVENT;
        in->line = event.start_mark.line + 1;
        char nothing[1] = "", *text = is_scalar ? (char *)event.data.scalar.value : nothing;
        const span value = {text, text + (is_scalar ? event.data.scalar.length : 0)};
        const bool is_node = opens || is_scalar || type == YAML_ALIAS_EVENT;
        if (depth == 2 && is_node && current == ORIGIN) add_to_origin(map, value);
        if (depth == 1 && is_node) {
            if (is_key)
                for (current = IMAGE; current < OTHER_KEY && strcmp(text, KEYS[current]) != 0;)
                    current++;
            else if (current != OTHER_KEY)
                set_value(in, map, current, value);
            is_key = !is_key;
        }
        depth += opens - (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT);
        if (depth > MOST_DEPTH)
            input_record_fault(in, "the YAML is past the limit of %d levels", MOST_DEPTH);
        more = type != YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    return run_ok(&in->run);
}

static bool read_description(input *in, description *map) {
    if (stream_want(in->stream, MOST_BYTES + 1))
        return input_fail(in, "the description is past the limit of %d bytes", MOST_BYTES);
    span text = {in->stream->at, in->stream->end};
    in->line = 1;
    if (!run_ok(&in->run) || !text_check(in, text)) return false;
    text_plain_spaces(&text);
    text_blank_fences(text);
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) return refuse_yaml(in, &parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.begin, span_length(text));
    const bool read = read_events(in, &parser, map);
    yaml_parser_delete(&parser);
    in->line = 0;
    if (read && !(map->has[IMAGE] && map->has[FREE_THRESH]))
        return input_fail(in, "a ROS map's description must give %s",
                          KEYS[map->has[IMAGE] ? FREE_THRESH : IMAGE]);
    return read;
}

/* Map savers write unknown cells as 205, which their own free_thresh of 0.25 would call free. */
static void classify_greys(loader *load, const description *map) {
    enum { UNKNOWN_DARKNESS = UINT8_MAX - 205 };
    for (unsigned darkness = 0; darkness <= UINT8_MAX; darkness++) {
        const double occupancy = darkness / 255.0;
        const bool is_unknown =
            darkness == UNKNOWN_DARKNESS ||
            (darkness && occupancy >= map->free_below && occupancy <= map->occupied_above);
        load->pixels.ros_is_open[map->negate ? darkness : UINT8_MAX - darkness] =
            is_unknown ? load->in->how.unknown_is_open : occupancy <= map->occupied_above;
    }
    load->pixels.unknown_grey = map->negate ? UNKNOWN_DARKNESS : UINT8_MAX - UNKNOWN_DARKNESS;
}

bool read_ros_description(loader *load) {
    input *in = load->in;
    description map = {.occupied_above = 0.65};
    if (in->how.threshold_given)
        return input_fail(in, "{threshold} does not apply to a ROS map, whose free_thresh decides");
    if (!read_description(in, &map)) return false;
    load->kind = MAZE_ROS;
    load->frame = frame_of(&map);
    classify_greys(load, &map);

    const char *slash = strrchr(in->name, '/');
    const int folder = *map.image == '/' || !slash ? 0 : (int)(slash + 1 - in->name);
    const size_t size = (size_t)folder + strlen(map.image) + sizeof "./";
    load->pixels.path = memory_alloc(&in->run, size, 1);
    if (load->pixels.path)
        snprintf(load->pixels.path, size, "%s%.*s%s", folder || *map.image == '/' ? "" : "./",
                 folder, in->name, map.image);
    return load->pixels.path;
}

bool read_ros(loader *load) {
    if (!read_ros_description(load)) return false;
    input *in = load->in;
    in->how.format = NULL;
    const char *own_name = in->name;
    char *path = load->pixels.path, *file = strrchr(path, '/') + 1, name[sizeof(breadth_error)];
    snprintf(name, sizeof name, "%.400s: image %s", own_name,
             span_excerpt((span){file, strchr(file, '\0')}).text);
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode))
        return input_fail(in, "the image is not a plain file");
    const bool read = input_switch_to(in, path, name) && read_picture(load);
    input_close_file(in); /* its name is about to go */
    in->name = own_name;
    in->line = 0;
    return read;
}
