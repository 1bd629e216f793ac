#include "search/checkpoint/manifest.h"

#include <string.h>

static const char MAGIC[] = "breadth checkpoint\n";

enum { MAGIC_BYTES = sizeof MAGIC - 1, FIELDS = 18, FIRST_VERSIONS_FIELDS = 16 };

_Static_assert(offsetof(manifest, version) == FIELDS * sizeof(uint64_t),
               "a new field needs a new version");

typedef union fields {
    manifest named;
    uint64_t numbers[FIELDS];
} fields;

static size_t field_count(uint64_t version) {
    return version == 1 ? FIRST_VERSIONS_FIELDS : FIELDS;
}

/* The keys of the ends stand for all keys: a change of coding that left them alone is unlikely. */
fingerprints fingerprints_of(const search_view *search) {
    const graph *graph = search->graph;
    uint64_t keys = checksum_add(checksum_add(0, graph->key_bits), graph->symmetric);
    for (const list *ends = graph->ends; ends < graph->ends + 2; ends++) {
        keys = checksum_add(keys, ends->count);
        for (size_t i = 0; i < ends->count; i++) keys = checksum_add(keys, ends->items[i]);
    }
    return (fingerprints){search->space->kind->fingerprint(search->space),
                          query_fingerprint(search->space, search->query), keys};
}

void manifest_write(stream *out, const manifest *manifest) {
    const fields fields = {*manifest};
    stream_write(out, MAGIC, MAGIC_BYTES);
    stream_write_number(out, manifest->version);
    for (size_t i = 0; i < field_count(manifest->version); i++)
        stream_write_number(out, fields.numbers[i]);
}

unsigned manifest_version(const stream *in) {
    return memcmp(in->block, MAGIC, MAGIC_BYTES) == 0 ? in->block[MAGIC_BYTES] : 0;
}

bool manifest_was_begun(const stream *in) {
    return in->error == STREAM_DAMAGED &&
           memcmp(in->block, MAGIC, least_of(in->offset, MAGIC_BYTES)) == 0;
}

static bool makes_sense(const manifest *manifest) {
    const uint64_t absurd = (uint64_t)1 << 62;
    for (const saved_side *side = manifest->sides; side < manifest->sides + 2; side++)
        if (side->depth >= absurd || side->pruned > 1) return false;
    return manifest->generation > 0 && manifest->generation < absurd && manifest->parts > 0 &&
           manifest->parts <= UINT32_MAX && manifest->form < SAVED_FORMS &&
           (manifest->form != SAVED_PLANE || manifest->parts == 1) &&
           (manifest->level_count == 0 || manifest->level_count == manifest_proved(manifest)) &&
           (manifest->class_count == 0 || manifest->class_count == manifest->level_count);
}

bool manifest_read(stream *in, manifest *manifest) {
    char heading[MAGIC_BYTES + 1];
    stream_read(in, heading, sizeof heading);
    fields fields = {.named.version = (uint8_t)heading[MAGIC_BYTES]};
    for (size_t i = 0; i < field_count(fields.named.version); i++)
        fields.numbers[i] = stream_read_number(in);
    *manifest = fields.named;
    return stream_expect(in, makes_sense(manifest));
}

uint64_t part_seed(const manifest *manifest, uint64_t part) {
    const fields fields = {*manifest};
    uint64_t seed = 0;
    for (size_t i = 0; i < field_count(manifest->version); i++)
        seed = checksum_add(seed, fields.numbers[i]);
    return checksum_add(seed, part);
}
