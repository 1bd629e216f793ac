/* The readers of mazes, rules, words and queries. */
#include "fuzz.h"

#include <arpa/inet.h>
#include <unistd.h>
#include <zlib.h>

static void require_inside(const breadth_grid *grid, const breadth_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        require(cells[i].row < breadth_grid_rows(grid) && cells[i].col < breadth_grid_cols(grid),
                "ends are inside the grid");
}

static void require_sound(const breadth_maze *maze) {
    require_inside(maze->grid, maze->starts, maze->start_count);
    require_inside(maze->grid, maze->goals, maze->goal_count);
}

static bool try_maze(trial *t) {
    breadth_maze *maze;
    breadth_status status = breadth_read_maze(t->path, &t->how, &t->options, &maze, &t->error);
    if (!accepted(t, status, maze)) return false;
    require_sound(maze);
    breadth_maze_free(maze);
    return true;
}

static bool try_cases(trial *t) {
    breadth_maze_list *list;
    breadth_status status =
        breadth_read_maze_cases(t->path, &t->how, &t->options, &list, &t->error);
    if (!accepted(t, status, list)) return false;
    for (size_t i = 0; i < list->count; i++) require_sound(list->mazes[i]);
    breadth_maze_list_free(list);
    return true;
}

static bool try_legends(trial *t) {
    static const char *const legends[][4] = {
        {"1%█", NULL, "2P", NULL}, {NULL, "0_.G", NULL, "3$"}, {"1#,", "0. ", NULL, NULL}};
    bool any = false;
    for (size_t i = 0; i < sizeof legends / sizeof *legends; i++) {
        t->how.wall_symbols = legends[i][0];
        t->how.open_symbols = legends[i][1];
        t->how.start_symbols = legends[i][2];
        t->how.goal_symbols = legends[i][3];
        t->how.collapse = i == 0;
        any |= try_maze(t);
    }
    return any;
}

/* As costs, by a phase, and as it is. */
static bool try_values(trial *t) {
    trial costs = *t, phases = *t;
    costs.how.costs = true;
    costs.how.cost_rule.zero = BREADTH_ZERO_WALL;
    phases.how.phases = &(double){1};
    phases.how.phase_count = 1;
    const bool has_costs = try_maze(&costs), has_phases = try_maze(&phases);
    return try_maze(t) || has_costs || has_phases;
}

static bool try_table(trial *t) {
    trial literal = *t, layered = *t, cases = *t;
    literal.how.format = "csv";
    layered.how.layers = cases.how.costs = true;
    try_values(&literal);
    try_values(&layered);
    try_cases(&cases);
    return try_values(t);
}

static bool try_picture(trial *t) {
    const bool read = try_values(t);
    t->how.collapse = t->how.ignore_marks = true;
    return read && try_maze(t);
}

static void require_word(const char *word) {
    require(*word && !strpbrk(word, "\t\r\n"), "a word fits in a line of output");
    require_text(word);
}

static bool try_rules(trial *t) {
    breadth_rule_list *list;
    breadth_status status = breadth_read_rules(t->path, &t->how, &t->options, &list, &t->error);
    if (!accepted(t, status, list)) return false;
    for (size_t i = 0; i < list->count; i++) {
        require_word(list->rules[i].left);
        if (*list->rules[i].right) require_word(list->rules[i].right);
    }
    if (list->start) require_word(list->start);
    if (list->goal) require_word(list->goal);
    breadth_rule_list_free(list);
    return true;
}

static bool try_words(trial *t) {
    breadth_word_list *list;
    breadth_status status = breadth_read_words(t->path, &t->how, &t->options, &list, &t->error);
    if (!accepted(t, status, list)) return false;
    for (size_t i = 0; i < list->count; i++) require_word(list->words[i]);
    if (list->start) require_word(list->start);
    if (list->goal) require_word(list->goal);
    breadth_word_list_free(list);
    return true;
}

static bool try_queries_on(trial *t, const breadth_grid *grid, bool exploring) {
    breadth_query_list *list;
    breadth_status status =
        breadth_read_queries(t->path, grid, exploring, &t->how, &t->options, &list, &t->error);
    if (!accepted(t, status, list)) return false;
    if (grid) require_inside(grid, list->start_cells, list->count);
    if (grid) require_inside(grid, list->goal_cells, list->count);
    for (size_t i = 0; !grid && i < list->count; i++) {
        require_word(list->start_texts[i]);
        require_word(list->goal_texts[i]);
    }
    breadth_query_list_free(list);
    return true;
}

