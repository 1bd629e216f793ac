#include "grid/engine/pending.h"

#include "core/memory.h"
#include "core/team.h"

enum { BLOCKS_A_THREAD = 1024, MIDDLES_AT_ONCE = 1024 };

bool pending_prepare(run *run, pending_levels *pending, const marks *marks) {
    const size_t count = point_count(marks->blocks),
                 each = LEVEL_PLANES * block_words(marks->axes) * sizeof(uint64_t);
    /* A size includes the block's header, and a large one is rounded up. */
    const uint64_t size = memory_size(pending->planes), needed = count * each + CACHE_LINE;
    if (size < needed || size > needed + needed / 4 ||
        memory_size(pending->first_strides) < count * sizeof(uint64_t) + CACHE_LINE) {
        pending_free(run, pending);
        /* The frontier needs room too. */
        if (memory_is_ample(run, 2 * count * each)) {
            pending->planes = memory_alloc(run, count, each);
            pending->first_strides = memory_alloc(run, count, sizeof(uint64_t));
        }
    }
    if (pending->first_strides) memset(pending->first_strides, 0, count * sizeof(uint64_t));
    return run_ok(run);
}

void pending_free(run *run, pending_levels *pending) {
    memory_free(run, pending->planes);
    memory_free(run, pending->first_strides);
    *pending = (pending_levels){0};
}

uint64_t pending_memory(const pending_levels *pending) {
    return memory_size(pending->planes) + memory_size(pending->first_strides);
}

typedef struct writing {
    run *run;
    const pending_levels *pending;
    const marks *marks;
    middle_writer *write;
    point size;
    distance_field field;
} writing;

static void write_share(void *context, unsigned member, unsigned members) {
    const writing *job = context;
    const marks *marks = job->marks;
    const size_t blocks = point_count(marks->blocks), end = team_share(blocks, member + 1, members);
    size_t index = team_share(blocks, member, members);
    point at = point_at_index(index, marks->blocks);
    while (index < end && team_poll(job->run, member)) {
        pending_middle middles[MIDDLES_AT_ONCE];
        size_t count = 0;
        for (; index < end && count < MIDDLES_AT_ONCE;
             index++, box_next(box_of_size(marks->blocks), &at)) {
            middles[count] = (pending_middle){
                marks->corner + place_of(marks->axes, at), job->pending->first_strides[index],
                job->pending->planes + index * LEVEL_PLANES * block_words(marks->axes)};
            count += middles[count].first_stride != 0;
        }
        job->write(middles, count, job->size, job->field);
    }
}

void pending_write(run *run, const pending_levels *pending, const marks *marks,
                   middle_writer *write, point size, distance_field field) {
    if (pending->planes)
        team_run(run, team_width(run, point_count(marks->blocks), BLOCKS_A_THREAD), write_share,
                 &(writing){run, pending, marks, write, size, field});
}
