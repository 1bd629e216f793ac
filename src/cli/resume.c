#include "cli/resume.h"

#include "cli/feed.h"
#include "cli/process.h"
#include "cli/status.h"
#include "cli/values.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct scan {
    kept_answers *kept;
    const inputs *inputs;
    const char *fingerprint;
    uint64_t next_job; /* the earliest that the next line can answer */
    uint64_t bytes;
    text quoted;
    struct stat answers;
    bool out_of_memory;
} scan;

static bool starts_with(const char *string, const char *start) {
    return strncmp(string, start, strlen(start)) == 0;
}

/* Where a key's value starts, or "". A line can hold a path of 10^8 cells, too much to parse, and
 * a quoted name before a colon can only be a key, since quotes inside strings are escaped. */
static const char *value_of(const char *line, const char *quoted_key) {
    const char *value = strstr(line, quoted_key);
    if (!value) return "";
    value += strlen(quoted_key);
    return value + strspn(value, " ");
}

/* The first input from `index` on that has this JSON string for its name, or the count. */
static uint64_t find_input(scan *scan, const char *value, uint64_t index) {
    const inputs *inputs = scan->inputs;
    uint64_t end = inputs->count, seed;
    if (!inputs->paths) {
        const char *at = strchr(value, '@'), *digits = at ? at + 1 : "";
        if (!value_read_digits(&digits, &seed)) return inputs->count;
        uint64_t only = seed - inputs->request->seeds.first;
        if (only < index || only >= end) return inputs->count;
        index = only;
        end = only + 1;
    }
    for (seed_name name; index < end; index++) {
        scan->quoted.length = 0;
        text_add_json(&scan->quoted, inputs_name(inputs, index, &name));
        if (starts_with(value, text_string(&scan->quoted))) return index;
    }
    return inputs->count;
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
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) return false;
    const struct timespec a = file.st_mtim, b = than->st_mtim;
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* Returns NULL, or what is wrong with the line. */
static const char *take_line(scan *scan, const char *line, size_t length) {
    static const char OPENING[] = "{\"input\":";
    static const char FOREIGN[] = "is not an answer written with --json and -o";
    const char *job = value_of(line, "\"job\":"), *status = value_of(line, "\"status\":");
    const char *query = value_of(line, "\"query\":");
    if (line[length - 1] != '\n') {
        /* Torn, and so dropped, unless it is all there is and looks like someone's own file. */
        bool ours = scan->bytes || starts_with(line, OPENING) || starts_with(OPENING, line);
        return ours ? NULL : FOREIGN;
    }
    if (!line[strspn(line, " \r\n")]) return NULL;
    if (*job != '"' || *status != '"') return FOREIGN;
    if (!starts_with(job + 1, scan->fingerprint))
        return "was made with other options or queries (its job differs)";
    unsigned bits = scan->inputs->request->queries ? QUERY_BITS : 0;
    uint64_t within = 0;
    /* An input that failed to load has one line, with no query. */
    if (bits && !(value_read_digits(&query, &within) && --within < UINT32_MAX)) return NULL;
    uint64_t earliest = scan->next_job >> bits;
    earliest += (earliest << bits | within) < scan->next_job;
    uint64_t input = find_input(scan, value_of(line, "\"input\":"), earliest);
    if (input == scan->inputs->count) return "was made with other inputs, or in another order";
    uint64_t number = input << bits | within;
    scan->next_job = number + 1;
    if (starts_with(status, "\"error\"") || starts_with(status, "\"stopped\"")) return NULL;
    kept_run run = {number, number + 1, scan->bytes, scan->bytes + length};
    scan->out_of_memory |= !keep(scan->kept, run);
    const char *path = scan->inputs->paths ? scan->inputs->paths[input] : NULL;
    if (path && !within && !scan->kept->changed_input && is_newer(path, &scan->answers))
        scan->kept->changed_input = path;
    return NULL;
}

breadth_status resume_scan(kept_answers *kept, const inputs *inputs, const char *fingerprint,
                           breadth_error *error) {
    const char *path = inputs->request->output;
    FILE *file = fopen(path, "re");
    if (!file && errno == ENOENT) return BREADTH_OK;
    if (!file) return fail(error, BREADTH_IO_FAILED, "%s: %s", path, strerror(errno));
    scan scan = {.kept = kept, .inputs = inputs, .fingerprint = fingerprint};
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
