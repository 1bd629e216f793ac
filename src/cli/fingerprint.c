/* Sums up what decides the answers, so that --resume can tell its own files from others. */
#include "cli/resume.h"
#include "core/fnv.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t hash_text(uint64_t hash, const char *string) {
    return fnv_add(hash, string ? string : "", string ? strlen(string) + 1 : 1);
}

static uint64_t hash_number(uint64_t hash, uint64_t number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    return hash_text(hash, digits);
}

static uint64_t hash_list(uint64_t hash, const word_list *list) {
    for (size_t i = 0; i < list->count; i++) hash = hash_text(hash, list->words[i]);
    return hash_number(hash, list->count);
}

/* A file that cannot be read is reported when its queries are wanted. */
static uint64_t hash_file(uint64_t hash, const char *path) {
    FILE *file = is_stream(path) ? NULL : fopen(path, "re");
    if (!file) return hash_text(hash, path);
    char block[BUFSIZ];
    for (size_t got; (got = fread(block, 1, sizeof block, file));) hash = fnv_add(hash, block, got);
    fclose(file);
    return hash;
}

/* Old files must stay resumable: a new option may join only when it is given. */
void resume_fingerprint(const request *request, char fingerprint[FINGERPRINT_SIZE]) {
    const uint64_t numbers[] = {request->command,   request->max_steps, request->max_length,
                                request->moves,     request->invert,    request->threshold,
                                request->both_ways, request->explore,   request->ignore_case,
                                request->levels,    request->path,      request->all_paths};
    uint64_t hash = hash_list(hash_list(FNV_START, &request->from), &request->to);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) hash = hash_number(hash, numbers[i]);
    hash = hash_text(hash_text(hash_text(hash, request->spec), request->format), request->encoding);
    if (request->queries) hash = hash_file(hash, request->queries);
    snprintf(fingerprint, FINGERPRINT_SIZE, "%016" PRIx64, hash);
}
