#include "cli/batch/resume.h"

#include "cli/batch/report.h"
#include "cli/output/keys.h"
#include "cli/problems/digest.h"
#include "cli/support/process.h"
#include "cli/support/status.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct scan {
    kept_answers *kept;
    const inputs *inputs;
    const char *fingerprint;
    totals *totals;
    uint64_t next_job; /* the earliest that the next line can answer */
    uint64_t bytes;
    text quoted;
    struct stat answers;
    const char *digested; /* the last input that was */
    char digest[DIGEST_SIZE];
    bool out_of_memory;
} scan;

static bool starts_with(const char *string, const char *start) {
    return strncmp(string, start, strlen(start)) == 0;
}

/* Where a key's value starts, or "". A line can hold a path of 10^8 cells, too much to parse, and
 * a quoted name before a colon can only be a key, since quotes inside strings are escaped. */
static const char *value_of(const char *line, answer_key key) {
    const char *value = strstr(line, KEYS[key].quoted);
    if (!value) return "";
    value += strlen(KEYS[key].quoted);
    return value + strspn(value, " ");
}

static uint64_t number_of(const char *line, answer_key key) {
    const char *digits = value_of(line, key);
    uint64_t number;
    return read_digits(&digits, &number) ? number : 0;
}

/* The number after the last such mark in a JSON string, as in SPEC@SEED and FILE#CASE. */
static bool read_suffix(const char *value, char mark, uint64_t *number) {
    const char *digits = "";
    for (value += *value == '"'; *value && *value != '"';
         value += *value == '\\' && value[1] ? 2 : 1)
        if (*value == mark) digits = value + 1;
    return read_digits(&digits, number) && *digits == '"';
}

/* `case_number` is from 1, or 0 for the input itself. */
static bool is_named(scan *scan, uint64_t input, uint64_t case_number, const char *value) {
    name_buffer own, with_case;
    const char *name = inputs_name(scan->inputs, input, &own);
    scan->quoted.length = 0;
    text_add_json(&scan->quoted,
                  case_number ? numbered_name(name, '#', case_number, &with_case) : name);
    return starts_with(value, text_string(&scan->quoted));
}

/* The first input from `index` on that has this JSON string for its name, or the count. */
static uint64_t find_input(scan *scan, const char *value, uint64_t case_number, uint64_t index) {
    const inputs *inputs = scan->inputs;
    uint64_t seed;
    if (inputs->paths || !read_suffix(value, '@', &seed)) {
        if (!inputs->paths && inputs->request->command == MAZE) return inputs->count;
        while (index < inputs->count && !is_named(scan, index, case_number, value)) index++;
        return index;
    }
    /* Seeds are too many to try, but each of their ranges has only one that could match. */
    const number_list *seeds = &inputs->request->input.seeds;
    while (index < inputs->count) {
        const uint64_t here = inputs_seed(inputs, index);
        const uint64_t last = number_list_range(seeds, index % seeds->count)->last;
        if (here <= seed && seed <= last && is_named(scan, index + (seed - here), 0, value))
            return index + (seed - here);
        index += last - here + 1;
    }
    return index;
}

static double real_of(const char *line, answer_key key) {
    const char *value = value_of(line, key);
    return *value && *value != 'n' ? strtod(value, NULL) : (double)NAN;
}

static void count_kept(const scan *scan, uint64_t input, const char *line) {
    const search_request *search = &scan->inputs->request->search;
    verdict verdict = {.found = starts_with(value_of(line, KEY_STATUS), "\"found\""),
                       .steps = number_of(line, KEY_STEPS),
                       .states = number_of(line, KEY_STATES),
                       .depth = number_of(line, KEY_DEPTH),
                       .measure = real_of(line, search->tortuosity ? KEY_TORTUOSITY : KEY_COST)};
    verdict.blocked = *value_of(line, KEY_BLOCKED) || (search->explore && !verdict.states);
    totals_count(&scan->totals[inputs_group_of(scan->inputs, input)], &verdict);
}

static bool keep(kept_answers *kept, kept_run line) {
    kept_run *last = kept->count ? &kept->runs[kept->count - 1] : NULL;
    if (last && last->end_job == line.first_job && last->end_byte == line.first_byte) {
        last->end_job = line.end_job;
        last->end_byte = line.end_byte;
        return true;
    }
    if (!last || kept->count == kept->capacity) {
        size_t capacity = 2 * kept->capacity + 1;
        kept_run *runs = realloc(kept->runs, capacity * sizeof *runs);
        if (!runs) return false;
        kept->runs = runs;
        kept->capacity = capacity;
    }
    kept->runs[kept->count++] = line;
    return true;
}

