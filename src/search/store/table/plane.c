#include "search/store/table/plane.h"

#include "search/key.h"

page_block block_describe(const plane *plane, uint64_t block, const page_row *pages) {
    const numbering *numbering = plane->numbering;
    page_block masks = {0};
    for (unsigned i = 0; i < block_pages(numbering, block); i++, pages += numbering->rows) {
        const unsigned states = plane->kernel->count(pages, numbering->rows);
        *(states == numbering->rows * numbering->columns ? &masks.full : &masks.partial) |=
            (uint64_t)(states > 0) << i;
    }
    return masks;
}

static uint64_t ones(unsigned count) { return count < 64 ? low_bits(count) : UINT64_MAX; }

void block_unpack(const numbering *numbering, uint64_t block, const page_block *masks,
                  page_row *pages) {
    const size_t rows = numbering->rows;
    const unsigned columns = numbering->columns;
    const page_row full = {{ones(columns), columns > 64 ? ones(columns - 64) : 0}};
    size_t packed = (unsigned)__builtin_popcountll(masks->partial);
    for (size_t end = block_pages(numbering, block); end > packed;) {
        page_row *page = pages + --end * rows;
        if (masks->partial >> end & 1)
            memcpy(page, pages + --packed * rows, rows * sizeof *page);
        else if (masks->full >> end & 1)
            for (size_t row = 0; row < rows; row++) page[row] = full;
        else
            memset(page, 0, rows * sizeof *page);
    }
}

bool plane_read(run *run, const plane *plane, uint64_t block, page_row *pages) {
    const numbering *numbering = plane->numbering;
    if (plane->pages) {
        memcpy(pages, plane_page(plane, block * BLOCK_PAGES),
               (size_t)block_pages(numbering, block) * numbering->rows * sizeof *pages);
        return true;
    }
    const page_block *stored = &plane->blocks[block - plane->first_block];
    if (stored->partial && !spill_read(run, plane->file, stored->extent, (uint64_t *)pages))
        return false;
    block_unpack(numbering, block, stored, pages);
    return true;
}

bool plane_write(run *run, plane *plane, uint64_t block, page_row *pages) {
    const size_t rows = plane->numbering->rows, page_bytes = rows * sizeof *pages;
    page_block masks = block_describe(plane, block, pages);
    size_t packed = 0;
    for (uint64_t left = masks.partial | (plane->pages ? masks.full : 0); left;
         left &= left - 1, packed++) {
        const unsigned page = (unsigned)__builtin_ctzll(left);
        if (plane->pages)
            memcpy(plane_page(plane, block * BLOCK_PAGES + page), pages + page * rows, page_bytes);
        else if (packed < page)
            memcpy(pages + packed * rows, pages + page * rows, page_bytes);
    }
    if (plane->pages) return true;
    if (packed && !spill_write(run, plane->file, (const uint64_t *)pages, packed * rows * ROW_WORDS,
                               &masks.extent))
        return false;
    plane->blocks[block - plane->first_block] = masks;
    return true;
}

bool plane_renew(run *run, plane *plane, spill *spill) {
    if (plane->pages) return true;
    spill_file_free(run, plane->file);
    memset(plane->blocks, 0, plane->block_count * sizeof *plane->blocks);
    return (plane->file = spill_file_new(run, spill));
}

void plane_free(run *run, plane *plane) {
    memory_free(run, plane->pages);
    memory_free(run, plane->blocks);
    spill_file_free(run, plane->file);
}
