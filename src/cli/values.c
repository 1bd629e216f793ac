#include "cli/values.h"

#include "cli/status.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

bool value_read_digits(const char **at, uint64_t *number) {
    const char *first = *at;
    for (*number = 0; isdigit((unsigned char)**at); ++*at)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, **at - '0', number))
            return false;
    return *at != first;
}

static bool read_number(const char *value, uint64_t *number) {
    return value_read_digits(&value, number) && !*value;
}

bool value_read_cell(const char *value, breadth_cell *cell) {
    return value_read_digits(&value, &cell->row) && *value++ == ',' &&
           read_number(value + strspn(value, " "), &cell->col);
}

/* A decimal above zero; gives what follows it. */
static const char *read_positive(const char *value, double *number) {
    char *end;
    *number = strtod(value, &end);
    return *number > 0 && strspn(value, "0123456789.eE+-") >= (size_t)(end - value) ? end : NULL;
}

static bool read_size(const char *value, uint64_t *bytes) {
    static const char units[] = "KMGT";
    double size;
    const char *rest = read_positive(value, &size);
    if (!rest) return false;
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    if (unit) {
        size *= (double)(UINT64_C(1) << 10 * (unit - units + 1));
        rest += strcasecmp(rest + 1, "iB") == 0 ? 2 : 1;
    }
    *bytes = size < 0x1p63 ? (uint64_t)size : UINT64_C(1) << 63;
    return *bytes && (!*rest || strcasecmp(rest, "B") == 0);
}

static bool read_seeds(const char *value, seed_range *seeds) {
    if (!value_read_digits(&value, &seeds->first)) return false;
    seeds->last = seeds->first;
    seeds->is_range = *value == '-';
    if (!seeds->is_range) return !*value;
    return read_number(value + 1, &seeds->last) && seeds->first <= seeds->last &&
           seeds->last - seeds->first < UINT64_MAX;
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

static bool is_choice(const char *value, const char *choices) {
    while (*choices) {
        size_t length = strcspn(choices, " ");
        if (strlen(value) == length && strncmp(value, choices, length) == 0) return true;
        choices += length + (choices[length] == ' ');
    }
    return false;
}

/* Returns NULL, or what the value should have been. */
static const char *store(request *request, const option_row *option, const char *value) {
    void *field = (char *)request + option->field;
    uint64_t *number = field;
    switch (option->kind) {
    case VALUE_NONE: *(bool *)field = true; return NULL;
    case VALUE_TEXT:
    case VALUE_FILE: *(const char **)field = value; return *value ? NULL : "a name";
    case VALUE_CHOICE:
        *(const char **)field = value;
        return value == option->fallback || is_choice(value, option->choices) ? NULL
                                                                              : option->value_name;
    case VALUE_LIST: {
        word_list *list = field;
        list->words[list->count++] = value;
        return NULL;
    }
    case VALUE_GREY: return read_number(value, number) && *number < 256 ? NULL : "0 to 255";
    case VALUE_COUNT: return read_number(value, number) && *number ? NULL : "a number from 1";
    case VALUE_LIMIT:
        *number = BREADTH_NO_LIMIT;
        return strcmp(value, "none") == 0 || read_number(value, number) ? NULL
                                                                        : "a whole number or none";
    case VALUE_SIZE: return read_size(value, number) ? NULL : "a size such as 512M or 4G";
    case VALUE_SECONDS: {
        const char *rest = read_positive(value, field);
        return rest && !*rest ? NULL : "a number of seconds above 0";
    }
    case VALUE_SEEDS: return read_seeds(value, field) ? NULL : "a number or a range such as 1-100";
    case VALUE_THREADS:
        if (!request->scale) return read_threads(value, field, 1) ? NULL : "a whole number";
        return read_threads(value, field, MOST_THREAD_COUNTS) ? NULL : "a list such as 1,2,4";
    }
    return NULL;
}

breadth_status value_store(request *request, const option_row *option, const char *value,
                           breadth_error *error) {
    const char *wanted = store(request, option, value);
    return wanted ? refuse(error, "--%s takes %s, not '%s'", option->name, wanted, value)
                  : BREADTH_OK;
}
