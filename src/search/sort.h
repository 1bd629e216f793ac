#ifndef BREADTH_SEARCH_SORT_H
#define BREADTH_SEARCH_SORT_H

#include "search/key.h"

/* Sorts by the bits in `mask`; bits outside it may take part too, unless they lie below all of
 * it. The two lists may swap their memory. */
bool sort_list(run *run, list *items, list *spare, uint64_t mask);

typedef int comparison(const void *a, const void *b, void *context);

/* A stable sort for the calling thread. Unlike qsort_r(), it gives up if the run must stop. */
bool sort_items(run *run, void *items, size_t count, size_t size, comparison *compare,
                void *context);

/* In a sorted list: the place of the first item that is not less than `item`. */
size_t sorted_place(const list *sorted, uint64_t item);

#endif
