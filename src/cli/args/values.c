#include "cli/args/values.h"

#include "cli/support/status.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

static bool read_number(const char *value, uint64_t *number) {
    return read_digits(&value, number) && !*value;
}

/* A decimal from zero up; gives what follows it. */
static const char *read_decimal(const char *value, double *number) {
    char *end;
    *number = strtod(value, &end);
    return end > value && *number >= 0 && strspn(value, "0123456789.eE+-") >= (size_t)(end - value)
               ? end
               : NULL;
}

static bool read_size(const char *value, uint64_t *bytes) {
    static const char units[] = "KMGT";
    double size;
    const char *rest = read_decimal(value, &size);
    if (!rest) return false;
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    if (unit) {
        size *= (double)(UINT64_C(1) << 10 * (unit - units + 1));
        rest += strcasecmp(rest + 1, "iB") == 0 ? 2 : 1;
    }
    *bytes = size < 0x1p63 ? (uint64_t)size : UINT64_C(1) << 63;
    return *bytes && (!*rest || strcasecmp(rest, "B") == 0);
}

static breadth_status add_seeds(input_request *input, const char *value, breadth_error *error) {
    const char *at = value;
    uint64_t first, last;
    bool is_right = read_digits(&at, &first);
    last = first;
    input->has_seed_range |= *at == '-';
    if (*at) is_right = is_right && *at == '-' && read_number(at + 1, &last) && first <= last;
    if (!is_right || last - first >= UINT64_MAX - input->seeds.count)
        return refuse(error, "--seed takes a number or a range such as 1-100, not '%s'", value);
    return number_list_add(&input->seeds, first, last) ? BREADTH_OK : no_memory(error);
}

static bool read_threads(const char *value, thread_counts *counts, size_t most) {
    for (counts->count = 0; counts->count < most && isdigit((unsigned char)*value);) {
        char *end;
        unsigned long threads = strtoul(value, &end, 10);
        counts->each[counts->count++] =
            threads < BREADTH_MAX_THREADS ? (unsigned)threads : BREADTH_MAX_THREADS;
        if (*end != ',') return !*end;
        value = end + 1;
    }
    return false;
}

static bool read_lengths(const char *value, lengths *lengths) {
    lengths->count = read_reals(value, lengths->each, COUNT_OF(lengths->each));
    for (size_t i = 0; i < lengths->count; i++)
        if (lengths->each[i] <= 0) return false;
    return lengths->count >= 2;
}

static bool add_phases(const char *value, phase_list *list) {
    const size_t added = read_reals(value, list->each + list->count, MOST_PHASES - list->count);
    list->count += added;
    return added;
}

static bool read_shape(const char *at, breadth_shape *shape) {
    uint64_t sides[3];
    unsigned axes = 0;
    do
        if (axes == 3 || !read_digits(&at, &sides[axes]) || !sides[axes++]) return false;
    while (*at++ == 'x');
    if (at[-1] || axes < 2) return false;
    *shape = (breadth_shape){axes, axes == 3 ? sides[0] : 1, sides[axes - 2], sides[axes - 1]};
    return true;
}

/* Returns NULL, or what the value should have been. */
static const char *store(request *request, const option_row *option, const char *value) {
    void *field = (char *)request + option->field;
    uint64_t *number = field;
    switch (option->kind) {
    case VALUE_NONE: *(bool *)field = true; return NULL;
    case VALUE_LETTERS: *(const char **)field = value; return NULL;
    case VALUE_TEXT:
    case VALUE_FILE: *(const char **)field = value; return *value ? NULL : "a name";
    case VALUE_CHOICE:
        *(const char **)field = value;
        return value == option->fallback || is_listed(value, option->choices) ? NULL
                                                                              : option->choices;
    case VALUE_LIST: {
        word_list *list = field;
        list->words[list->count++] = value;
        return NULL;
    }
    case VALUE_GREY: {
        uint64_t grey;
        if (!read_number(value, &grey) || grey > UINT8_MAX) return "0 to 255";
        *(unsigned *)field = (unsigned)grey;
        return NULL;
    }
    case VALUE_COUNT: return read_number(value, number) && *number ? NULL : "a number from 1";
    case VALUE_LIMIT:
        *number = BREADTH_NO_LIMIT;
        return strcmp(value, "none") == 0 || read_number(value, number) ? NULL
                                                                        : "a whole number or none";
    case VALUE_SIZE: return read_size(value, number) ? NULL : "a size such as 512M or 4G";
    case VALUE_SECONDS: {
        const char *rest = read_decimal(value, field);
        return rest && !*rest && *(double *)field > 0 ? NULL : "a number of seconds above 0";
    }
    case VALUE_INTERVAL: {
        const char *rest = read_decimal(value, field);
        return rest && !*rest ? NULL : "a number of seconds";
    }
    case VALUE_LENGTH:
        return read_reals(value, field, 1) && *(double *)field >= 0 ? NULL : "a number from 0";
    case VALUE_LENGTHS:
        return read_lengths(value, field) ? NULL : "a size above 0 for each axis, as in 2,0.5";
    case VALUE_PHASES: return add_phases(value, field) ? NULL : "a number, up to 256 times";
    case VALUE_SHAPE: return read_shape(value, field) ? NULL : "LAYERSxROWSxCOLS or ROWSxCOLS";
    case VALUE_SEEDS: return NULL;
    case VALUE_THREADS:
        if (!request->scale) return read_threads(value, field, 1) ? NULL : "a whole number";
        return read_threads(value, field, MOST_THREAD_COUNTS) ? NULL : "a list such as 1,2,4";
    }
    return NULL;
}

breadth_status value_store(request *request, const option_row *option, const char *value,
                           breadth_error *error) {
    if (option->kind == VALUE_SEEDS) return add_seeds(&request->input, value, error);
    const char *wanted = store(request, option, value);
    if (!wanted) return BREADTH_OK;
    char choices[LABEL_SIZE];
    if (wanted == option->choices) {
        snprintf(choices, sizeof choices, "%s", wanted);
        for (char *space; (space = strchr(choices, ' '));) *space = '|';
        wanted = choices;
    }
    return refuse(error, "--%s takes %s, not '%s'", option->name, wanted, value);
}
