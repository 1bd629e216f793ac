/* Every rank reads every part and keeps its own states, and they go to whichever store suits this
 * run. So threads, ranks and memory may all have changed. */
#include "search/checkpoint/load.h"

#include "core/team.h"
#include "search/checkpoint/keys.h"
#include "search/checkpoint/pages.h"
#include "search/ranks.h"
#include "search/store/stages.h"

typedef struct loader {
    const search_view *search;
    run *run;
    const folder *folder;
    const manifest *manifest;
    stream *parts;
    size_t part_capacity;
    list batch;
    /* Of the group in hand. */
    direction way;
    state_kind kind;
} loader;

static bool fail_as_damaged(run *run, const folder *folder, file_name name) {
    return run_fail(run, BREADTH_INVALID,
                    "%s/%s: the checkpoint is damaged; remove its folder to start again",
                    folder->path, name.text);
}

bool check_stream(run *run, const folder *folder, const stream *in) {
    if (!in->error) return run_ok(run);
    if (in->error == STREAM_DAMAGED) return fail_as_damaged(run, folder, in->name);
    return run_fail(run, in->error == ENOENT ? BREADTH_INVALID : BREADTH_IO_FAILED,
                    "%s/%s: cannot read the checkpoint: %s", folder->path, in->name.text,
                    strerror(in->error));
}

static bool check(const loader *loader, uint64_t part) {
    return check_stream(loader->run, loader->folder, &loader->parts[part]);
}

static bool check_count(const loader *loader, bool right) {
    return right || fail_as_damaged(loader->run, loader->folder, MANIFEST_NAME);
}

/* Collective. */
static bool open_parts(loader *loader) {
    const manifest *manifest = loader->manifest;
    for (uint64_t part = 0; part < manifest->parts; part++) {
        if (part == loader->part_capacity &&
            !memory_extend(loader->run, &loader->parts, &loader->part_capacity,
                           least_of(2 * part + 1, manifest->parts), sizeof *loader->parts))
            break;
        stream_open(&loader->parts[part], loader->folder->descriptor,
                    part_name(manifest->generation, part), part_seed(manifest, part));
        if (!check(loader, part)) break;
    }
    return levels_agree(loader->search->loop);
}

/* Collective. */
static bool end_parts(const loader *loader) {
    for (uint64_t part = 0; part < loader->manifest->parts && run_ok(loader->run); part++) {
        stream_expect_end(&loader->parts[part]);
        check(loader, part);
    }
    return levels_agree(loader->search->loop);
}

/* ---- Keys ---- */

static bool put_keys(void *context, const uint64_t *keys, size_t count, size_t words) {
    (void)count;
    const loader *loader = context;
    store *store = loader->search->store;
    return store->kind->put(store, loader->way, loader->kind, keys, words) && run_poll(loader->run);
}

/* Takes the next group from every part. */
static void load_group(loader *loader, direction way, state_kind kind) {
    loader->way = way;
    loader->kind = kind;
    for (uint64_t part = 0; part < loader->manifest->parts && run_ok(loader->run); part++) {
        keys_read_group(loader->run, &loader->parts[part], loader->search->graph->key_bits,
                        &loader->batch, put_keys, loader);
        check(loader, part);
    }
}

/* Collective. */
static bool load_side(loader *loader, direction way) {
    store *store = loader->search->store;
    const saved_side *saved = &loader->manifest->sides[way];
    const bool every_level = loader->manifest->form == SAVED_LEVELS;
    for (uint64_t level = every_level ? 0 : saved->depth; level <= saved->depth; level++) {
        load_group(loader, way, STATES_FRONTIER);
        if (!every_level) load_group(loader, way, STATES_SEEN);
        if (stages_in_table(store)) continue;
        tally tally;
        /* A search whose sides had met would have ended. */
        if (!store->kind->close_level(store, way, &tally) ||
            !check_count(loader,
                         !tally.met && (level < saved->depth || tally.classes == saved->states)))
            return false;
    }
    return true;
}

/* Collective. */
static bool load_sides(loader *loader) {
    if (!open_parts(loader)) return false;
    for (direction way = FORWARD; way <= last_side(loader->search); way++)
        if (!load_side(loader, way)) return false;
    return end_parts(loader);
}

/* Collective. A search that would move to a table at once does so first, since the keys might take
 * the room that it needs. They are then only checked: the table repeats their levels. */
static bool load_keys(loader *loader) {
    const search_view *search = loader->search;
    breadth_result so_far = {.states = loader->manifest->states};
    level_loop resumed = *search->loop;
    resumed.result = &so_far;
    resumed.proved = manifest_proved(loader->manifest);
    if (!stages_try_table(search->store, &resumed) && !levels_agree(search->loop)) return false;
    return load_sides(loader) || (stages_try_disk(search->store) && load_sides(loader));
}

/* ---- Tables ---- */

/* Collective. */
static bool fill_table(loader *loader, store *table) {
    const manifest *manifest = loader->manifest;
    uint64_t next_block = 0, states;
    table_begin_restoring(table, manifest_proved(manifest));
    for (uint64_t part = 0; part < manifest->parts && run_ok(loader->run); part++) {
        if (manifest->form == SAVED_PLANE)
            pages_read_whole_plane(loader->run, &loader->parts[part], table);
        else
            pages_read(loader->run, &loader->parts[part], table, &next_block);
        check(loader, part);
    }
    return table_end_restoring(table, &states) && check_count(loader, states == manifest->states) &&
           end_parts(loader);
}

/* Collective. A table has neither keys nor a frontier to give to a set. But a set can only fit
 * where a table does not while its levels are small, and so quick to make again. */
static void repeat_levels(void *context) {
    const loader *loader = context;
    level_loop *loop = loader->search->loop;
    store *store = loader->search->store;
    const list *starts = &loader->search->graph->ends[FORWARD];
    tally level;
    store->kind->put(store, FORWARD, STATES_FRONTIER, starts->items, starts->count);
    for (bool made = store->kind->close_level(store, FORWARD, &level); made;) {
        levels_reach(loop, loop->proved + 1, loop->result->states + level.states);
        if (loop->proved == manifest_proved(loader->manifest) || level.states == 0) {
            check_count(loader, level.states && loop->result->states == loader->manifest->states);
            break;
        }
        made = store->kind->advance(store, FORWARD, store->kind->width(store, FORWARD),
                                    LEVEL_EXPANDED, &level);
    }
    levels_restart(loop);
}

/* Collective. */
static bool load_table(loader *loader) {
    const search_view *search = loader->search;
    const numbering *numbering = search->graph->numbering;
    if (!open_parts(loader)) return false;
    bool same_numbers = numbering;
    for (uint64_t part = 0; numbering && part < loader->manifest->parts; part++)
        same_numbers &=
            stream_read_number(&loader->parts[part]) == numbering_fingerprint(numbering);
    if (ranks_all(search->loop, same_numbers) && stages_try_table(search->store, NULL))
        return fill_table(loader, stages_current(search->store));
    if (levels_agree(search->loop)) team_hold(loader->run, repeat_levels, loader);
    return levels_agree(search->loop);
}

bool load_states(const search_view *search, const folder *folder, const manifest *manifest) {
    loader loader = {
        .search = search, .run = search->loop->run, .folder = folder, .manifest = manifest};
    loader.run->progress.activity = "resuming";
    const bool loaded = manifest_is_of_table(manifest) ? load_table(&loader) : load_keys(&loader);
    memory_free(loader.run, loader.parts);
    memory_free(loader.run, loader.batch.items);
    return loaded;
}
