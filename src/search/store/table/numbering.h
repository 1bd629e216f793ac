/* All that the table knows of a space.
 *
 * A state's number is a page, a row and a column. A step must take all of a page to one page, by
 * permuting its rows and permuting its columns. Cayley graphs can be numbered so, with the cosets
 * of a subgroup as pages; and then one computation moves thousands of states. */
#ifndef BREADTH_SEARCH_STORE_TABLE_NUMBERING_H
#define BREADTH_SEARCH_STORE_TABLE_NUMBERING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PAGE_SIDE = 128, MOST_LINKS = 256 };

#define NO_PAGE UINT32_MAX

typedef struct state_number {
    uint32_t page;
    uint8_t row, column;
} state_number;

/* A permutation of the rows or of the columns. It leaves those that are not in use alone. */
typedef struct page_map {
    uint8_t image[PAGE_SIDE];
} page_map;

/* Where one step takes a page: row r goes to row_maps[row_map].image[r] of `page`, and columns
 * likewise. `page` is NO_PAGE if the step cannot be taken. */
typedef struct page_link {
    uint32_t page;
    uint16_t row_map, column_map;
} page_link;

typedef struct numbering numbering;

struct numbering {
    uint32_t pages;         /* fewer than NO_PAGE */
    unsigned rows, columns; /* at most PAGE_SIDE */
    unsigned steps;         /* at most MOST_LINKS */
    /* Gives a link for each step, taken forwards or backwards. Any thread may call it. */
    void (*link)(const numbering *numbering, uint32_t page, bool backwards, page_link *links);
    /* Optional: writes the graph's key for a state that can be reached. */
    void (*key_of)(const numbering *numbering, state_number number, uint64_t *key);
    const page_map *row_maps, *column_maps; /* the first of each is the identity */
    const state_number *starts;
    size_t start_count;
};

#endif
