#ifndef BREADTH_STRINGS_SORT_H
#define BREADTH_STRINGS_SORT_H

#include "strings/key.h"

/* Sorts by the bits in `mask`; bits outside it may take part too, unless they lie below all of
 * it. The two lists may swap their memory. */
bool sort_list(run *run, list *items, list *spare, uint64_t mask);

typedef int comparison(const void *a, const void *b, void *context);

/* qsort_r() for the calling thread, which gives up in any order if the run must stop. */
bool sort_items(run *run, void *items, size_t count, size_t size, comparison *compare,
                void *context);

/* In a sorted list: the place of the first item that is not less than `item`. */
size_t sorted_place(const list *sorted, uint64_t item);

#endif
