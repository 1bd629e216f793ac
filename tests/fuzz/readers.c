/* A reader must either give something sound, or refuse with a message that names the file. */
#include "fuzz.h"

#include <arpa/inet.h>
#include <unistd.h>
#include <utf8proc.h>
#include <zlib.h>

typedef struct trial {
    const char *path;
    breadth_read_options how;
    breadth_options options;
    breadth_error error;
} trial;

static void require_text(const char *text) {
    for (int32_t code; *text;) {
        ptrdiff_t length = utf8proc_iterate((const uint8_t *)text, -1, &code);
        require(length > 0, "text is UTF-8");
        text += length;
    }
}

static void check_warning(const char *message, void *context) {
    (void)context;
    require_text(message);
}

static bool accepted(const trial *t, breadth_status status, const void *loaded) {
    require((status == BREADTH_OK) == (loaded != NULL), "a handle comes with success alone");
    if (loaded || status == BREADTH_OUT_OF_MEMORY) return loaded != NULL;
    require(status == BREADTH_INVALID, t->error.message);
    require(strncmp(t->error.message, t->path, strlen(t->path)) == 0, t->error.message);
    require_text(t->error.message);
    return false;
}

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
static const struct target {
    const char *name, *format;
    bool (*read)(trial *t);
} TARGETS[] = {
    {"digits", NULL, try_maze}, {"json_rows", "json", try_maze},   {"drawn", "drawn", try_maze},
    {"map", "map", try_maze},   {"pnm", "pnm", try_maze},          {"png", "png", try_maze},
    {"npy", "npy", try_maze},   {"pairs", NULL, try_rules},        {"arrows", "arrows", try_rules},
    {"words", NULL, try_words}, {"json_words", "json", try_words}, {"queries", NULL, try_queries},
};

/* Otherwise nearly every change to a PNG would be refused for its checksum. */
static void mend_png_checksums(int file, const uint8_t *data, size_t size) {
    enum { SIGNATURE = 8, FIELD = 4, FRAMING = 3 * FIELD };
    uint32_t length;
    for (size_t at = SIGNATURE; at + FRAMING <= size; at += (size_t)length + FRAMING) {
        memcpy(&length, data + at, FIELD);
        length = ntohl(length);
        if (length > size - at - FRAMING) return;
        uint32_t sum = htonl((uint32_t)crc32(0, data + at + FIELD, length + FIELD));
        require(pwrite(file, &sum, FIELD, (off_t)(at + FRAMING - FIELD + length)) == FIELD,
                "the input can be mended");
    }
}

bool fuzz_reader(const char *name, const uint8_t *data, size_t size) {
    const struct target *target = TARGETS, *end = TARGETS + sizeof TARGETS / sizeof *TARGETS;
    while (target < end && strcmp(target->name, name) != 0) target++;
    require(target < end, "the target exists");

    stored_file file = store(data, size);
    if (strcmp(name, "png") == 0) mend_png_checksums(file.descriptor, data, size);
    trial t = {file.path, breadth_read_options_defaults(), .options = breadth_options_defaults()};
    t.how.format = target->format;
    t.options.max_memory = 16 << 20;
    t.options.on_warning = check_warning;
    bool plainly = target->read(&t);
    t.how.invert = t.how.ends_given = true;
    t.how.encoding = "UTF-16";
    bool recoded = size % 4 == 0 && target->read(&t);
    close(file.descriptor);
    return plainly || recoded;
}