static bool try_queries(trial *t) {
    static const uint8_t cells[4 * 6];
    breadth_grid *grid;
    require(breadth_grid_new(4, 6, cells, NULL, &grid, NULL) == BREADTH_OK, "a small grid fits");
    t->how.maze_path = "a.map";
    bool any = false;
    for (int way = 0; way < 4; way++) any |= try_queries_on(t, way / 2 ? grid : NULL, way % 2);
    breadth_grid_free(grid);
    require(breadth_grid_generate("open:2x3x4", 0, NULL, &grid, NULL) == BREADTH_OK,
            "a small volume fits");
    any |= try_queries_on(t, grid, false);
    breadth_query_list *list;
    const breadth_status status = breadth_read_scenario(t->path, &t->options, &list, &t->error);
    if (accepted(t, status, list)) breadth_query_list_free(list);
    t->how.frame = &(breadth_frame){.resolution = 0.5, .rows = 3, .cols = 4};
    any |= try_queries_on(t, grid, true);
    t->how.frame = NULL;
    breadth_grid_free(grid);
    return any;
}

/* Where the format is NULL, the target also covers the choice of reader. */
#define READER(name, read, format)                                                                 \
    bool fuzz_##name(const uint8_t *data, size_t size) {                                           \
        return try_reader(read, format, data, size);                                               \
    }

READER(digits, try_maze, NULL)
READER(json_rows, try_maze, "json")
READER(drawn, try_maze, "drawn")
READER(map, try_maze, "map")
READER(legends, try_legends, NULL)
READER(cases, try_cases, NULL)
READER(pnm, try_picture, "pnm")
READER(bmp, try_picture, "bmp")
READER(gif, try_picture, "gif")
READER(jpeg, try_picture, "jpeg")
READER(npy, try_values, "npy")
READER(table, try_table, NULL)
READER(asc, try_values, NULL)
READER(voxels, try_maze, NULL)
READER(tiff, try_picture, NULL)
READER(pairs, try_rules, NULL)
READER(arrows, try_rules, "arrows")
READER(thue, try_rules, "thue")
READER(wolfram, try_rules, "wolfram")
READER(tpdb, try_rules, "tpdb")
READER(words, try_words, NULL)
READER(json_words, try_words, "json")
READER(queries, try_queries, NULL)

/* The description names a picture that is in memory. A slash or an escape could name any file on
 * the machine, so inputs with those are passed over. */
bool fuzz_ros(const uint8_t *data, size_t size) {
    enum { PICTURE = 99 }; /* a descriptor, and so the name of a file beside the input */
    static const char picture[] = "P3 2 1 255 205 205 205 254 254 0";
    if (memchr(data, '/', size) || memchr(data, '\\', size)) return false;
    const stored_file file = store((const uint8_t *)picture, sizeof picture - 1);
    require(dup2(file.descriptor, PICTURE) == PICTURE, "the picture can be named");
    const bool read = try_reader(try_maze, "ros", data, size);
    close(file.descriptor);
    close(PICTURE);
    return read;
}

/* Mends the checksums, for which nearly every changed PNG would otherwise be refused. */
bool fuzz_png(const uint8_t *data, size_t size) {
    enum { SIGNATURE = 8, FIELD = 4, FRAMING = 3 * FIELD };
    uint8_t *mended = malloc(size + 1);
    require(mended != NULL, "the input can be copied");
    memcpy(mended, data, size);
    uint32_t length;
    for (size_t at = SIGNATURE; at + FRAMING <= size; at += (size_t)length + FRAMING) {
        memcpy(&length, data + at, FIELD);
        length = ntohl(length);
        if (length > size - at - FRAMING) break;
        uint32_t sum = htonl((uint32_t)crc32(0, data + at + FIELD, length + FIELD));
        memcpy(mended + at + FRAMING - FIELD + length, &sum, FIELD);
    }
    bool read = try_reader(try_picture, "png", mended, size);
    free(mended);
    return read;
}
