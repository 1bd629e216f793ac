#include "cli/support/numbers.h"

#include <math.h>
#include <stdlib.h>

bool number_list_add(number_list *list, uint64_t first, uint64_t last) {
    if (list->range_count == list->capacity) {
        size_t capacity = 2 * list->capacity + 1;
        number_range *ranges = realloc(list->ranges, capacity * sizeof *ranges);
        if (!ranges) return false;
        list->ranges = ranges;
        list->capacity = capacity;
    }
    list->ranges[list->range_count++] = (number_range){first, last, list->count};
    list->count += last - first + 1;
    return true;
}

const number_range *number_list_range(const number_list *list, uint64_t index) {
    const number_range *range = list->ranges;
    for (size_t left = list->range_count; left > 1; left -= left / 2)
        if (range[left / 2].before <= index) range += left / 2;
    return range;
}

uint64_t number_list_at(const number_list *list, uint64_t index) {
    const number_range *range = number_list_range(list, index);
    return range->first + (index - range->before);
}

void number_list_free(number_list *list) {
    free(list->ranges);
    *list = (number_list){0};
}

bool read_digits(const char **at, uint64_t *number) {
    const char *first = *at;
    for (*number = 0; **at >= '0' && **at <= '9'; ++*at)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, **at - '0', number))
            return false;
    return *at != first;
}

char *write_digits(char *at, uint64_t number) {
    size_t digits = 1;
    for (uint64_t power = 10; digits < MOST_DIGITS && number >= power; power *= 10) digits++;
    for (size_t i = digits; i--; number /= 10) at[i] = (char)('0' + number % 10);
    return at + digits;
}

size_t read_reals(const char *list, double *numbers, size_t most) {
    for (size_t count = 0; count < most;) {
        char *end;
        numbers[count] = strtod(list, &end);
        if (end == list || !isfinite(numbers[count++]) ||
            strspn(list, " 0123456789.eE+-") < (size_t)(end - list))
            return 0;
        if (*end != ',') return *end ? 0 : count;
        list = end + 1;
    }
    return 0;
}
