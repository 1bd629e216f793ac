/* Every rank reads every part and keeps its own states, so the number of ranks may have changed. */
#include "search/checkpoint/resume.h"

#include "search/checkpoint/keys.h"
#include "search/ranks.h"

#include "search/store/stages.h"
#include <inttypes.h>

typedef struct loader {
    const search_view *search;
    run *run;
    const folder *folder;
    manifest manifest; /* zeroed if there is none */
    list level_counts, class_counts;
    stream *parts;
    size_t part_capacity;
    list batch;
    /* Of the group in hand. */
    direction way;
    state_kind kind;
} loader;

static bool fail_as_damaged(const loader *loader, file_name name) {
    return run_fail(loader->run, BREADTH_INVALID,
                    "%s/%s: the checkpoint is damaged; remove its folder to start again",
                    loader->folder->path, name.text);
}

static bool fail_as_coded_differently(const loader *loader) {
    return run_fail(loader->run, BREADTH_INVALID,
                    "%s: the checkpoint is of another search, which coded states differently",
                    loader->folder->path);
}

/* Fails the run if the stream has an error. */
static bool check(const loader *loader, const stream *in) {
    if (!in->error) return run_ok(loader->run);
    if (in->error == STREAM_DAMAGED) return fail_as_damaged(loader, in->name);
    return run_fail(loader->run, in->error == ENOENT ? BREADTH_INVALID : BREADTH_IO_FAILED,
                    "%s/%s: cannot read the checkpoint: %s", loader->folder->path, in->name.text,
                    strerror(in->error));
}

static bool check_version(const loader *loader, stream *in) {
    const unsigned version = manifest_version(in);
    if (version > CHECKPOINT_VERSION)
        return run_fail(loader->run, BREADTH_INVALID,
                        "%s: the checkpoint is of version %u, from a later release; this one reads "
                        "up to version %u",
                        loader->folder->path, version, CHECKPOINT_VERSION);
    if (version == 0 && (!in->error || in->error == STREAM_DAMAGED))
        return run_fail(loader->run, BREADTH_INVALID,
                        "%s/%s: damaged, or not a checkpoint's manifest", loader->folder->path,
                        in->name.text);
    return check(loader, in);
}

static bool check_fit(const loader *loader, fingerprints ours) {
    const search_view *search = loader->search;
    const manifest *saved = &loader->manifest;
    const char *path = loader->folder->path;
    run *run = loader->run;
    if (saved->fingerprints.space != ours.space)
        return run_fail(run, BREADTH_INVALID,
                        "%s: the checkpoint is of another search, with other rules or moves", path);
    if (saved->fingerprints.query != ours.query)
        return run_fail(run, BREADTH_INVALID,
                        "%s: the checkpoint is of another search, with another start, goal or "
                        "{max_length}",
                        path);
    if (saved->fingerprints.keys != ours.keys) return fail_as_coded_differently(loader);
    if (search->store->plan.histories && saved->form != SAVED_LEVELS)
        return run_fail(run, BREADTH_INVALID,
                        "%s: the checkpoint is of another search, which kept no paths or distances",
                        path);
    if (search->loop->keep_levels && saved->level_count == 0)
        return run_fail(run, BREADTH_INVALID,
                        "%s: the checkpoint is of another search, which did not count each level",
                        path);
    if (search->query->want & BREADTH_WANT_CLASSES && saved->class_count == 0)
        return run_fail(run, BREADTH_INVALID,
                        "%s: the checkpoint is of another search, which did not count classes",
                        path);
    if (manifest_proved(saved) > search->loop->max_steps)
        return run_fail(run, BREADTH_INVALID,
                        "%s: the checkpoint is at level %" PRIu64
                        ", so {max_steps} must be greater",
                        path, manifest_proved(saved) - 1);
    return true;
}

