/* Makes a checkpoint of the bytes, and resumes it. To get past the fingerprints and checksums, this
 * supplies them, and works the checksums out afresh from docs/checkpoints.md.
 *
 * The input is a choice of search and version, the length of the manifest after its fingerprints,
 * the length of a second part, and then that manifest, that part and the first part. */
#include "fuzz.h"

#include <breadth/breadth.h>
#include <ftw.h>
#include <inttypes.h>
#include <limits.h>

enum {
    SEARCHES = 6,
    SECOND_VERSION = 0x40,
    UNSEALED = 0x80,
    HEADING = 20,
    FINGERPRINTS = 3,
    GENERATION = 3,
    FIELDS = 18
};
enum { MOST_BYTES = 8192, MOST_MANIFEST = HEADING + 10 * FINGERPRINTS + 255 };

typedef struct search {
    breadth_space *space;
    const char *start, *goal;
    unsigned want;
    uint8_t manifest[MOST_MANIFEST]; /* begins as a real one does */
    size_t fingerprints_end;
} search;

static breadth_status swap_bytes(const void *state, breadth_emitter *emitter, void *context,
                                 breadth_error *error) {
    (void)context, (void)error;
    const char *bytes = state;
    breadth_emit(emitter, (char[]){bytes[1], bytes[0], bytes[2], bytes[3]});
    breadth_emit(emitter, (char[]){bytes[1], bytes[2], bytes[3], bytes[0]});
    return BREADTH_OK;
}

static void describe_search(search *search, unsigned kind) {
    static const char *const puzzles[] = {"pancake:5", "sliding:5x5"};
    search->want = BREADTH_WANT_LEVELS;
    if (kind < 2) {
        breadth_puzzle_generate(puzzles[kind], NULL, &search->space, NULL);
        search->start = breadth_puzzle_solved(search->space);
    } else if (kind < 4) {
        const breadth_rule rules[] = {{"ab", "ba"}, {"a", "ac"}};
        breadth_space_from_rules(rules, 2, 0, NULL, &search->space, NULL);
        search->start = "aabb";
        if (kind == 3) search->want = BREADTH_WANT_DISTANCES;
    } else {
        breadth_custom custom = breadth_custom_defaults();
        custom.state_bytes = 4;
        custom.successors = swap_bytes;
        breadth_space_from_custom(&custom, NULL, &search->space, NULL);
        search->start = "abcd";
        search->goal = "dcba";
        if (kind == 5) search->want = BREADTH_WANT_PATH;
    }
}

/* Only the reader is on trial: a space may trust the keys that it is asked to expand. */
static bool until_resumed(const breadth_progress *progress, void *resumed) {
    (void)progress;
    return !*(bool *)resumed;
}

static void note_resuming(const char *message, void *resumed) {
    *(bool *)resumed |= strstr(message, "resuming") != NULL;
}

static bool run_search(const search *search, const char *folder, uint64_t max_steps) {
    bool resumed = false;
    breadth_options options = breadth_options_defaults();
    options.threads = 1;
    options.stress = true;
    options.on_progress = until_resumed;
    options.on_warning = note_resuming;
    options.context = &resumed;
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = &search->start;
    query.start_count = 1;
    query.goals = &search->goal;
    query.goal_count = search->goal != NULL;
    query.want = search->want;
    query.max_steps = max_steps;
    query.checkpoint = folder;
    query.checkpoint_seconds = 0;
    breadth_result *result;
    breadth_error error;
    const breadth_status status =
        breadth_space_search(search->space, &query, &options, &result, &error);
    if (status == BREADTH_INVALID)
        require(!resumed && strstr(error.message, folder), error.message);
    else
        require(status == (resumed ? BREADTH_CANCELLED : BREADTH_OK), error.message);
    require(breadth_space_result_resumed_at(result, NULL) == resumed, "the result says so too");
    breadth_result_free(result);
    return resumed;
}

static FILE *open_in(const char *folder, const char *name, const char *mode) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, mode);
    require(file != NULL, path);
    return file;
}

/* Returns where they end. */
static size_t read_numbers(const uint8_t *manifest, size_t size, uint64_t *numbers, size_t count) {
    size_t at = HEADING;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = 0;
        for (unsigned shift = 0; at < size && shift < 64; shift += 7) {
            numbers[i] |= (uint64_t)(manifest[at] & 0x7f) << shift;
            if (manifest[at++] < 0x80) break;
        }
    }
    return at;
}

static search *search_of_kind(unsigned kind, const char *folder) {
    static search searches[SEARCHES];
    search *search = &searches[kind];
    if (search->space) return search;
    describe_search(search, kind);
    run_search(search, folder, 1);
    FILE *file = open_in(folder, "manifest", "rb");
    const size_t size = fread(search->manifest, 1, MOST_MANIFEST, file);
    fclose(file);
    uint64_t fingerprints[FINGERPRINTS];
    search->fingerprints_end = read_numbers(search->manifest, size, fingerprints, FINGERPRINTS);
    return search;
}

static uint64_t mix(uint64_t sum, uint64_t word) {
    sum = (sum ^ word) * 0x9e3779b97f4a7c15;
    return sum ^ sum >> 32;
}

/* As one block. */
static void write_file(const char *folder, const char *name, const uint8_t *bytes, size_t size,
                       uint64_t sum) {
    for (size_t at = 0; at <= size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < 8 ? size - at : 8);
        sum = mix(sum, word);
    }
    sum = mix(sum, size);
    FILE *file = open_in(folder, name, "wb");
    fwrite(bytes, 1, size, file);
    fwrite(&sum, sizeof sum, 1, file);
    require(fclose(file) == 0, name);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

bool fuzz_checkpoint(const uint8_t *data, size_t size) {
    if (size < 3 || size > MOST_BYTES || size < (size_t)3 + data[1] + data[2]) return false;
    char folder[] = "/tmp/breadth-fuzz-XXXXXX";
    require(mkdtemp(folder) != NULL, folder);
    search *search = search_of_kind(data[0] % SECOND_VERSION % SEARCHES, folder);
    const size_t field_count = data[0] & SECOND_VERSION ? FIELDS : FIELDS - 2;
    search->manifest[HEADING - 1] = data[0] & SECOND_VERSION ? 2 : 1;
    const uint8_t *fields = data + 3, *parts[] = {fields + data[1] + data[2], fields + data[1]};
    const size_t part_sizes[] = {(size_t)(data + size - parts[0]), data[2]};
    const size_t manifest_size = search->fingerprints_end + data[1];
    memcpy(search->manifest + search->fingerprints_end, fields, data[1]);
    if (data[0] & UNSEALED)
        write_file(folder, "manifest", fields, size - 3, data[2]);
    else
        write_file(folder, "manifest", search->manifest, manifest_size, 0);

    uint64_t numbers[FIELDS], seed = 0;
    read_numbers(search->manifest, manifest_size, numbers, FIELDS);
    for (size_t i = 0; i < field_count; i++) seed = mix(seed, numbers[i]);
    for (unsigned part = 0; part < 2 && part_sizes[part]; part++) {
        char name[48];
        snprintf(name, sizeof name, "states-%" PRIu64 "-%u", numbers[GENERATION], part);
        write_file(folder, name, parts[part], part_sizes[part], mix(seed, part));
    }
    const bool resumed = run_search(search, folder, BREADTH_NO_LIMIT);
    nftw(folder, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
    return resumed;
}
