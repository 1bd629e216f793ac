/* Whether a checkpoint is this search's, and how far it had come. Its states are in load.c. */
#include "search/checkpoint/resume.h"

#include "search/checkpoint/load.h"
#include "search/checkpoint/save.h"
#include "search/ranks.h"

#include <inttypes.h>

typedef struct loader {
    const search_view *search;
    run *run;
    const folder *folder;
    manifest manifest; /* zeroed if there is none */
    list level_counts, class_counts;
} loader;

static bool check(const loader *loader, const stream *in) {
    return check_stream(loader->run, loader->folder, in);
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
    if (saved->fingerprints.keys != ours.keys)
        return run_fail(run, BREADTH_INVALID,
                        "%s: the checkpoint is of another search, which coded states differently",
                        path);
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
                                                      : !manifest_is_of_table(&loader->manifest) &&
                                                            loader->manifest.level_count == 0);
    return read_level_counts(loader, in) &&
           graph_adopt(loader->run, loader->search->graph, loader->manifest.reduction);
}

/* A run that was killed while it saved has left files that only take room. */
static bool tidy_folder(const loader *loader, stream *scratch) {
    return own_rank(loader->search->loop) > 0 ||
           remove_leftovers(loader->folder, scratch) != EEXIST ||
           run_fail(loader->run, BREADTH_INVALID,
                    "%s: holds a file called %s that is no checkpoint's; give {checkpoint} a "
                    "folder of its own",
                    loader->folder->path, scratch->name.text);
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
    stream *in = memory_zeroed(run, 1, sizeof *in);
    if (in && read_manifest(&loader, in, fingerprints)) tidy_folder(&loader, in);
    memory_free(run, in);
    if (same_on_all_ranks(&loader) && loader.manifest.generation &&
        load_states(search, folder, &loader.manifest))
        restore_progress(&loader);
    *generation = loader.manifest.generation;
    memory_free(run, loader.level_counts.items);
    memory_free(run, loader.class_counts.items);
    return levels_agree(search->loop);
}
