/* The order is what makes a kill or a power cut harmless. The new manifest is written first, under
 * another name, and so is a note of the old one: any part that is ever removed is named by one of
 * those. Then every part is synced, the new manifest is renamed over the old, the folder is synced,
 * and only then do the old parts go. */
#include "search/checkpoint/save.h"

#include "search/checkpoint/pages.h"
#include "search/store/stages.h"

enum { MOST_PARTS = 1 << 20 }; /* bounds the work that a forged note can ask for */

static saved_form form_of(const search_view *search) {
    if (stages_in_table(search->store)) return SAVED_PAGES;
    return search->store->plan.histories ? SAVED_LEVELS : SAVED_SET;
}

static manifest describe(const search_view *search, fingerprints fingerprints,
                         uint64_t generation) {
    const level_loop *loop = search->loop;
    manifest manifest = {.fingerprints = fingerprints,
                         .generation = generation,
                         .parts = loop->cluster ? loop->cluster->ranks : 1,
                         .form = form_of(search),
                         .states = loop->result->states,
                         .level_count = loop->result->level_count,
                         .reduction = search->graph->reduction,
                         .class_count = loop->result->classes ? loop->result->level_count : 0,
                         .version = CHECKPOINT_VERSION};
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        const side *side = &search->sides[way];
        manifest.sides[way] = (saved_side){side->depth, side->states, side->spent, side->pruned};
    }
    return manifest;
}

static void write_levels(const history *history, uint64_t depth, key_writer *writer) {
    for (uint64_t level = 0; level <= depth && !writer->out->error; level++) {
        const size_t first = history_level_start(history, level),
                     count = history_level_start(history, level + 1) - first;
        if (!history_is_spilled(history)) {
            level_cursor cursor = history_level(writer->run, history, level, NULL);
            for (const uint64_t *key; (key = level_next(&cursor));)
                keys_write(writer, key, 1, key_words(history->key_bits, key));
        } else if (count) {
            keys_write_blocks(writer, history->file, history->blocks.items + first, count);
        }
        keys_end_group(writer);
    }
}

static void write_set(store *store, direction way, key_writer *writer) {
    for (state_kind kind = STATES_FRONTIER; kind <= STATES_SEEN; kind++) {
        const bool whole =
            store->kind->read_blocks
                ? store->kind->read_blocks(store, way, kind, keys_write_blocks, writer)
                : store->kind->read(store, way, kind, keys_write, writer);
        /* Unless the stream stopped it, a store fails only if the system refused it memory in the
         * middle of a change. */
        if (!whole && !writer->out->error) writer->out->error = ENOMEM;
        keys_end_group(writer);
    }
}

static int write_part(const search_view *search, const folder *folder, key_writer *writer,
                      const manifest *manifest, uint64_t part) {
    stream_create(writer->out, folder->descriptor, part_name(manifest->generation, part),
                  part_seed(manifest, part));
    writer->attachments.count = 0;
    for (direction way = FORWARD; way <= last_side(search); way++) {
        if (manifest->form == SAVED_PAGES)
            pages_write(writer->out, &writer->attachments,
                        table_reached(stages_current(search->store)));
        else if (manifest->form == SAVED_LEVELS)
            write_levels(&search->store->plan.histories[way], manifest->sides[way].depth, writer);
        else
            write_set(stages_current(search->store), way, writer);
    }
    const int error = stream_finish(writer->out);
    return error ? error : folder_sync(folder);
}

static int write_manifest(const folder *folder, file_name name, stream *out,
                          const manifest *manifest, const breadth_result *counts) {
    stream_create(out, folder->descriptor, name, 0);
    manifest_write(out, manifest);
    for (uint64_t i = 0; counts && i < manifest->level_count; i++)
        stream_write_number(out, counts->levels[i]);
    for (uint64_t i = 0; counts && i < manifest->class_count; i++)
        stream_write_number(out, counts->classes[i]);
    return stream_finish(out);
}

static bool read_manifest(const folder *folder, file_name name, stream *in, manifest *manifest) {
    stream_open(in, folder->descriptor, name, 0);
    return manifest_read(in, manifest);
}

static int remove_part(const folder *folder, file_name name) {
    const int error = attachments_remove(folder, name);
    return error ? error : folder_remove(folder, name);
}

int remove_leftovers(const folder *folder, stream *scratch) {
    const file_name notes[] = {NEW_MANIFEST_NAME, OLD_MANIFEST_NAME};
    manifest current, noted;
    if (!read_manifest(folder, MANIFEST_NAME, scratch, &current)) {
        if (scratch->error != ENOENT) return scratch->error;
        current.generation = 0;
    }
    for (const file_name *note = notes; note < notes + 2; note++) {
        if (!folder_has(folder, *note)) continue;
        const bool is_whole = read_manifest(folder, *note, scratch, &noted);
        if (!is_whole && !manifest_was_begun(scratch)) return EEXIST;
        int error = is_whole && noted.generation < current.generation ? folder_sync(folder) : 0;
        if (is_whole && noted.generation != current.generation)
            for (uint64_t part = 0; part < least_of(noted.parts, MOST_PARTS) && !error; part++)
                error = remove_part(folder, part_name(noted.generation, part));
        if (!error) error = folder_remove(folder, *note);
        if (error) return error;
    }
    return 0;
}

static bool is_taken(const folder *folder, const manifest *manifest) {
    for (uint64_t part = 0; part < manifest->parts; part++) {
        const file_name name = part_name(manifest->generation, part);
        if (folder_has(folder, name) || folder_has(folder, attachment_name(name, 0))) return true;
    }
    return false;
}

/* On the first rank. */
static int announce(const folder *folder, stream *out, manifest *next,
                    const breadth_result *counts) {
    int error = remove_leftovers(folder, out);
    while (is_taken(folder, next)) next->generation++;
    manifest last;
    if (!error && read_manifest(folder, MANIFEST_NAME, out, &last))
        error = write_manifest(folder, OLD_MANIFEST_NAME, out, &last, NULL);
    if (!error) error = write_manifest(folder, NEW_MANIFEST_NAME, out, next, counts);
    return error ? error : folder_sync(folder);
}

/* Collective: makes an error on any rank an error on all. The run's own status plays no part. */
static int shared_error(const breadth_cluster *cluster, int error) {
    uint64_t failures = error != 0;
    if (cluster && !cluster->sum(cluster->context, &failures, 1)) return ECOMM;
    return error || !failures ? error : EREMOTEIO;
}

int save_search(const search_view *search, const folder *folder, key_writer *writer,
                fingerprints fingerprints, uint64_t *generation) {
    const breadth_cluster *cluster = search->loop->cluster;
    const unsigned rank = cluster ? cluster->rank : 0;
    manifest manifest = describe(search, fingerprints, rank ? 0 : *generation + 1);
    int error = rank ? 0 : announce(folder, writer->out, &manifest, search->loop->result);
    if (cluster && !cluster->sum(cluster->context, &manifest.generation, 1)) return ECOMM;
    *generation = manifest.generation;
    error = shared_error(cluster, error);
    if (!error) error = shared_error(cluster, write_part(search, folder, writer, &manifest, rank));
    if (rank == 0 && error != ECOMM) {
        if (!error) error = folder_commit(folder);
        const int tidying = remove_leftovers(folder, writer->out);
        if (!error) error = tidying;
    }
    return error == ECOMM ? error : shared_error(cluster, error);
}
