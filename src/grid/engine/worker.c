#include "grid/engine/worker.h"

bool worker_make_room(const flood_setup *setup, flood_worker *worker, size_t windows) {
    /* A volume's windows have more neighbours, and those lie farther apart in the frontier. */
    const size_t most_slots = setup->grid->axes == 3 ? 1 << 13 : 1 << 10;
    size_t room = 32;
    while (room < windows) room *= 2;
    const size_t slots = least_of(2 * room, most_slots);
    place *filter = memory_resize(setup->run, worker->listed.slots, slots, sizeof *filter);
    if (!filter) return false;
    memset(filter, UINT8_MAX, slots * sizeof *filter);
    worker->listed = (window_filter){filter, 64 - (unsigned)__builtin_ctzll(slots)};
    if (!word_list_reserve(setup->run, &worker->quarters, room)) return false;
    worker->room = room;
    return true;
}

bool worker_begin_leg(const flood_setup *setup, flood_worker *worker, uint64_t strides) {
    worker->cells = worker->visits = 0;
    if (!worker->room && !worker_make_room(setup, worker, 1)) return false;
    if (setup->keeps != KEEP_LEVELS) return true;
    if (setup->distances.values && !worker->evicted) {
        if (!(worker->evicted = memory_alloc(setup->run, 1, sizeof *worker->evicted))) return false;
        worker->evicted->count = 0;
    }
    const size_t levels = strides * stride_levels(setup->grid->axes);
    if (!word_list_reserve(setup->run, &worker->counts, levels)) return false;
    memset(worker->counts.words, 0, levels * sizeof *worker->counts.words);
    return true;
}

void worker_take(const flood_setup *setup, flood_worker *worker, const place *windows,
                 size_t count) {
    word_list *frontier = &worker->frontier;
    if (!word_list_reserve(setup->run, frontier, frontier->count + count)) return;
    size_t listed = frontier->count;
    for (size_t i = 0; i < count; i++)
        listed += filter_admits(worker->listed, frontier->words[listed] = windows[i]);
    frontier->count = listed;
}

void worker_write_evicted(const flood_setup *setup, flood_worker *worker) {
    evicted_middles *evicted = worker->evicted;
    if (!evicted || !evicted->count) return;
    setup->kernel->write_middles(evicted->middles, evicted->count, setup->grid->size,
                                 setup->distances);
    evicted->count = 0;
}

void worker_run(const flood_setup *setup, flood_worker *worker, uint64_t first, uint64_t end) {
    const unsigned levels = stride_levels(setup->grid->axes);
    const uint64_t short_stride = (setup->last_level >> (levels == 4 ? 2 : 3)) + 1;
    stride_runner *const *runners =
        setup->keeps == KEEP_LEVELS ? setup->kernel->measure : setup->kernel->advance;
    while (first < end && worker->frontier.count && run_ok(setup->run)) {
        stride_range range = {first, least_of(end, short_stride), levels};
        if (first == short_stride)
            range = (stride_range){first, end, (unsigned)(setup->last_level % levels)};
        const bool one_colour = setup->colour != BOTH_COLOURS && range.levels == levels;
        runners[one_colour ? FROM_ONE_COLOUR + setup->colour : setup->moves](setup, worker, range);
        first = range.end;
    }
}

void worker_look_ahead(const flood_setup *setup, flood_worker *worker) {
    setup->kernel->measure[setup->moves](setup, worker, (stride_range){1, 2, 0});
}

static void fold_gains(run *run, stride_gains *of_turn, stride_gains *of_flood) {
    if (of_turn->stride > of_flood->stride) {
        word_list_swap(&of_flood->windows, &of_turn->windows);
        word_list_swap(&of_flood->cells, &of_turn->cells);
        of_flood->stride = of_turn->stride;
    } else if (of_turn->stride && of_turn->stride == of_flood->stride) {
        word_list_append(run, &of_flood->windows, &of_turn->windows);
        word_list_append(run, &of_flood->cells, &of_turn->cells);
    }
    of_turn->stride = 0;
}

void worker_end_turn(const flood_setup *setup, flood_worker *worker, word_list *windows) {
    worker_write_evicted(setup, worker);
    fold_gains(setup->run, &worker->of_turn, &worker->of_flood);
    for (size_t i = 0; i < worker->frontier.count; i++)
        filter_forget(worker->listed, worker->frontier.words[i]);
    windows->count = 0;
    word_list_append(setup->run, windows, &worker->frontier);
    worker->frontier.count = 0;
}

enum { WORKER_LISTS = 11 };

static word_list *list_of(flood_worker *worker, unsigned number) {
    word_list *const lists[WORKER_LISTS] = {&worker->frontier,
                                            &worker->next,
                                            &worker->quarters,
                                            &worker->gained,
                                            &worker->of_turn.windows,
                                            &worker->of_turn.cells,
                                            &worker->of_flood.windows,
                                            &worker->of_flood.cells,
                                            &worker->logs[0],
                                            &worker->logs[1],
                                            &worker->counts};
    return lists[number];
}

void worker_free(run *run, flood_worker *worker) {
    for (unsigned i = 0; i < WORKER_LISTS; i++) word_list_free(run, list_of(worker, i));
    memory_free(run, worker->evicted);
    memory_free(run, worker->listed.slots);
}

uint64_t worker_memory(flood_worker *worker) {
    uint64_t bytes = memory_size(worker->evicted) + memory_size(worker->listed.slots);
    for (unsigned i = 0; i < WORKER_LISTS; i++) bytes += memory_size(list_of(worker, i)->words);
    return bytes;
}
