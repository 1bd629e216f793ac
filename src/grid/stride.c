#include "grid/stride.h"

void worker_begin_round(flood_worker *worker, const flood_setup *setup, uint64_t first_stride) {
    worker->first_stride = first_stride;
    worker->live_visits = worker->logs[0].count = worker->logs[1].count = 0;
    if (setup->count_levels) memset(worker->within, 0, sizeof worker->within);
}

void worker_visit(flood_worker *worker, const flood_setup *setup, const stride *stride,
                  uint64_t number) {
    patch_log *log = &worker->logs[number > worker->first_stride];
    if (!setup->keep_log ||
        !memory_reserve(setup->run, &log->patches, &log->capacity,
                        log->count + worker->frontier.count, sizeof *log->patches))
        log = NULL;
    const stride_output output = {&worker->next, setup->count_levels ? &worker->level_sets : NULL,
                                  log};
    const size_t live = setup->kernel->advance(stride, &worker->frontier, &output);
    if (live == 0) return;
    worker->live_visits += live;
    worker->of_task.end_stride = number + 1;
    if (!setup->keep_log) block_list_swap(&worker->of_task.patches, &worker->frontier);
}

static uint64_t base_level(const flood_worker *worker) {
    return stride_first_level(worker->first_stride) - STRIDE_LEVELS;
}

void worker_record(flood_worker *worker, const flood_setup *setup, const stride *stride,
                   uint64_t number) {
    const block_list *sets = &worker->level_sets.list;
    setup->kernel->tally(sets, stride->colour, worker->within[number - worker->first_stride]);
    if (setup->distances.values)
        setup->kernel->collect_levels(stride, sets, base_level(worker), &worker->level_planes);
    block_map_clear(&worker->level_sets);
}

void worker_end_strides(flood_worker *worker, const flood_setup *setup) {
    if (worker->level_planes.list.count) {
        setup->kernel->write_distances(setup->grid, &worker->level_planes, base_level(worker),
                                       setup->distances);
        block_map_clear(&worker->level_planes);
    }
    struct live_frontier *of_task = &worker->of_task, *of_flood = &worker->of_flood;
    if (of_task->end_stride > of_flood->end_stride) {
        block_list_swap(&of_flood->patches, &of_task->patches);
        of_flood->end_stride = of_task->end_stride;
    } else if (of_task->end_stride && of_task->end_stride == of_flood->end_stride) {
        block_list_append(setup->run, &of_flood->patches, &of_task->patches);
    }
    of_task->end_stride = 0;
}

void worker_reset(flood_worker *worker) {
    block_map_clear(&worker->next);
    block_map_clear(&worker->level_sets);
    worker->of_task.end_stride = worker->of_flood.end_stride = 0;
    worker->of_task.patches.count = worker->of_flood.patches.count = 0;
}

void worker_free(run *run, flood_worker *worker) {
    block_list_free(run, &worker->frontier);
    block_list_free(run, &worker->of_task.patches);
    block_list_free(run, &worker->of_flood.patches);
    block_map_free(run, &worker->next);
    block_map_free(run, &worker->level_sets);
    block_map_free(run, &worker->level_planes);
    for (int i = 0; i < 2; i++) memory_free(run, worker->logs[i].patches);
}

uint64_t worker_memory(const flood_worker *worker) {
    return block_list_memory(&worker->frontier) + block_list_memory(&worker->of_task.patches) +
           block_list_memory(&worker->of_flood.patches) + block_map_memory(&worker->next) +
           block_map_memory(&worker->level_sets) + block_map_memory(&worker->level_planes) +
           memory_size(worker->logs[0].patches) + memory_size(worker->logs[1].patches);
}
