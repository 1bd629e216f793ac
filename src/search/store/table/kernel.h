/* The two loops in which the table spends its time. */
#ifndef BREADTH_SEARCH_STORE_TABLE_KERNEL_H
#define BREADTH_SEARCH_STORE_TABLE_KERNEL_H

#include "search/store/table/numbering.h"

/* A bit for each column. */
typedef struct page_row {
    _Alignas(16) uint64_t words[PAGE_SIDE / 64];
} page_row;

typedef struct table_kernel {
    /* Sets the bit (r, c) of `to` wherever `from` has the bit (rows[r], columns[c]). NULL stands
     * for the identity on columns. */
    void (*gather)(page_row *to, const page_row *from, unsigned row_count, const page_map *rows,
                   const page_map *columns);
    unsigned (*count)(const page_row *page, unsigned row_count);
} table_kernel;

extern const table_kernel table_kernel_portable, table_kernel_avx2, table_kernel_avx512;

#endif
