/* The readers of mazes, rules, words and queries. */
#include "fuzz.h"

#include <arpa/inet.h>
#include <zlib.h>

static void require_inside(const breadth_grid *grid, const breadth_cell *cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        require(cells[i].row < breadth_grid_rows(grid) && cells[i].col < breadth_grid_cols(grid),
                "ends are inside the grid");
}

static bool try_maze(trial *t) {
    breadth_maze *maze;
    breadth_status status = breadth_read_maze(t->path, &t->how, &t->options, &maze, &t->error);
    if (!accepted(t, status, maze)) return false;
    require_inside(maze->grid, maze->starts, maze->start_count);
    require_inside(maze->grid, maze->goals, maze->goal_count);
    breadth_maze_free(maze);
    return true;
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
    bool any = false;
    for (int way = 0; way < 4; way++) any |= try_queries_on(t, way / 2 ? grid : NULL, way % 2);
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
READER(pnm, try_maze, "pnm")
READER(npy, try_maze, "npy")
READER(pairs, try_rules, NULL)
READER(arrows, try_rules, "arrows")
READER(words, try_words, NULL)
READER(json_words, try_words, "json")
READER(queries, try_queries, NULL)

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
    bool read = try_reader(try_maze, "png", mended, size);
    free(mended);
    return read;
}
