/* A level of a table whose every page is in this process's memory. */
#include "search/store/table/state.h"

enum { ROWS_A_CLAIM = 1 << 14, CLAIMS_A_THREAD = 8 };

static void mark_successors(void *context, unsigned member, unsigned members) {
    (void)members;
    table *table = context;
    for (uint64_t page, end; table_claim(table, member, table->pages, &page, &end);)
        for (; page < end; page++)
            if (table->grown[table->levels % 2][page]) table_mark_successors(table, (uint32_t)page);
}

/* The links from a page back to those that grew in the last level. Returns how many. */
static unsigned find_sources(table *table, uint32_t page, page_link *sources) {
    const numbering *numbering = table->numbering;
    page_link *links = table->links ? table->links + (uint64_t)page * numbering->steps : sources;
    if (!table->links || !table->status[page].linked) numbering->link(numbering, page, true, links);
    table->status[page].linked = true;
    const bool *grown = table->grown[table->levels % 2];
    unsigned count = 0;
    for (unsigned i = 0; i < numbering->steps; i++)
        if (links[i].page != NO_PAGE && grown[links[i].page]) sources[count++] = links[i];
    return count;
}

/* Writes the page in the next plane, and returns how many of its states are new. */
static unsigned advance_page(table *table, uint32_t page) {
    const unsigned now = table->levels % 2, rows = table->numbering->rows;
    const plane *from = &table->planes[now];
    page_link sources[MOST_LINKS];
    page_row scratch[PAGE_SIDE];
    page_row *to = table->probing ? scratch : plane_page(&table->planes[!now], page);
    const unsigned count =
        table_page_may_grow(table, page) ? find_sources(table, page, sources) : 0;
    if (count) page_prefetch(plane_page(from, sources[0].page), rows);
    if (table->probing ? count > 0 : table->grown[now][page])
        memcpy(to, plane_page(from, page), rows * sizeof *to);
    if (count == 0) return 0;
    for (unsigned i = 0; i < count; i++) {
        if (i + 1 < count) page_prefetch(plane_page(from, sources[i + 1].page), rows);
        page_gather(table, to, plane_page(from, sources[i].page), &sources[i]);
    }
    const unsigned before = table->status[page].states, after = table->kernel->count(to, rows);
    assert(before <= after && after <= rows * table->numbering->columns);
    if (!table->probing) table->status[page].states = (uint16_t)after;
    return after - before;
}

static void advance_pages(void *context, unsigned member, unsigned members) {
    (void)members;
    table *table = context;
    bool *grown = table->grown[!(table->levels % 2)];
    uint64_t states = 0, pages = 0;
    for (uint64_t page, end; !(table->probing && states) && !table_probe_is_over(table) &&
                             table_claim(table, member, table->pages, &page, &end);)
        for (; page < end; page++) {
            const unsigned fresh = advance_page(table, (uint32_t)page);
            grown[page] = fresh > 0;
            pages += fresh > 0;
            states += fresh;
        }
    table_add_news(table, states, pages);
}

void whole_make_level(table *table, unsigned width) {
    /* With marks, most pages are passed over. */
    const uint64_t worth =
        (uint64_t)ROWS_A_CLAIM * (table->marking ? 16U : 1U) / page_work(table->numbering);
    const uint64_t share = 1 + least_of(worth, table->pages / CLAIMS_A_THREAD / width);
    if (table->marking) table_run(table, width, share, mark_successors);
    table_run(table, width, share, advance_pages);
}
