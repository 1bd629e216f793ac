/* The order is what makes a kill or a power cut harmless: every part is synced, then a new manifest
 * is synced and renamed over the old, then the folder is synced, and only then do old parts go. */
#include "search/checkpoint/save.h"

static saved_form form_of(const search *search) {
    if (search->table) return SAVED_TABLE;
    return search->keep_history ? SAVED_LEVELS : SAVED_SET;
}

static manifest describe(const search *search, fingerprints fingerprints, uint64_t generation) {
    const level_loop *loop = &search->loop;
    manifest manifest = {.fingerprints = fingerprints,
                         .generation = generation,
                         .parts = loop->cluster && !search->table ? loop->cluster->ranks : 1,
                         .form = form_of(search),
                         .states = loop->result->states,
                         .level_count = loop->result->level_count};
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        const side *side = &search->sides[way];
        manifest.sides[way] = (saved_side){side->depth, side->states, side->spent, side->pruned};
    }
    return manifest;
}

static void write_levels(const history *history, uint64_t depth, key_writer *writer) {
    for (uint64_t level = 0; level <= depth && !writer->out->error; level++) {
        level_cursor cursor = history_level(history, level);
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

static void write_table(const search *search, stream *out) {
    size_t bytes;
    uint64_t levels;
    const void *reached = table_reached(search->table, &bytes, &levels);
    stream_write_number(out, numbering_fingerprint(search->graph->numbering));
    stream_write(out, reached, bytes);
}

static int write_part(search *search, const folder *folder, key_writer *writer,
                      const manifest *manifest, uint64_t part) {
    stream_create(writer->out, folder->descriptor, part_name(manifest->generation, part),
                  part_seed(manifest, part));
    for (direction way = FORWARD; way <= last_side(search); way++) {
        if (manifest->form == SAVED_TABLE)
            write_table(search, writer->out);
        else if (manifest->form == SAVED_LEVELS)
            write_levels(&search->histories[way], manifest->sides[way].depth, writer);
        else
            write_set(search->store, way, writer);
    }
    const int error = stream_finish(writer->out);
    return error ? error : folder_sync(folder);
}

static int replace_manifest(const folder *folder, stream *out, const manifest *manifest,
                            const uint64_t *levels) {
    stream_create(out, folder->descriptor, NEW_MANIFEST_NAME, 0);
    manifest_write(out, manifest);
    for (uint64_t i = 0; i < manifest->level_count; i++) stream_write_number(out, levels[i]);
    int error = stream_finish(out);
    if (!error) error = folder_commit(folder);
    if (error) folder_remove(folder, NEW_MANIFEST_NAME);
    return error;
}

/* Collective: makes an error on any rank an error on all. The run's own status plays no part. */
static int shared_error(const breadth_cluster *cluster, int error) {
    uint64_t failures = error != 0;
    if (cluster && !cluster->sum(cluster->context, &failures, 1)) return ECOMM;
    return error || !failures ? error : EREMOTEIO;
}

int save_search(search *search, const folder *folder, key_writer *writer, fingerprints fingerprints,
                uint64_t generation) {
    const breadth_cluster *cluster = search->loop.cluster;
    const unsigned rank = cluster ? cluster->rank : 0;
    const manifest manifest = describe(search, fingerprints, generation);
    const bool has_part = rank < manifest.parts;
    int error = has_part ? write_part(search, folder, writer, &manifest, rank) : 0;
    error = shared_error(cluster, error);
    if (!error) {
        if (rank == 0)
            error = replace_manifest(folder, writer->out, &manifest, search->loop.result->levels);
        error = shared_error(cluster, error);
        /* A rank that has lost contact cannot tell whether its part is now in use. */
        if (error == ECOMM) return error;
    }
    if (error) {
        folder_remove(folder, part_name(generation, rank));
        return error;
    }
    return shared_error(cluster, rank == 0 ? folder_keep_only(folder, generation) : 0);
}
