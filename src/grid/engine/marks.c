#include "grid/engine/marks.h"

#include "core/cpu.h"
#include "core/memory.h"
#include "core/team.h"

enum { BYTES_A_THREAD = 2 << 20, SPARE_BYTES = 128 << 10 };

/* Windows reach one block past their tile. */
static void clear_tile(const marks *marks, point tile) {
    const uint64_t side = marks->axes == 3 ? 4 : 8;
    const point first = {tile.layer * side, tile.row * side, tile.col * side};
    const box blocks = {first, point_least(point_plus(first, along_axes(marks->axes, side)),
                                           box_of_size(marks->blocks).last)};
    const size_t bytes = (blocks.last.col + 1 - first.col) * marks->view.across * sizeof(uint64_t);
    point at = first;
    do memset(view_block(marks->axes, marks->view, at), 0, bytes);
    while (box_next_row(blocks, &at));
}

static void clear(const marks *marks) {
    unsigned char *flags = (unsigned char *)marks->touched,
                  *end = flags + point_count(marks->tiles);
    for (unsigned char *flag = flags; (flag = memchr(flag, 1, (size_t)(end - flag))); *flag = 0)
        clear_tile(marks, point_at_index((size_t)(flag - flags), marks->tiles));
}

/* Spare room counts against the limit, so a workspace keeps only a little. */
static bool fits(const void *block, size_t bytes) {
    uint64_t size = memory_size(block);
    return size >= bytes + CACHE_LINE && size <= bytes + SPARE_BYTES;
}

bool marks_prepare(run *run, marks *marks, unsigned axes, box cells, unsigned planes) {
    const point first = window_holding(axes, cells.first);
    const point last = point_minus(window_holding(axes, cells.last), first);
    const point blocks = point_plus(last, (point){axes - 1, 2, 2});
    const point tiles = point_plus(marks_tile_of(axes, last), (point){1, 1, 1});
    const size_t across = (size_t)planes * block_words(axes), words = point_count(blocks) * across;
    if (fits(marks->view.words, words * sizeof(uint64_t)) &&
        fits(marks->touched, point_count(tiles))) {
        clear(marks);
        /* Beyond what was asked for last time, a small allocation was never zeroed. */
        const size_t old_words = point_count(marks->blocks) * marks->view.across;
        const size_t old_tiles = point_count(marks->tiles);
        if (words > old_words)
            memset(marks->view.words + old_words, 0, (words - old_words) * sizeof(uint64_t));
        if (point_count(tiles) > old_tiles)
            memset((void *)(marks->touched + old_tiles), 0, point_count(tiles) - old_tiles);
    } else {
        marks_free(run, marks);
        marks->view.words = memory_zeroed(run, words, sizeof(uint64_t));
        marks->touched = marks->view.words ? memory_zeroed(run, point_count(tiles), 1) : NULL;
    }
    *marks = (struct marks){view_of(marks->view.words, blocks, across),
                            axes,
                            planes,
                            place_of(axes, first),
                            blocks,
                            marks->touched,
                            tiles,
                            marks->populated};
    if (!marks->touched) marks_free(run, marks);
    return marks->touched != NULL;
}

void marks_free(run *run, marks *marks) {
    memory_free(run, marks->view.words);
    memory_free(run, (void *)marks->touched);
    *marks = (struct marks){0};
}

uint64_t marks_memory(const marks *marks) {
    return memory_size(marks->view.words) + memory_size((const void *)marks->touched);
}

typedef struct populate_job {
    run *run;
    void *pages;
} populate_job;

static void populate_share(void *context, unsigned member, unsigned members) {
    const populate_job *job = context;
    for (size_t page = member; memory_populate(job->pages, page) && team_poll(job->run, member);)
        page += members;
}

void marks_populate(run *run, marks *marks) {
    marks->populated = true;
    team_run(run, run->team ? team_width(run, memory_size(marks->view.words), BYTES_A_THREAD) : 1,
             populate_share, &(populate_job){run, marks->view.words});
}

bool marks_are_near(const marks *marks, place window) {
    const unsigned axes = marks->axes;
    const point at = place_point(axes, window), corner = place_point(axes, marks->corner);
    const point one = along_axes(axes, 1), after = point_plus(at, one);
    const point last = point_least(marks_tile_of(axes, point_minus(after, corner)),
                                   box_of_size(marks->tiles).last);
    const box tiles = {marks_tile_of(axes, point_minus(at, point_plus(corner, one))), last};
    if (!point_within(tiles.first, marks->tiles)) return false;
    point tile = tiles.first;
    do
        if (atomic_load_explicit(&marks->touched[point_index(tile, marks->tiles)],
                                 memory_order_relaxed))
            return true;
    while (box_next(tiles, &tile));
    return false;
}

/* Adds a block's marked cells, or those in a window's middle if it is that part of one. */
INLINE void add_marked(unsigned axes, const marks *marks, point inner, const unsigned *part,
                       uint64_t *cells) {
    const size_t words = block_words(axes);
    const uint64_t *first = view_block(axes, marks->view, inner),
                   *last = first + (marks->planes - 1) * words;
#pragma GCC unroll 8
    for (unsigned word = 0; word < words; word++)
        cells[word] |= (first[word] | first[words + word] | last[word]) &
                       (part ? middle_bits(axes, *part, word) : UINT64_MAX);
}

INLINE void in_any_plane_as(unsigned axes, const marks *marks, place at, uint64_t *restrict cells) {
    memset(cells, 0, block_words(axes) * sizeof *cells);
    const point inner = place_point(axes, at - marks->corner);
    if (point_within(inner, marks->blocks)) add_marked(axes, marks, inner, NULL, cells);
}

void marks_in_any_plane(const marks *marks, place at, uint64_t *cells) {
    if (marks->axes == 3)
        in_any_plane_as(3, marks, at, cells);
    else
        in_any_plane_as(FLAT, marks, at, cells);
}

INLINE void in_middle_as(unsigned axes, const marks *marks, place window, uint64_t *folded) {
    uint64_t cells[MOST_BLOCK_WORDS] = {0};
    /* The marks cover whole windows, and no other has a marked cell in its middle. */
    const point inner = place_point(axes, window - marks->corner);
    if (point_within(point_plus(inner, along_axes(axes, 1)), marks->blocks))
#pragma GCC unroll 8
        for (unsigned part = 0; part < window_blocks(axes); part++)
            add_marked(axes, marks, point_plus(inner, (point){part / 4, part / 2 % 2, part % 2}),
                       &part, cells);
    memcpy(folded, cells, block_words(axes) * sizeof *folded);
}

void marks_in_middle(const marks *marks, place window, uint64_t *folded) {
    if (marks->axes == 3)
        in_middle_as(3, marks, window, folded);
    else
        in_middle_as(FLAT, marks, window, folded);
}
