/* The order is what makes a kill or a power cut harmless. The new manifest is written first, under
 * another name, and so is a note of the old one: any part that is ever removed is named by one of
 * those. Then every part is synced, the new manifest is renamed over the old, the folder is synced,
 * and only then do the old parts go. */
#include "search/checkpoint/save.h"

#include "search/store/stages.h"

enum { MOST_PARTS = 1 << 20 }; /* bounds the work that a forged note can ask for */

static saved_form form_of(const search_view *search) {
    if (stages_table(search->store)) return SAVED_TABLE;
    return search->store->plan.histories ? SAVED_LEVELS : SAVED_SET;
}

static manifest describe(const search_view *search, fingerprints fingerprints,
                         uint64_t generation) {
    const level_loop *loop = search->loop;
    manifest manifest = {
        .fingerprints = fingerprints,
        .generation = generation,
        .parts = loop->cluster && !stages_table(search->store) ? loop->cluster->ranks : 1,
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
        list block = {0};
        level_cursor cursor = history_level(writer->run, history, level, &block);
        for (const uint64_t *key; (key = level_next(&cursor));)
            keys_write(writer, key, 1, key_words(history->key_bits, key));
        keys_end_group(writer);
    }
}

static void write_set(store *store, direction way, key_writer *writer) {
    for (state_kind kind = STATES_FRONTIER; kind <= STATES_SEEN; kind++) {
        /* Unless the stream stopped it, a store fails only if the system refused it memory in the
         * middle of a change. */
        if (!store->kind->read(store, way, kind, keys_write, writer) && !writer->out->error)
            writer->out->error = ENOMEM;
        keys_end_group(writer);
    }
}

static void write_table(const search_view *search, stream *out) {
    size_t bytes;
    uint64_t levels;
    const void *reached = table_reached(stages_table(search->store), &bytes, &levels);
    stream_write_number(out, numbering_fingerprint(search->graph->numbering));
    stream_write(out, reached, bytes);
}

static int write_part(const search_view *search, const folder *folder, key_writer *writer,
                      const manifest *manifest, uint64_t part) {
    stream_create(writer->out, folder->descriptor, part_name(manifest->generation, part),
                  part_seed(manifest, part));
    for (direction way = FORWARD; way <= last_side(search); way++) {
        if (manifest->form == SAVED_TABLE)
            write_table(search, writer->out);
        else if (manifest->form == SAVED_LEVELS)
            write_levels(&search->store->plan.histories[way], manifest->sides[way].depth, writer);
        else
            write_set(search->store, way, writer);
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
                error = folder_remove(folder, part_name(noted.generation, part));
        if (!error) error = folder_remove(folder, *note);
        if (error) return error;
    }
    return 0;
}

static bool is_taken(const folder *folder, const manifest *manifest) {
    for (uint64_t part = 0; part < manifest->parts; part++)
        if (folder_has(folder, part_name(manifest->generation, part))) return true;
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
    if (!error)
        error = shared_error(cluster, rank < manifest.parts
                                          ? write_part(search, folder, writer, &manifest, rank)
                                          : 0);
    if (rank == 0 && error != ECOMM) {
        if (!error) error = folder_commit(folder);
        const int tidying = remove_leftovers(folder, writer->out);
        if (!error) error = tidying;
    }
    return error == ECOMM ? error : shared_error(cluster, error);
}