static bool is_newer(const char *path, const struct stat *than) {
    struct stat file;
    if (stat(path, &file) != 0) return false;
    const struct timespec a = file.st_mtim, b = than->st_mtim;
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* A line may have no digest, and then only the times can tell. */
static bool has_changed(scan *scan, const char *path, const char *line) {
    const request *request = scan->inputs->request;
    const char *digest = value_of(line, KEY_DIGEST);
    if (is_stream(path)) return true;
    if (*digest != '"') {
        char picture[PATH_MAX] = "";
        if (is_newer(path, &scan->answers)) return true;
        if (request->command == MAZE)
            breadth_maze_picture_path(path, &request->input.how, picture, sizeof picture);
        return *picture && is_newer(picture, &scan->answers);
    }
    if (scan->digested != path) digest_input(request, scan->digested = path, scan->digest);
    return !starts_with(digest + 1, scan->digest); /* one that is gone keeps its answer */
}

/* Returns NULL, or what is wrong with the line. */
static const char *take_line(scan *scan, const char *line, size_t length) {
    static const char FOREIGN[] = "is not an answer written with --json and -o";
    const char *job = value_of(line, KEY_JOB), *status = value_of(line, KEY_STATUS);
    const char *name = value_of(line, KEY_INPUT), *opening = KEYS[KEY_INPUT].quoted;
    if (line[length - 1] != '\n') {
        /* Torn, and so dropped, unless it is all there is and looks like someone's own file. */
        bool ours =
            scan->bytes ||
            (*line == '{' && (starts_with(line + 1, opening) || starts_with(opening, line + 1)));
        return ours ? NULL : FOREIGN;
    }
    if (!line[strspn(line, " \r\n")]) return NULL;
    if (*job != '"' || *status != '"') return FOREIGN;
    if (!starts_with(job + 1, scan->fingerprint))
        return "was made with other options or queries (its job differs)";
    const bool has_cases = scan->inputs->request->input.cases;
    const unsigned bits = inputs_have_parts(scan->inputs) ? PART_BITS : 0;
    const bool failed = starts_with(status, "\"error\"") || starts_with(status, "\"stopped\"");
    uint64_t part = bits && !has_cases ? number_of(line, KEY_QUERY) : 0;
    if (has_cases && (failed || !read_suffix(name, '#', &part))) return NULL;
    /* An input that failed to load has one line, with no query or case. */
    if (bits && part - 1 >= UINT32_MAX) return NULL;
    const uint64_t within = bits ? part - 1 : 0;
    uint64_t earliest = scan->next_job >> bits;
    earliest += (earliest << bits | within) < scan->next_job;
    uint64_t input = find_input(scan, name, has_cases ? part : 0, earliest);
    if (input >= scan->inputs->count) return "was made with other inputs, or in another order";
    uint64_t number = input << bits | within;
    scan->next_job = number + 1;
    if (failed || (scan->inputs->paths && has_changed(scan, scan->inputs->paths[input], line)))
        return NULL;
    if (scan->totals) count_kept(scan, input, line);
    kept_run run = {number, number + 1, scan->bytes, scan->bytes + length};
    scan->out_of_memory |= !keep(scan->kept, run);
    return NULL;
}

breadth_status resume_scan(kept_answers *kept, const inputs *inputs, const char *fingerprint,
                           totals *totals, breadth_error *error) {
    const char *path = inputs->request->output.path;
    FILE *file = fopen(path, "re");
    if (!file && errno == ENOENT) return BREADTH_OK;
    if (!file) return fail(error, BREADTH_IO_FAILED, "%s: %s", path, strerror(errno));
    scan scan = {.kept = kept, .inputs = inputs, .fingerprint = fingerprint, .totals = totals};
    fstat(fileno(file), &scan.answers);
    breadth_status status = BREADTH_OK;
    char *line = NULL;
    size_t capacity = 0, number = 1;
    for (ssize_t length; !status && (length = getline(&line, &capacity, file)) > 0; number++) {
        const char *fault = take_line(&scan, line, (size_t)length);
        if (fault)
            status = refuse(error, "%s:%zu: cannot --resume: this line %s", path, number, fault);
        if (scan.out_of_memory || scan.quoted.failed) status = no_memory(error);
        if (interrupted()) status = interruption(error);
        scan.bytes += (uint64_t)length;
    }
    if (!status && !feof(file))
        status = fail(error, BREADTH_IO_FAILED, "%s: %s", path, strerror(errno));
    free(line);
    text_free(&scan.quoted);
    fclose(file);
    return status;
}
