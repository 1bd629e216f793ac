/* Reads KIND:[LAYERSx]ROWSxCOLS[:DENSITY]. */
#include "grid/generate/spec.h"

#include "grid/generate/backtracker.h"
#include "grid/generate/eller.h"
#include "grid/generate/kruskal.h"
#include "grid/generate/maze.h"
#include "grid/generate/patterns.h"
#include "grid/generate/random.h"
#include "grid/generate/volume_maze.h"
#include "grid/storage/grid.h"

#include <stdlib.h>

#define DIGITS "0123456789"

static const grid_kind VOLUME_MAZE = {"kruskal", carve_volume_maze, generate_volume_maze, false,
                                      NULL};

static const grid_kind KINDS[] = {
    {"open", NULL, generate_open, false, &KINDS[0]},
    {"sites", NULL, generate_sites, true, &KINDS[1]},
    {"noise", NULL, generate_noise, true, NULL},
    {"rooms", NULL, generate_rooms, false, NULL},
    {"backtracker", carve_backtracker, generate_maze, false, NULL},
    {"kruskal", carve_kruskal, generate_maze, false, &VOLUME_MAZE},
    {"eller", carve_eller, generate_maze, false, NULL},
    {"braid", carve_backtracker, generate_braid, false, NULL},
    {"snake", NULL, generate_snake, false, NULL},
};

static const grid_kind *read_kind(const char **text) {
    size_t length = strcspn(*text, ":");
    for (const grid_kind *kind = KINDS; kind < KINDS + sizeof KINDS / sizeof *KINDS; kind++) {
        if (strlen(kind->name) != length || memcmp(kind->name, *text, length) != 0) continue;
        *text += length;
        return kind;
    }
    return NULL;
}

/* One of `separators`, then a number. One that overflows reads as the largest. */
static bool read_side(const char **text, const char *separators, uint64_t *side) {
    if (strspn(*text, separators) != 1) return false;
    const char *digits = *text + 1;
    *text = digits + strspn(digits, DIGITS);
    *side = strtoull(digits, NULL, 10);
    return *text > digits;
}

static bool read_shape(const char **text, breadth_shape *shape) {
    uint64_t first, second, third;
    if (!read_side(text, ":", &first) || !read_side(text, "xX", &second)) return false;
    *shape = flat_shape(first, second);
    if (**text && **text != ':') {
        if (!read_side(text, "xX", &third)) return false;
        *shape = (breadth_shape){3, first, second, third};
    }
    return !**text || **text == ':';
}

/* Such a maze numbers its rooms in 32 bits. */
static bool check_rooms(run *run, breadth_shape shape) {
    if (least_of(shape.layers, least_of(shape.rows, shape.cols)) == 1) return true;
    return (shape.layers + 1) / 2 * ((shape.rows + 1) / 2) * ((shape.cols + 1) / 2) <= UINT32_MAX ||
           run_fail(run, BREADTH_INVALID,
                    "a maze of three axes is past the limit of 2^32 rooms, or 3249 cells a side "
                    "for a cube");
}

/* Exactly the decimal times 2^32, rounded down. strtod() would round, and follow the locale. */
static bool read_density(const char *text, uint64_t *odds) {
    size_t whole_digits = strspn(text, DIGITS);
    const char *fraction = text + whole_digits + (text[whole_digits] == '.');
    size_t places = strspn(fraction, DIGITS);
    if (whole_digits + places == 0 || fraction[places]) return false;
    uint64_t whole = strtoull(text, NULL, 10);
    if (whole > 1 || (whole == 1 && strspn(fraction, "0") < places)) return false;
    uint64_t part = 0;
    while (places--) part = ((uint64_t)(fraction[places] - '0') * ODDS_CERTAIN + part) / 10;
    *odds = whole * ODDS_CERTAIN + part;
    return true;
}

bool generator_read_spec(generator *generator, const char *spec) {
    run *run = generator->run;
    if (!spec) return run_fail(run, BREADTH_INVALID, "the spec is missing");
    const char *rest = spec;
    generator->kind = read_kind(&rest);
    if (!generator->kind)
        return run_fail(run, BREADTH_INVALID,
                        "a spec is KIND:ROWSxCOLS, and the kinds are open, noise, sites, rooms, "
                        "backtracker, kruskal, eller, braid and snake; '%s' starts with none",
                        spec);
    if (!read_shape(&rest, &generator->shape))
        return run_fail(run, BREADTH_INVALID, "a size is ROWSxCOLS%s, as in %s:101x201, not '%s'",
                        generator->kind->in_a_volume ? " or LAYERSxROWSxCOLS" : "",
                        generator->kind->name, spec);
    if (generator->shape.axes == 3 && !generator->kind->in_a_volume)
        return run_fail(run, BREADTH_INVALID,
                        "only open, sites and kruskal take LAYERSxROWSxCOLS, not '%s'", spec);
    generator->density = ODDS_PERCENT(30);
    if (*rest && !generator->kind->takes_density)
        return run_fail(run, BREADTH_INVALID, "only noise and sites take a density, not '%s'",
                        spec);
    if (*rest && !read_density(rest + 1, &generator->density))
        return run_fail(run, BREADTH_INVALID,
                        "a density is a decimal from 0 to 1, such as 0.35, not '%s'", rest + 1);
    return grid_check_shape(run, generator->shape) &&
           (!generator->kind->carve || check_rooms(run, generator->shape));
}
