/* Gzip's failures, pipes that stall, and the limits of time and memory. */
#include "io/files.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <sys/stat.h>

static void gzip_is_checked_to_its_last_byte(void **state) {
    (void)state;
    static const char *const samples[] = {DATA_DIR "/maze.txt",  DATA_DIR "/maze.png",
                                          DATA_DIR "/maze.npy",  DATA_DIR "/maze.pbm",
                                          DATA_DIR "/maze.json", DATA_DIR "/drawn.txt"};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        bytes plain = content_of(samples[i]), packed = gzipped(plain);
        for (size_t length = 2; length < packed.length; length++)
            assert_matches(describe_maze(file_holding((bytes){packed.data, length}), NULL),
                           "!: the gzip data is cut short");
        ((char *)packed.data)[packed.length - 5] ^= 1;
        assert_matches(describe_maze(file_holding(packed), NULL), "!: the gzip data is damaged*");
        free((void *)plain.data);
        free((void *)packed.data);
    }
}

static void gzip_files_may_be_joined(void **state) {
    (void)state;
    bytes row = gzipped((bytes)BYTES("101\n"));
    char joined[256] = {0};
    memcpy(joined, row.data, row.length);
    memcpy(joined + row.length, row.data, row.length);
    assert_matches(describe_maze(file_holding((bytes){joined, sizeof joined}), NULL), "101/101 *");
    joined[row.length] = '\n';
    assert_matches(describe_maze(file_holding((bytes){joined, row.length + 1}), NULL), "101 *");
    free((void *)row.data);
}

static bool cancel_on_second_report(const breadth_progress *progress, void *reports) {
    (void)progress;
    return ++*(int *)reports < 2;
}

static void a_stalled_pipe_does_not_hold_up_a_stop(void **state) {
    (void)state;
    static const uint8_t cells[1000 * 1000];
    breadth_grid *grid;
    breadth_maze *maze;
    assert_int_equal(breadth_grid_new(1000, 1000, cells, NULL, &grid, NULL), BREADTH_OK);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    for (int round = 0; round < 4; round++) {
        bool cancelling = round % 2, connected = round / 2;
        int reports = 0, other_end = connected ? open("pipe", O_RDWR) : -1;
        breadth_options options = breadth_options_defaults();
        options.timeout_seconds = cancelling ? 0 : 0.03;
        options.on_progress = cancelling ? cancel_on_second_report : NULL;
        options.context = &reports;
        breadth_status expected = cancelling ? BREADTH_CANCELLED : BREADTH_TIMED_OUT;
        if (connected) assert_int_equal(write(other_end, "101\n", 4), 4);
        assert_int_equal(breadth_read_maze("pipe", NULL, &options, &maze, NULL), expected);
        assert_null(maze);
        reports = 0;
        assert_int_equal(breadth_write_grid("pipe", grid, &options, NULL), expected);
        if (connected) close(other_end);
    }
    breadth_grid_free(grid);
}

static bool note_share(const breadth_progress *progress, void *context) {
    double *share = context;
    assert_true(progress->share_done >= *share && progress->share_done <= 1);
    *share = progress->share_done;
    return true;
}

static void progress_rises_and_memory_stays_near_the_grid(void **state) {
    (void)state;
    static const uint8_t cells[2000 * 2000];
    static const char *const names[] = {"g.txt", "g.npy", "g.map"};
    breadth_grid *grid;
    assert_int_equal(breadth_grid_new(2000, 2000, cells, NULL, &grid, NULL), BREADTH_OK);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        double share = -1;
        breadth_maze *maze;
        breadth_options options = stressed(1);
        options.on_progress = note_share;
        options.context = &share;
        options.max_memory = 3 * breadth_grid_memory(grid);
        assert_int_equal(breadth_write_grid(names[i], grid, &options, NULL), BREADTH_OK);
        assert_true(share > 0.9);
        share = -1;
        breadth_read_options how = in_format(NULL);
        how.ends_given = true;
        assert_int_equal(breadth_read_maze(names[i], &how, &options, &maze, NULL), BREADTH_OK);
        assert_true(share > 0.9);
        breadth_maze_free(maze);
        share = -1;
        options.max_memory = breadth_grid_memory(grid) / 2;
        assert_int_equal(breadth_read_maze(names[i], NULL, &options, &maze, NULL),
                         BREADTH_OUT_OF_MEMORY);
    }
    breadth_grid_free(grid);
}

static void a_huge_header_on_a_tiny_file_costs_nothing(void **state) {
    (void)state;
    static const bytes files[] = {
        BYTES("4000 4000000000\n1\n"),
        BYTES("type octile\nheight 4000\nwidth 4000000000\nmap\n.\n"),
        BYTES("BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\377\377\377\177\0\20\0\0\1\0\30\0"
              "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1"),
        BYTES("GIF89a\377\377\377\377\x80\0\0\0\0\0\377\377\377,\0\0\0\0\377\377\377\377\x40\2\1"),
        BYTES("\xff\xd8\xff\xc2\0\13\10\xf0\0\xf0\0\1\1\21\0\xff\xda\0\10\1\1\0\0\0\0\1"),
        BYTES("P5 4000000000 4000 65535\n\1"),
        BYTES("\x93NUMPY\1\0\x3c\0{'descr':'<f8','fortran_order':True,'shape':(999999,999999)}\1"),
        BYTES("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\177\377\377\377\0\0\17\240\20\6\0\0\1\243\251\155\252"
              "\0\0\1\0IDAT\x78\x9c"),
    };
    breadth_options options = breadth_options_defaults();
    options.max_memory = 1 << 20;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        breadth_maze *maze;
        breadth_error error;
        assert_int_equal(breadth_read_maze(file_holding(files[i]), NULL, &options, &maze, &error),
                         BREADTH_INVALID);
        assert_matches(error.message, i < 2 ? "*this row has 1 cell*" : "*cut short*");
    }
}

static void other_files_are_named(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("%PDF-1.7\n%\xe2\xe3\n\1"), "!: this is not text*"},
        {BYTES("RIFF\0\1\0\0WEBPVP8 "), "!: this is not text*"},
        {BYTES("\1\2\xff\xfe\0\0\0\0"), "!: this is not text*"},
    };
    CHECK_EXAMPLES(describe_maze, NULL, examples);
    CHECK_EXAMPLES(describe_words, NULL, examples);
}

static void what_is_not_a_file_is_bad_input(void **state) {
    (void)state;
    assert_matches(describe_maze("missing", NULL), "!: cannot open: *");
    assert_matches(describe_rules(".", NULL), "!: cannot read: *");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gzip_is_checked_to_its_last_byte),
        cmocka_unit_test(gzip_files_may_be_joined),
        scratch_test(a_stalled_pipe_does_not_hold_up_a_stop),
        scratch_test(progress_rises_and_memory_stays_near_the_grid),
        cmocka_unit_test(a_huge_header_on_a_tiny_file_costs_nothing),
        cmocka_unit_test(other_files_are_named),
        scratch_test(what_is_not_a_file_is_bad_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
