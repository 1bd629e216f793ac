/* Fails each allocation in turn, and then squeezes the memory limit. Every job must either give
 * its usual answers or say that it ran out of memory, and must hold nothing afterwards. */
#include "api/allocator.h"
#include "api/attempt.h"
#include "support/scratch.h"

#include <breadth/io.h>
#include <glob.h>

typedef void job(attempt *attempt, const char *argument);

static size_t count_entries(const char *pattern) {
    glob_t found;
    size_t count = glob(pattern, GLOB_PERIOD, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

/* `usual` is NULL when the job must succeed. */
static attempt make_attempt(job *job, const char *argument, breadth_options options,
                            const attempt *usual) {
    const size_t files = count_entries("*"), descriptors = count_entries("/proc/self/fd/*");
    attempt attempt = {options, .verify = true};
    job(&attempt, argument);
    if (attempt.status != BREADTH_OK && (!usual || attempt.status != BREADTH_OUT_OF_MEMORY))
        fail_msg("%s: status %d: %s", argument, attempt.status, attempt.error.message);
    if (attempt.status != BREADTH_OK) assert_non_null(strstr(attempt.error.message, "memory"));
    if (attempt.status == BREADTH_OK && usual) assert_int_equal(attempt.digest, usual->digest);
    if (allocator_blocks_held() || allocator_bytes_mapped()) fail_msg("%s leaks", argument);
    assert_int_equal(count_entries("/proc/self/fd/*"), descriptors);
    if (usual) assert_int_equal(count_entries("*"), files);
    return attempt;
}

static void starve(job *job, const char *argument, breadth_options options) {
    allocator_refuse(SIZE_MAX, SIZE_MAX);
    const attempt usual = make_attempt(job, argument, options, NULL);
    size_t turn = 0, failures = 0;
    do {
        /* Once as a passing shortage, and once as a lasting one. */
        allocator_refuse(turn / 2, turn % 2 ? SIZE_MAX : turn / 2);
        failures += make_attempt(job, argument, options, &usual).status != BREADTH_OK;
        turn++;
    } while (allocator_has_refused());
    assert_true(failures > 0);

    allocator_refuse(SIZE_MAX, SIZE_MAX);
    for (options.max_memory = 64; make_attempt(job, argument, options, &usual).status != BREADTH_OK;
         options.max_memory += options.max_memory / 4)
        assert_in_range(options.max_memory, 0, 1 << 30);
}

static void starve_alone_and_in_a_team(job *job, const char *argument) {
    starve(job, argument, breadth_options_defaults());
    starve(job, argument, stressed(2));
}

static breadth_grid *generate(attempt *attempt, const char *spec) {
    breadth_grid *grid;
    attempt_ok(attempt, breadth_grid_generate(spec, 3, &attempt->options, &grid, &attempt->error));
    return grid;
}

static void digest_grid(attempt *attempt, const breadth_grid *grid) {
    uint64_t bits[1024];
    for (uint64_t row = 0; row < breadth_grid_rows(grid); row++) {
        breadth_grid_get_row(grid, row, bits);
        attempt_digest(attempt, bits, (breadth_grid_cols(grid) + 63) / 64 * sizeof *bits);
    }
}

static void generate_grid(attempt *attempt, const char *spec) {
    breadth_grid *grid = generate(attempt, spec);
    if (grid) digest_grid(attempt, grid);
    breadth_grid_free(grid);
}

static void generators(void **state) {
    (void)state;
    static const char *const specs[] = {"noise:1500x1500", "braid:50x70", "eller:50x70",
                                        "kruskal:261x261"};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        starve_alone_and_in_a_team(generate_grid, specs[i]);
}

/* Large enough to be remapped as it grows. */
static void build_grid(attempt *attempt, const char *name) {
    (void)name;
    uint64_t bits[1024] = {0};
    breadth_grid_builder *builder;
    attempt_ok(attempt,
               breadth_grid_builder_new(65536, &attempt->options, &builder, &attempt->error));
    for (; bits[0] < 600 && attempt->status == BREADTH_OK; bits[0]++)
        attempt_ok(attempt, breadth_grid_builder_add_row(builder, bits, &attempt->error));
    breadth_grid *grid = NULL;
    if (attempt->status != BREADTH_OK) {
        breadth_grid_builder_free(builder);
    } else if (attempt_ok(attempt, breadth_grid_builder_finish(builder, &grid, &attempt->error))) {
        breadth_grid_get_row(grid, 299, bits);
        attempt_digest(attempt, bits, sizeof bits);
    }
    breadth_grid_free(grid);
}

static void the_grid_builder(void **state) {
    (void)state;
    starve(build_grid, "a wide grid", breadth_options_defaults());
}

/* After a failure, the workspace must still serve a search that has all the memory it wants. */
static void search_grid(attempt *attempt, const char *spec) {
    breadth_grid *grid = generate(attempt, spec);
    if (!grid) return;
    const breadth_cell start = {0, 0};
    const breadth_cell goal = {breadth_grid_rows(grid) - 1, breadth_grid_cols(grid) - 1};
    breadth_workspace *workspace = breadth_workspace_new();
    for (unsigned variant = 0; variant < 4; variant++) {
        breadth_grid_query query = full_grid_query(&start, variant % 2 ? NULL : &goal);
        query.moves = variant / 2 ? BREADTH_MOVES_DIAGONAL : BREADTH_MOVES_STRAIGHT;
        query.workspace = variant == 3 ? NULL : workspace;
        breadth_result_free(attempt_grid_search(attempt, grid, &query));
    }
    struct attempt again = {breadth_options_defaults(), .verify = true};
    breadth_grid_query query = full_grid_query(&goal, &start);
    query.workspace = workspace;
    if (attempt->status != BREADTH_OK)
        breadth_result_free(attempt_grid_search(&again, grid, &query));
    if (again.status == BREADTH_WRONG_ANSWER) *attempt = again;
    breadth_workspace_free(workspace);
    breadth_grid_free(grid);
}

static void grid_searches(void **state) {
    (void)state;
    starve_alone_and_in_a_team(search_grid, "noise:40x50");
    starve_alone_and_in_a_team(search_grid, "kruskal:41x51");
}

/* Frees the space. */
static void search_space(attempt *attempt, breadth_space *space, const char *start,
                         const char *goal) {
    for (unsigned exploring = 0; exploring < 2; exploring++) {
        breadth_space_query query = query_for(&start, exploring ? NULL : &goal,
                                              EVERYTHING | BREADTH_WANT_MOVES | BREADTH_WANT_EDGES);
        query.max_steps = exploring ? 3 : query.max_steps;
        breadth_result_free(attempt_space_search(attempt, space, &query));
    }
    breadth_space_free(space);
}

static void search_rules(attempt *attempt, const char *padding) {
    static const breadth_rule rules[] = {{"ab", "ba"}, {"é", "éé"}, {"ca", ""}, {"defg", "hijk"}};
    char start[256], goal[256];
    snprintf(start, sizeof start, "%scaabb", padding);
    snprintf(goal, sizeof goal, "%sba", padding);
    breadth_space *space;
    if (attempt_ok(attempt, breadth_space_from_rules(rules, COUNT_OF(rules), 0, &attempt->options,
                                                     &space, &attempt->error)))
        search_space(attempt, space, start, goal);
}

static void search_patterns(attempt *attempt, const char *goal) {
    static const breadth_rule rules[] = {{"xI", "xIU"}, {"Mx", "Mxx"}, {"III", "U"}};
    breadth_space *space;
    if (attempt_ok(attempt,
                   breadth_space_from_patterns(rules, COUNT_OF(rules), "x", 0, &attempt->options,
                                               &space, &attempt->error)))
        search_space(attempt, space, "MI", goal);
}

/* The states are letters, each with a NUL. */
static breadth_status next_letter(const void *state, breadth_emitter *emitter, void *context,
                                  breadth_error *error) {
    (void)context, (void)error;
    breadth_emit(emitter, (const char[]){(char)(*(const char *)state + 1), 0});
    return BREADTH_OK;
}

static void search_custom(attempt *attempt, const char *goal) {
    const breadth_custom custom = {2, .successors = next_letter};
    breadth_space *space;
    if (attempt_ok(attempt,
                   breadth_space_from_custom(&custom, &attempt->options, &space, &attempt->error)))
        search_space(attempt, space, "a", goal);
}

static void search_words(attempt *attempt, const char *start) {
    static const char *const words[] = {"Cord", "card", "ward", "word", "worm", "warm", "한글"};
    breadth_space *space;
    if (attempt_ok(attempt,
                   breadth_space_from_words(words, COUNT_OF(words), BREADTH_WORDS_IGNORE_CASE,
                                            &attempt->options, &space, &attempt->error)))
        search_space(attempt, space, start, "WARM");
}

/* The first attempt saves every level, and the rest resume. Saving itself allocates nothing. */
static void search_with_checkpoints(attempt *attempt, const char *start) {
    static const breadth_rule rule = {"ab", "ba"};
    static const char *const goal = "bbaa", *const folders[] = {"levels", "distances", "path"};
    static const unsigned wants[] = {BREADTH_WANT_LEVELS, BREADTH_WANT_DISTANCES, EVERYTHING};
    breadth_space *space;
    attempt_ok(attempt,
               breadth_space_from_rules(&rule, 1, 0, &attempt->options, &space, &attempt->error));
    attempt->verify = false; /* the digest is compared, and other tests starve the verifier */
    for (size_t i = 0; i < COUNT_OF(wants); i++) {
        breadth_space_query query =
            query_for(&start, wants[i] == EVERYTHING ? &goal : NULL, wants[i]);
        query.checkpoint = folders[i];
        query.checkpoint_seconds = 0;
        breadth_result_free(attempt_space_search(attempt, space, &query));
    }
    breadth_space_free(space);
}

static void checkpoints(void **state) {
    (void)state;
    starve(search_with_checkpoints, "aabb", breadth_options_defaults());
}

static void string_searches(void **state) {
    (void)state;
    starve(search_patterns, "MUI", stressed(1));
    starve(search_custom, "c", stressed(1));
    starve_alone_and_in_a_team(search_rules, "b");
    starve_alone_and_in_a_team(search_rules, "a start that is too long for one packed word: b");
    starve_alone_and_in_a_team(search_words, "cold");
}

static void read_maze(attempt *attempt, const char *path) {
    breadth_read_options how = breadth_read_options_defaults();
    how.collapse = strstr(path, "thick") || strstr(path, ".jpg");
    breadth_maze *maze;
    if (!attempt_ok(attempt,
                    breadth_read_maze(path, &how, &attempt->options, &maze, &attempt->error)))
        return;
    digest_grid(attempt, maze->grid);
    attempt_digest(attempt, maze->starts, maze->start_count * sizeof *maze->starts);
    attempt_digest(attempt, maze->goals, maze->goal_count * sizeof *maze->goals);
    breadth_maze_free(maze);
}

static void read_cases(attempt *attempt, const char *path) {
    breadth_maze_list *list;
    if (!attempt_ok(attempt,
                    breadth_read_maze_cases(path, NULL, &attempt->options, &list, &attempt->error)))
        return;
    for (size_t i = 0; i < list->count; i++) digest_grid(attempt, list->mazes[i]->grid);
    breadth_maze_list_free(list);
}

static void read_rules(attempt *attempt, const char *path) {
    breadth_rule_list *list;
    if (!attempt_ok(attempt,
                    breadth_read_rules(path, NULL, &attempt->options, &list, &attempt->error)))
        return;
    for (size_t i = 0; i < list->count; i++) {
        attempt_digest_text(attempt, list->rules[i].left);
        attempt_digest_text(attempt, list->rules[i].right);
    }
    attempt_digest_text(attempt, list->goal);
    breadth_rule_list_free(list);
}

static void read_words(attempt *attempt, const char *path) {
    breadth_read_options how = breadth_read_options_defaults();
    how.encoding = strstr(path, "latin1");
    breadth_word_list *list;
    if (!attempt_ok(attempt,
                    breadth_read_words(path, &how, &attempt->options, &list, &attempt->error)))
        return;
    for (size_t i = 0; i < list->count; i++) attempt_digest_text(attempt, list->words[i]);
    breadth_word_list_free(list);
}

static void read_queries(attempt *attempt, const char *path) {
    breadth_grid *grid = strstr(path, "cells") ? generate(attempt, "open:9x9") : NULL;
    breadth_query_list *list = NULL;
    if (attempt->status == BREADTH_OK)
        attempt_ok(attempt, breadth_read_queries(path, grid, false, NULL, &attempt->options, &list,
                                                 &attempt->error));
    for (size_t i = 0; list && i < list->count; i++) {
        if (grid) attempt_digest(attempt, &list->goal_cells[i], sizeof(breadth_cell));
        if (!grid) attempt_digest_text(attempt, list->goal_texts[i]);
    }
    breadth_query_list_free(list);
    breadth_grid_free(grid);
}

static void readers(void **state) {
    (void)state;
    static const struct {
        job *read;
        const char *path, *text;
    } files[] = {
        {read_maze, "drawn", "#S###\n#   E\n###\n"},
        {read_maze, "rows", "[[1,0],[1,1]]"},
        {read_maze, "table", "1,0,1\n1,1,1\n"},
        {read_maze, "grey", "P2 3 2 255\n255 0 255\n255 255 255\n"},
        {read_maze, "thick", "  +--+--+\n  A     B\n  +--+--+\n"},
        {read_maze, "margin", "P1 5 5 00000 01010 01010 01010 00000"},
        {read_cases, "cases", "2\n1 2\n11\n1 3\nS.E\n"},
        {read_rules, "pairs", "abcd xyz\nabc xu\nud y\n"},
        {read_rules, "arrows", "ab ba\nab -> ba\nc ->\n"},
        {read_words, "words", "hot dot, dog\n"},
        {read_words, "latin1", "caf\xe9 cafe\n"},
        {read_words, "json", "{\"begin\": \"hit\", \"target\": \"hot\", \"words\": [\"hot\"]}"},
        {read_queries, "texts", "hit cog\nhot dog\n"},
        {read_queries, "cells", "0,0 8,8\n1,2 3,4\n"},
        {read_queries, "cells.scen", "version 1\n0\ta.map\t9\t9\t0\t1\t2\t3\t2.83\n"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_text(files[i].path, files[i].text);
        starve(files[i].read, files[i].path, breadth_options_defaults());
    }
    static const char *const samples[] = {DATA_DIR "/maze.jpg", DATA_DIR "/maze.gif",
                                          DATA_DIR "/maze.bmp", DATA_DIR "/map.yaml"};
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        starve(read_maze, samples[i], breadth_options_defaults());
}

/* A failed attempt must not have removed or emptied the file that the first one wrote. */
static void digest_file(attempt *attempt, const char *path) {
    char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    size_t count = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file) fclose(file);
    if (count == 0) attempt->status = BREADTH_IO_FAILED;
    attempt_digest(attempt, bytes, count);
}

static void write_grid(attempt *attempt, const char *path) {
    breadth_grid *grid = generate(attempt, "braid:21x33");
    if (grid &&
        attempt_ok(attempt, breadth_write_grid(path, grid, &attempt->options, &attempt->error)))
        read_maze(attempt, path);
    digest_file(attempt, path);
    breadth_grid_free(grid);
}

static void write_tables(attempt *attempt, const char *path, const breadth_grid *grid,
                         const breadth_result *result) {
    breadth_error *error = &attempt->error;
    breadth_output *output;
    if (attempt_ok(attempt, breadth_output_open(path, NULL, &output, error)) &&
        attempt_ok(attempt, breadth_output_begin_tables(output, grid, 1, 0, error)) &&
        attempt_ok(attempt, breadth_output_add_table(output, grid, result, error)))
        attempt_ok(attempt, breadth_output_commit(output, error));
    else
        breadth_output_free(output);
}

static void write_grid_result(attempt *attempt, const char *path) {
    const breadth_options *options = &attempt->options;
    breadth_error *error = &attempt->error;
    const breadth_cell start = {0, 0}, goal = {10, 12};
    const breadth_grid_query query = full_grid_query(&start, strstr(path, "path") ? &goal : NULL);
    breadth_grid *grid = generate(attempt, "braid:11x13");
    breadth_result *result = attempt_grid_search(attempt, grid, &query);
    if (result && strstr(path, ".png"))
        attempt_ok(attempt, breadth_write_image(path, grid, &query, result, options, error));
    else if (result && strstr(path, "tables"))
        write_tables(attempt, path, grid, result);
    else if (result)
        attempt_ok(attempt, breadth_write_grid_distances(path, grid, result, options, error));
    digest_file(attempt, path);
    breadth_result_free(result);
    breadth_grid_free(grid);
}

static void write_space_result(attempt *attempt, const char *path) {
    const breadth_options *options = &attempt->options;
    const char *const words[] = {"hot", "dot"};
    const breadth_space_query query = query_for(words, NULL, EVERYTHING);
    breadth_space *space;
    attempt_ok(attempt, breadth_space_from_words(words, 2, 0, options, &space, &attempt->error));
    breadth_result *result = attempt_space_search(attempt, space, &query);
    if (result)
        attempt_ok(attempt, breadth_write_space_distances(path, result, options, &attempt->error));
    digest_file(attempt, path);
    breadth_result_free(result);
    breadth_space_free(space);
}

static void writers(void **state) {
    (void)state;
    static const char *const grids[] = {"a.txt", "a.txt.gz", "a.pbm", "a.png", "a.npy", "a.map"};
    static const char *const results[] = {"path.png", "heat.png", "one.npy", "tables.npy.gz"};
    for (size_t i = 0; i < COUNT_OF(grids); i++)
        starve(write_grid, grids[i], breadth_options_defaults());
    for (size_t i = 0; i < COUNT_OF(results); i++)
        starve(write_grid_result, results[i], breadth_options_defaults());
    starve(write_space_result, "strings.tsv", breadth_options_defaults());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(generators),      scratch_test(the_grid_builder), scratch_test(grid_searches),
        scratch_test(string_searches), scratch_test(readers),          scratch_test(writers),
        scratch_test(checkpoints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
