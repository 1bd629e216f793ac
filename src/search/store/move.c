/* The set is first written out as it lies, which needs next to no memory. Only when it is freed is
 * there room to sort its states into buckets. */
#include "search/store/move.h"

#include "search/store/disk/disk.h"

enum { DUMP_WORDS = MOVE_RESERVE_BYTES / 2 / sizeof(uint64_t), STRESSED_DUMP_WORDS = 16 };

typedef struct dump {
    run *run;
    spill *spill;
    spill_file *file;
    list waiting;
    block_list groups[2][2], *group; /* by direction and state_kind; the one being written */
} dump;

static bool flush(dump *dump) {
    const size_t words = dump->waiting.count;
    dump->waiting.count = 0;
    return words == 0 || (block_write(dump->run, dump->file, dump->waiting.items, words,
                                      (key_block){.key_words = words}, dump->group) &&
                          spill_poll(dump->spill, dump->run, 0));
}

static bool add_keys(void *context, const uint64_t *keys, size_t count, size_t words) {
    (void)count;
    dump *dump = context;
    const size_t most = dump->run->options.stress ? STRESSED_DUMP_WORDS : DUMP_WORDS;
    if (dump->waiting.count + words > most && !flush(dump)) return false;
    if (words <= most) return list_append(dump->run, &dump->waiting, keys, words);
    return block_write(dump->run, dump->file, keys, words, (key_block){.key_words = words},
                       dump->group);
}

static bool write_set(dump *dump, store *set, direction last) {
    if (!(dump->file = spill_file_new(dump->run, dump->spill)) ||
        !list_reserve(dump->run, &dump->waiting, DUMP_WORDS))
        return false;
    for (direction way = FORWARD; way <= last; way++)
        for (state_kind kind = STATES_FRONTIER; kind <= STATES_SEEN; kind++) {
            dump->group = &dump->groups[way][kind];
            /* Unless the visitor stops it, a set fails only if the system refused it memory in the
             * middle of a change. */
            if (!set->kind->read(set, way, kind, add_keys, dump) || !flush(dump))
                return run_fail(dump->run, BREADTH_OUT_OF_MEMORY,
                                "ran out of memory: the system refused more");
        }
    return true;
}

/* Collective. */
static bool restore_side(dump *dump, store *disk, direction way) {
    for (state_kind kind = STATES_FRONTIER; kind <= STATES_SEEN; kind++) {
        const block_list *group = &dump->groups[way][kind];
        for (size_t i = 0; i < group->count && run_ok(dump->run); i++)
            if (block_read(dump->run, dump->file, &group->items[i], &dump->waiting))
                disk->kind->put(disk, way, kind, dump->waiting.items, dump->waiting.count);
    }
    tally level;
    return disk->kind->close_level(disk, way, &level);
}

/* Collective. The histories have these levels already, so the new store gets them only at the end.
 */
static store *restore(dump *dump, store_plan plan, direction last) {
    history *const histories = plan.histories;
    for (direction way = FORWARD; histories && way <= last; way++)
        history_spill(dump->run, &histories[way], dump->spill);
    plan.histories = NULL;
    store *disk = run_ok(dump->run) ? disk_open(&plan, dump->spill) : NULL;
    bool ok = levels_agree(plan.loop) && disk;
    for (direction way = FORWARD; ok && way <= last; way++) ok = restore_side(dump, disk, way);
    if (ok)
        disk->plan.histories = histories;
    else if (disk)
        disk->kind->free(disk);
    return ok ? disk : NULL;
}

bool move_to_disk(store **store, spill *spill) {
    const store_plan plan = (*store)->plan;
    const direction last = plan.loop->exploring ? FORWARD : BACKWARD;
    dump dump = {.run = plan.loop->run, .spill = spill};
    if (run_ok(dump.run)) write_set(&dump, *store, last);
    bool moved = levels_agree(plan.loop);
    if (moved) {
        (*store)->kind->free(*store);
        moved = (*store = restore(&dump, plan, last));
    }
    for (size_t i = 0; i < 4; i++) memory_free(dump.run, dump.groups[i / 2][i % 2].items);
    list_free(dump.run, &dump.waiting);
    spill_file_free(dump.run, dump.file);
    return moved;
}