static bool read_level_counts(loader *loader, stream *in) {
    uint64_t total = 0;
    for (uint64_t i = 0; i < loader->manifest.level_count; i++) {
        const uint64_t count = stream_read_number(in);
        if (!stream_expect(in, count > 0)) break;
        if (!list_push(loader->run, &loader->level_counts, count)) return false;
        total += count;
    }
    stream_expect(in, total == 0 || total == loader->manifest.states);
    for (uint64_t i = 0; i < loader->manifest.class_count && !in->error; i++)
        if (!list_push(loader->run, &loader->class_counts, stream_read_number(in))) return false;
    stream_expect_end(in);
    return check(loader, in);
}

static bool read_manifest(loader *loader, stream *in, fingerprints ours) {
    stream_open(in, loader->folder->descriptor, MANIFEST_NAME, 0);
    if (in->error == ENOENT) return true;
    if (!check_version(loader, in)) return false;
    if (!manifest_read(in, &loader->manifest)) return check(loader, in);
    if (!check_fit(loader, ours)) return false;
    stream_expect(in, loader->search->loop->exploring ? loader->manifest.sides[BACKWARD].depth == 0
                                                      : loader->manifest.form != SAVED_TABLE &&
                                                            loader->manifest.level_count == 0);
    return read_level_counts(loader, in) &&
           graph_adopt(loader->run, loader->search->graph, loader->manifest.reduction);
}

/* Collective. */
static bool same_on_all_ranks(loader *loader) {
    level_loop *loop = loader->search->loop;
    const uint64_t mine = part_seed(&loader->manifest, 0);
    uint64_t total = mine;
    if (!ranks_sum(loop, &total, 1)) return false;
    return !loop->cluster || total == mine * loop->cluster->ranks ||
           run_fail(loader->run, BREADTH_INVALID, "%s: the ranks see different checkpoints there",
                    loader->folder->path);
}

static bool open_parts(loader *loader) {
    const manifest *manifest = &loader->manifest;
    for (uint64_t part = 0; part < manifest->parts; part++) {
        if (part == loader->part_capacity) {
            const size_t capacity = least_of(2 * part + 1, manifest->parts);
            stream *parts = memory_resize(loader->run, loader->parts, capacity, sizeof *parts);
            if (!parts) return false;
            loader->parts = parts;
            loader->part_capacity = capacity;
        }
        stream_open(&loader->parts[part], loader->folder->descriptor,
                    part_name(manifest->generation, part), part_seed(manifest, part));
        if (!check(loader, &loader->parts[part])) return false;
    }
    return true;
}

static bool put_keys(void *context, const uint64_t *keys, size_t count, size_t words) {
    (void)count;
    loader *loader = context;
    store *store = loader->search->store;
    if (!stages_table(store) && !store->kind->put(store, loader->way, loader->kind, keys, words))
        return false;
    return run_poll(loader->run);
}

/* Takes the next group from every part. */
static void load_group(loader *loader, direction way, state_kind kind) {
    loader->way = way;
    loader->kind = kind;
    for (uint64_t part = 0; part < loader->manifest.parts && run_ok(loader->run); part++) {
        keys_read_group(loader->run, &loader->parts[part], loader->search->graph->key_bits,
                        &loader->batch, put_keys, loader);
        check(loader, &loader->parts[part]);
    }
}

/* Collective. */
static bool load_side(loader *loader, direction way) {
    store *store = loader->search->store;
    const saved_side *saved = &loader->manifest.sides[way];
    const bool every_level = loader->manifest.form == SAVED_LEVELS;
    for (uint64_t level = every_level ? 0 : saved->depth; level <= saved->depth; level++) {
        load_group(loader, way, STATES_FRONTIER);
        if (!every_level) load_group(loader, way, STATES_SEEN);
        if (stages_table(store)) continue;
        tally tally;
        if (!store->kind->close_level(store, way, &tally)) return false;
        /* A search whose sides had met would have ended. */
        if (tally.met || (level == saved->depth && tally.classes != saved->states))
            return fail_as_damaged(loader, MANIFEST_NAME);
    }
    return true;
}

/* A table has no keys to give to a store, so the search goes on in a table whatever it would have
 * chosen. */
