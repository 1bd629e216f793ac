#include "cli/batch/fingerprint.h"

#include "cli/args/inputs.h"
#include "cli/args/options.h"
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

/* Old files must stay resumable, so the first release's options are summed as it did, and a later
 * one joins only when it is given. Of the specs only the first does: the others are known by the
 * names of their inputs, and more may be added. */
void fingerprint_of(const request *request, char fingerprint[FINGERPRINT_SIZE]) {
    const input_request *input = &request->input;
    const search_request *search = &request->search;
    const bool has_own_limit = request->command == REWRITE && !option_given(request, "max-steps");
    const uint64_t numbers[] = {
        request->command,   has_own_limit ? JUDGES_REWRITE_STEPS : search->max_steps,
        search->max_length, search->neighbours,
        input->how.invert,  input->how.threshold,
        input->both_ways,   search->explore,
        input->ignore_case, search->levels,
        search->path,       search->all_paths};
    uint64_t hash = hash_list(hash_list(FNV_START, &search->from), &search->to);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) hash = hash_number(hash, numbers[i]);
    hash = hash_text(hash, input->specs.count ? input->specs.words[0] : NULL);
    hash = hash_text(hash_text(hash, input->how.format), input->how.encoding);
    if (search->queries) hash = hash_file(hash, search->queries);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (OPTIONS[i].in_fingerprint && request->given[i])
            hash = hash_text(hash_text(hash, OPTIONS[i].name), request->given[i]);
    hash = fnv_add(hash, input->phases.each, input->phases.count * sizeof *input->phases.each);
    snprintf(fingerprint, FINGERPRINT_SIZE, "%016" PRIx64, hash);
}
