/* One bit for each state in a range of pages, in memory or on disk. It is read and written in
 * blocks of pages. On disk, a page that is empty or full takes no room. */
#ifndef BREADTH_SEARCH_STORE_TABLE_PLANE_H
#define BREADTH_SEARCH_STORE_TABLE_PLANE_H

#include "search/store/spill/spill.h"
#include "search/store/table/kernel.h"

enum { BLOCK_PAGES = 64, ROW_WORDS = sizeof(page_row) / sizeof(uint64_t) };

/* The masks have a bit for each page. The extent has the partial pages, in order. */
typedef struct page_block {
    uint64_t partial, full;
    extent extent;
} page_block;

typedef struct plane {
    const numbering *numbering;
    const table_kernel *kernel;
    uint64_t first_block, block_count; /* blocks are numbered over all ranks */
    page_row *pages;                   /* if it is in memory */
    page_block *blocks;                /* if it is not */
    spill_file *file;
} plane;

/* Only the numbering's last block has fewer than BLOCK_PAGES. */
static inline unsigned block_pages(const numbering *numbering, uint64_t block) {
    return (unsigned)least_of(numbering->pages - block * BLOCK_PAGES, BLOCK_PAGES);
}

static inline size_t block_rows(const numbering *numbering) {
    return (size_t)BLOCK_PAGES * numbering->rows;
}

static inline bool plane_has_block(const plane *plane, uint64_t block) {
    return block - plane->first_block < plane->block_count;
}

/* For a plane in memory. */
static inline page_row *plane_page(const plane *plane, uint64_t page) {
    return plane->pages + (page - plane->first_block * BLOCK_PAGES) * plane->numbering->rows;
}

/* Threads may read and write different blocks at once. A block is written only with all the states
 * that it had, and writing it to disk disorders the caller's pages. */
bool plane_read(run *run, const plane *plane, uint64_t block, page_row *pages);
bool plane_write(run *run, plane *plane, uint64_t block, page_row *pages);
/* Gives a plane on disk a new file, and no states. Does nothing to one in memory. */
bool plane_renew(run *run, plane *plane, spill *spill);
void plane_free(run *run, plane *plane);

/* A block's masks. */
page_block block_describe(const plane *plane, uint64_t block, const page_row *pages);
/* Turns a block's partial pages into all of its pages, in place. */
void block_unpack(const numbering *numbering, uint64_t block, const page_block *masks,
                  page_row *pages);

#endif
