#include "grid/marks.h"

#include "core/memory.h"
#include "core/team.h"

enum { AREAS_A_THREAD = 256, BYTES_A_THREAD = 2 << 20, SPARE_BYTES = 128 << 10 };

/* Blocks from an area's corner, `side` each way but cut off at the edge. */
typedef struct area {
    block *first;
    size_t rows, blocks_a_row;
} area;

static area area_of(const marks *marks, size_t area_row, size_t area_col, size_t side) {
    const size_t row = area_row * AREA_SIDE, col = area_col * AREA_SIDE;
    return (area){marks_at(marks, marks->corner + place_at(row, col)),
                  least_of(marks->rows - row, side),
                  least_of(marks->cols - col, side) * marks->planes};
}

static void clear(marks *marks) {
    unsigned char *flags = (unsigned char *)marks->touched;
    unsigned char *end = flags + marks->area_rows * marks->area_cols;
    for (unsigned char *flag = flags; (flag = memchr(flag, 1, (size_t)(end - flag))); *flag = 0) {
        const size_t number = (size_t)(flag - flags);
        /* Windows reach one block past their area. */
        area area =
            area_of(marks, number / marks->area_cols, number % marks->area_cols, AREA_SIDE + 1);
        for (size_t row = 0; row < area.rows; row++)
            memset(area.first + row * marks->row_blocks, 0, area.blocks_a_row * sizeof(block));
    }
}

/* Spare room counts against the limit, so a workspace keeps only a little. */
static bool fits(const void *block, size_t bytes) {
    uint64_t size = memory_size(block);
    return size >= bytes + CACHE_LINE && size <= bytes + SPARE_BYTES;
}

bool marks_prepare(run *run, marks *marks, place first, place last, unsigned planes) {
    const size_t rows = place_row(last - first) + 2, cols = place_col(last - first) + 2;
    const size_t area_rows = divide_up(rows, AREA_SIDE), area_cols = divide_up(cols, AREA_SIDE);
    const size_t blocks = rows * cols * planes, areas = area_rows * area_cols;
    if (fits(marks->blocks, blocks * sizeof(block)) && fits(marks->touched, areas)) {
        clear(marks);
        /* Beyond what was asked for last time, a small allocation was never zeroed. */
        const size_t old_blocks = marks->rows * marks->row_blocks;
        const size_t old_areas = marks->area_rows * marks->area_cols;
        if (blocks > old_blocks)
            memset(marks->blocks + old_blocks, 0, (blocks - old_blocks) * sizeof(block));
        if (areas > old_areas) memset((void *)(marks->touched + old_areas), 0, areas - old_areas);
    } else {
        marks_free(run, marks);
        marks->blocks = memory_zeroed(run, blocks, sizeof(block));
        marks->touched = marks->blocks ? memory_zeroed(run, areas, 1) : NULL;
    }
    *marks = (struct marks){marks->blocks,  planes,    cols * planes, first,           rows, cols,
                            marks->touched, area_rows, area_cols,     marks->populated};
    if (!marks->touched) marks_free(run, marks);
    return marks->touched != NULL;
}

void marks_free(run *run, marks *marks) {
    memory_free(run, marks->blocks);
    memory_free(run, (void *)marks->touched);
    *marks = (struct marks){0};
}

uint64_t marks_memory(const marks *marks) {
    return memory_size(marks->blocks) + memory_size((const void *)marks->touched);
}

typedef struct populate_job {
    run *run;
    block *blocks;
} populate_job;

static void populate_share(void *context, unsigned member, unsigned members) {
    const populate_job *job = context;
    for (size_t page = member; memory_populate(job->blocks, page) && team_poll(job->run, member);)
        page += members;
}

void marks_populate(run *run, marks *marks) {
    if (marks->populated) return;
    marks->populated = true;
    team_run(run, run->team ? team_width(run, memory_size(marks->blocks), BYTES_A_THREAD) : 1,
             populate_share, &(populate_job){run, marks->blocks});
}

static bool is_touched(const marks *marks, size_t row, size_t col) {
    return atomic_load_explicit(
        &marks->touched[row / AREA_SIDE * marks->area_cols + col / AREA_SIDE],
        memory_order_relaxed);
}

/* Whether a visit fell in the area of any of the four windows that hold this block. */
static bool may_be_marked(const marks *marks, size_t row, size_t col) {
    const size_t above = row - (row > 0), before = col - (col > 0);
    return is_touched(marks, row, col) || is_touched(marks, above, col) ||
           is_touched(marks, row, before) || is_touched(marks, above, before);
}

bool marks_are_near(const marks *marks, place window) {
    /* The windows that overlap this one are up to one away, here counted from 0 to 2. */
    const size_t row = place_row(window) + 1 - place_row(marks->corner),
                 col = place_col(window) + 1 - place_col(marks->corner);
    if (row > marks->rows || col > marks->cols) return false;
    const size_t above = row - least_of(row, 2), below = least_of(row, marks->rows - 1);
    const size_t before = col - least_of(col, 2), after = least_of(col, marks->cols - 1);
    return is_touched(marks, above, before) || is_touched(marks, above, after) ||
           is_touched(marks, below, before) || is_touched(marks, below, after);
}

block marks_in_any_plane(const marks *marks, place at) {
    const size_t row = place_row(at) - place_row(marks->corner);
    const size_t col = place_col(at) - place_col(marks->corner);
    block marked = {0};
    if (row < marks->rows && col < marks->cols && may_be_marked(marks, row, col))
        for (size_t i = 0; i < marks->planes; i++)
            marked = block_or(marked, marks_at(marks, at)[i]);
    return marked;
}

typedef struct count_job {
    const marks *marks;
    uint64_t (*count)(const block *, size_t);
    _Atomic uint64_t total;
} count_job;

static void count_share(void *context, unsigned member, unsigned members) {
    count_job *job = context;
    const marks *marks = job->marks;
    uint64_t total = 0;
    for (size_t row = member; row < marks->area_rows; row += members)
        for (size_t col = 0; col < marks->area_cols; col++) {
            if (!may_be_marked(marks, row * AREA_SIDE, col * AREA_SIDE)) continue;
            area area = area_of(marks, row, col, AREA_SIDE);
            /* A cell is in one plane at most. */
            for (size_t i = 0; i < area.rows; i++)
                total += job->count(area.first + i * marks->row_blocks, area.blocks_a_row);
        }
    /* Relaxed: a sum that is read after the team has joined. */
    atomic_fetch_add_explicit(&job->total, total, memory_order_relaxed);
}

uint64_t marks_count(run *run, const marks *marks, uint64_t (*count)(const block *, size_t)) {
    count_job job = {marks, count, 0};
    /* Threads are used only if they are already there. */
    unsigned width =
        run->team ? team_width(run, marks->area_rows * marks->area_cols, AREAS_A_THREAD) : 1;
    team_run(run, width, count_share, &job);
    return atomic_load_explicit(&job.total, memory_order_relaxed);
}
