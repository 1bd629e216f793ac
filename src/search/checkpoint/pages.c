#include "search/checkpoint/pages.h"

#include <unistd.h>

static uint64_t add_number(uint64_t hash, state_number number) {
    return checksum_add(hash, ((uint64_t)number.page * PAGE_SIDE + number.row) * PAGE_SIDE +
                                  number.column);
}

/* The table's shape, and the numbers of the starts and of their neighbours, stand for all numbers.
 */
uint64_t numbering_fingerprint(const numbering *numbering) {
    uint64_t hash = checksum_add(checksum_add(checksum_add(0, numbering->pages), numbering->rows),
                                 numbering->columns);
    for (size_t i = 0; i < numbering->start_count; i++) {
        const state_number start = numbering->starts[i];
        page_link links[MOST_LINKS];
        numbering->link(numbering, start.page, false, links);
        hash = add_number(hash, start);
        for (const page_link *link = links; link < links + numbering->steps; link++)
            if (link->page != NO_PAGE)
                hash = add_number(
                    hash,
                    (state_number){link->page, numbering->row_maps[link->row_map].image[start.row],
                                   numbering->column_maps[link->column_map].image[start.column]});
    }
    return hash;
}

void pages_write(stream *out, attachments *attachments, const plane *plane) {
    const size_t rows = plane->numbering->rows;
    stream_write_number(out, numbering_fingerprint(plane->numbering));
    stream_write_number(out, !plane->pages);
    if (!plane->pages) attach(out, attachments, plane->file);
    for (uint64_t i = 0; i < plane->block_count && !out->error; i++) {
        const uint64_t block = plane->first_block + i;
        const page_row *pages = plane->pages ? plane_page(plane, block * BLOCK_PAGES) : NULL;
        const page_block stored = pages ? block_describe(plane, block, pages) : plane->blocks[i];
        if (!stored.partial && !stored.full) continue;
        stream_write_number(out, block + 1);
        stream_write_number(out, stored.partial);
        stream_write_number(out, stored.full);
        if (!pages) write_extent(out, stored.extent);
        for (uint64_t left = pages ? stored.partial : 0; left; left &= left - 1)
            stream_write(out, pages + (unsigned)__builtin_ctzll(left) * rows, rows * sizeof *pages);
    }
    stream_write_number(out, 0);
}

static bool make_room_for_a_block(run *run, const numbering *numbering, list *words) {
    return list_reserve(run, words,
                        (size_t)block_pages(numbering, 0) * numbering->rows * ROW_WORDS);
}

/* The file is an attachment, or -1. */
static bool read_block(run *run, stream *in, int file, store *table, uint64_t block, list *buffer) {
    const plane *plane = table_reached(table);
    const numbering *numbering = plane->numbering;
    page_block stored = {.partial = stream_read_number(in)};
    stored.full = stream_read_number(in);
    const size_t words = (size_t)__builtin_popcountll(stored.partial) * numbering->rows * ROW_WORDS;
    if (!stream_expect(in,
                       !(stored.partial & stored.full) && bit_width(stored.partial | stored.full) <=
                                                              block_pages(numbering, block)))
        return false;
    if (file < 0)
        stream_read(in, buffer->items, words * sizeof(uint64_t));
    else
        stream_expect(in, (stored.extent = read_extent(in)).words == words);
    if (in->error || !plane_has_block(plane, block)) return !in->error;
    if (file >= 0 && words && !attachment_read(run, in, file, stored.extent, buffer)) return false;
    block_unpack(numbering, block, &stored, (page_row *)buffer->items);
    return table_put_block(table, block, (page_row *)buffer->items);
}

bool pages_read(run *run, stream *in, store *table, uint64_t *next_block) {
    const numbering *numbering = table_reached(table)->numbering;
    const int file = stream_read_number(in) ? attachment_open(in) : -1;
    list buffer = {0};
    bool ok = make_room_for_a_block(run, numbering, &buffer);
    for (uint64_t end; ok && (end = stream_read_number(in)); *next_block = end)
        ok = stream_expect(in,
                           end > *next_block && end <= divide_up(numbering->pages, BLOCK_PAGES)) &&
             read_block(run, in, file, table, end - 1, &buffer) && run_poll(run);
    list_free(run, &buffer);
    if (file >= 0) close(file);
    return ok && !in->error;
}

bool pages_read_whole_plane(run *run, stream *in, store *table) {
    const numbering *numbering = table_reached(table)->numbering;
    list buffer = {0};
    bool ok = make_room_for_a_block(run, numbering, &buffer);
    for (uint64_t block = 0; ok && block * BLOCK_PAGES < numbering->pages; block++) {
        stream_read(in, buffer.items,
                    (size_t)block_pages(numbering, block) * numbering->rows * sizeof(page_row));
        ok = !in->error && table_put_block(table, block, (page_row *)buffer.items) && run_poll(run);
    }
    list_free(run, &buffer);
    return ok;
}