static bool load_table(loader *loader, stream *in) {
    const search_view *search = loader->search;
    const numbering *numbering = search->graph->numbering;
    if (!numbering || stream_read_number(in) != numbering_fingerprint(numbering))
        return fail_as_coded_differently(loader);
    if (!stages_move_to_table(search->store)) return false;
    size_t bytes;
    uint64_t levels, states = 0;
    uint64_t *words = table_reached(stages_table(search->store), &bytes, &levels);
    for (size_t left = bytes / sizeof *words, count; left; left -= count) {
        count = least_of(left, BLOCK_BYTES / sizeof *words);
        stream_read(in, words, count * sizeof *words);
        if (!check(loader, in) || !run_poll(loader->run)) return false;
        for (const uint64_t *end = words + count; words < end; words++)
            states += (uint64_t)__builtin_popcountll(*words);
    }
    if (states != loader->manifest.states) return fail_as_damaged(loader, in->name);
    return table_resume(stages_table(search->store), manifest_proved(&loader->manifest));
}

/* A search that would move to a table at once does so first, since the keys might take the room
 * that it needs. They are then only checked: the table repeats their levels. */
static bool table_comes_first(const loader *loader) {
    breadth_result so_far = {.states = loader->manifest.states};
    level_loop resumed = *loader->search->loop;
    resumed.result = &so_far;
    resumed.proved = manifest_proved(&loader->manifest);
    return stages_want_table(loader->search->store, &resumed);
}

/* Collective. */
static bool load_states(loader *loader) {
    const search_view *search = loader->search;
    search->loop->run->progress.activity = "resuming";
    open_parts(loader);
    if (!levels_agree(search->loop)) return false;
    if (loader->manifest.form == SAVED_TABLE) {
        load_table(loader, loader->parts);
    } else {
        if (table_comes_first(loader) && !stages_move_to_table(search->store)) return false;
        for (direction way = FORWARD; way <= last_side(search); way++)
            if (!load_side(loader, way)) return false;
    }
    for (uint64_t part = 0; part < loader->manifest.parts && run_ok(loader->run); part++) {
        stream_expect_end(&loader->parts[part]);
        check(loader, &loader->parts[part]);
    }
    return levels_agree(search->loop);
}

/* Comes last, so that no level is reported from a checkpoint that proves to be damaged. */
static void restore_progress(loader *loader) {
    const search_view *search = loader->search;
    level_loop *loop = search->loop;
    const manifest *manifest = &loader->manifest;
    const uint64_t proved = manifest_proved(manifest);
    run_warn(loader->run, "%s: resuming from level %" PRIu64, loader->folder->path, proved - 1);
    loop->result->resumed_levels = proved;
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        const saved_side *saved = &manifest->sides[way];
        search->sides[way] = (side){.depth = saved->depth,
                                    .states = saved->states,
                                    .spent = saved->spent,
                                    .pruned = saved->pruned};
    }
    if (search->query->want & BREADTH_WANT_CLASSES) {
        memory_free(loader->run, loop->result->classes);
        loop->result->classes = loader->class_counts.items;
        loader->class_counts.items = NULL;
    }
    for (size_t i = 0; i < loader->level_counts.count; i++)
        if (!levels_count(loop, loader->level_counts.items[i])) return;
    levels_reach(loop, proved, manifest->states);
}

bool resume_search(const search_view *search, const folder *folder, fingerprints fingerprints,
                   uint64_t *generation) {
    run *run = search->loop->run;
    loader loader = {.search = search, .run = run, .folder = folder};
    loader.parts = memory_zeroed(run, 1, sizeof *loader.parts);
    loader.part_capacity = 1;
    if (loader.parts) read_manifest(&loader, loader.parts, fingerprints);
    if (same_on_all_ranks(&loader) && loader.manifest.generation && load_states(&loader))
        restore_progress(&loader);
    *generation = loader.manifest.generation;
    memory_free(run, loader.level_counts.items);
    memory_free(run, loader.class_counts.items);
    memory_free(run, loader.parts);
    memory_free(run, loader.batch.items);
    return levels_agree(search->loop);
}
