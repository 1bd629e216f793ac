/* A list of numbers, such as seeds or jobs, held as ranges so that it may be very long. */
#ifndef BREADTH_CLI_SUPPORT_NUMBERS_H
#define BREADTH_CLI_SUPPORT_NUMBERS_H

#include <breadth/base.h>

typedef struct number_range {
    uint64_t first, last;
    uint64_t before; /* how many numbers the earlier ranges hold */
} number_range;

typedef struct number_list {
    number_range *ranges;
    size_t range_count, capacity;
    uint64_t count;
} number_list;

/* The count must stay within 64 bits. False if there is no memory. */
bool number_list_add(number_list *list, uint64_t first, uint64_t last);

/* The number at an index below the count, and the range that holds it. */
uint64_t number_list_at(const number_list *list, uint64_t index);
const number_range *number_list_range(const number_list *list, uint64_t index);
void number_list_free(number_list *list);

/* Reads digits and moves past them. False if there are none, or too many for 64 bits. */
bool read_digits(const char **at, uint64_t *number);

/* Reads finite decimals that are parted by commas. Gives how many, or 0 if there is anything else
 * or more than `most`. */
size_t read_reals(const char *list, double *numbers, size_t most);

/* Writes up to MOST_DIGITS digits, with no NUL, and returns their end. */
enum { MOST_DIGITS = 20 };
char *write_digits(char *at, uint64_t number);

#endif
