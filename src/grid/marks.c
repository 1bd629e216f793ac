#include "grid/marks.h"

#include "core/memory.h"
#include "core/team.h"

enum { TILES_A_THREAD = 256, SPARE_BYTES = 128 << 10 };

/* Blocks from a tile's corner, `side` each way but cut off at the grid's edge. */
typedef struct area {
    block *first;
    size_t rows, blocks_a_row;
} area;

static area area_of(const marks *marks, size_t tile_row, size_t tile_col, size_t side) {
    size_t row = tile_row * TILE_SIDE, col = tile_col * TILE_SIDE;
    size_t rows = marks->block_rows - row, cols = marks->pitch - col;
    return (area){marks_at(marks, place_at(row, col)), rows < side ? rows : side,
                  (cols < side ? cols : side) * marks->planes};
}

static void clear(marks *marks) {
    unsigned char *flags = (unsigned char *)marks->touched;
    unsigned char *end = flags + marks->tile_rows * marks->tile_pitch;
    for (unsigned char *flag = flags; (flag = memchr(flag, 1, (size_t)(end - flag))); *flag = 0) {
        size_t tile = (size_t)(flag - flags);
        /* Windows reach one block past their tile. */
        area area =
            area_of(marks, tile / marks->tile_pitch, tile % marks->tile_pitch, TILE_SIDE + 1);
        for (size_t row = 0; row < area.rows; row++)
            memset(area.first + row * marks->pitch * marks->planes, 0,
                   area.blocks_a_row * sizeof(block));
    }
}

/* Spare room counts against the limit, so a workspace keeps only a little. */
static bool fits(const void *block, size_t bytes) {
    uint64_t size = memory_size(block);
    return size >= bytes + CACHE_LINE && size <= bytes + SPARE_BYTES;
}

bool marks_prepare(run *run, marks *marks, const breadth_grid *grid, unsigned planes) {
    size_t tile_rows = divide_up(grid->block_rows, TILE_SIDE);
    size_t tile_pitch = divide_up(grid->pitch, TILE_SIDE);
    size_t blocks = grid->block_rows * grid->pitch * planes, tiles = tile_rows * tile_pitch;
    if (fits(marks->blocks, blocks * sizeof(block)) && fits(marks->touched, tiles)) {
        clear(marks);
        /* Beyond what was asked for last time, a small allocation was never zeroed. */
        size_t old_blocks = marks->block_rows * marks->pitch * marks->planes;
        size_t old_tiles = marks->tile_rows * marks->tile_pitch;
        if (blocks > old_blocks)
            memset(marks->blocks + old_blocks, 0, (blocks - old_blocks) * sizeof(block));
        if (tiles > old_tiles) memset((void *)(marks->touched + old_tiles), 0, tiles - old_tiles);
    } else {
        marks_free(run, marks);
        marks->blocks = memory_zeroed(run, blocks, sizeof(block));
        marks->touched = marks->blocks ? memory_zeroed(run, tiles, 1) : NULL;
    }
    *marks = (struct marks){marks->blocks,  planes,    grid->block_rows, grid->pitch,
                            marks->touched, tile_rows, tile_pitch};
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

typedef struct count_job {
    const marks *marks;
    uint64_t (*count)(const block *, size_t);
    _Atomic uint64_t total;
} count_job;

static void count_share(void *context, unsigned member, unsigned members) {
    count_job *job = context;
    const marks *marks = job->marks;
    uint64_t total = 0;
    for (size_t row = member; row < marks->tile_rows; row += members)
        for (size_t col = 0; col < marks->tile_pitch; col++) {
            if (!marks_near(marks, place_at(row * TILE_SIDE, col * TILE_SIDE))) continue;
            area area = area_of(marks, row, col, TILE_SIDE);
            /* A cell is in one plane at most. */
            for (size_t i = 0; i < area.rows; i++)
                total +=
                    job->count(area.first + i * marks->pitch * marks->planes, area.blocks_a_row);
        }
    /* Relaxed: a sum that is read after the team has joined. */
    atomic_fetch_add_explicit(&job->total, total, memory_order_relaxed);
}

uint64_t marks_count(run *run, const marks *marks, uint64_t (*count)(const block *, size_t)) {
    count_job job = {marks, count, 0};
    /* Threads are used only if they are already there. */
    unsigned width =
        run->team ? team_width(run, marks->tile_rows * marks->tile_pitch, TILES_A_THREAD) : 1;
    team_run(run, width, count_share, &job);
    return atomic_load_explicit(&job.total, memory_order_relaxed);
}
