#include "puzzle/bounds/patterns.h"

#include "core/cpu.h"
#include "core/team.h"
#include "search/sort.h"

enum { MOST_INDEX_BITS = 25, POLL_EVERY = 1 << 14 };

unsigned patterns_size_for(const puzzle *puzzle, uint64_t entries) {
    if (!is_sliding(puzzle) || puzzle->places > MOST_PATTERN_CELLS || entries == 0) return 0;
    const uint64_t bits = least_of(bit_width(entries) - 1, MOST_INDEX_BITS);
    return (unsigned)least_of(bits / most_of(bit_width(puzzle->places - 1), 1), puzzle->places - 1);
}

static size_t table_entries(const pattern_tables *tables) {
    return (size_t)1 << tables->cell_bits * tables->size;
}

/* ---- Parting the tiles ---- */

/* Tiles that belong close together hinder each other most. So the patterns follow a path down and
 * up strips of two columns, from the blank's corner, which gets the pattern that is short. */
static void part_tiles(pattern_tables *tables, const uint8_t *tile_in, unsigned blank) {
    const unsigned cells = tables->puzzle->places, columns = tables->puzzle->columns,
                   rows = cells / columns;
    const bool from_right = 2 * (blank % columns) >= columns,
               from_below = 2 * (blank / columns) >= rows;
    pattern_view *view = tables->views;
    for (unsigned i = 0, left = cells - 1; left > 0; i++) {
        const unsigned strip = i / (2 * rows), x = 2 * strip + i % 2, y = i / 2 % rows;
        if (x >= columns) continue;
        const unsigned cell = (from_below != strip % 2 ? rows - 1 - y : y) * columns +
                              (from_right ? columns - 1 - x : x);
        view->cell[cell] = (uint8_t)cell;
        if (cell == blank) continue;
        left--;
        view->pattern[tile_in[cell]] = (uint8_t)(left / tables->size);
        view->shift[tile_in[cell]] = (uint8_t)(left % tables->size * tables->cell_bits);
    }
    view->cell[blank] = (uint8_t)blank;
    tables->view_count = rows == columns && blank / columns == blank % columns ? 2 : 1;
    for (unsigned cell = 0; cell < cells && tables->view_count == 2; cell++) {
        const unsigned across = cell % columns * columns + cell / columns;
        view[1].cell[cell] = (uint8_t)across;
        view[1].pattern[tile_in[cell]] = view->pattern[tile_in[across]];
        view[1].shift[tile_in[cell]] = view->shift[tile_in[across]];
    }
}

/* ---- Filling the tables ---- */

/* Sets of cells have a bit for each. */
typedef struct board_shape {
    unsigned columns;
    uint32_t all, not_first_column, not_last_column;
} board_shape;

typedef struct filling {
    run *run;
    const pattern_tables *tables;
    const uint32_t *goal;
    board_shape board;
} filling;

/* The search of one table. Its state is a placing, and the cells where the blank can go for
 * nothing. */
typedef struct table_search {
    unsigned tiles;
    uint8_t *steps;
    uint32_t *blanks_seen; /* for each placing */
    list level, next;      /* a placing in the high half, and its blank's cells in the low */
} table_search;

INLINE uint32_t shifted(board_shape board, uint32_t cells, unsigned slide) {
    return slide == SLIDE_UP     ? cells >> board.columns
           : slide == SLIDE_DOWN ? cells << board.columns
           : slide == SLIDE_LEFT ? (cells & board.not_first_column) >> 1
                                 : (cells & board.not_last_column) << 1;
}

INLINE uint32_t flood(board_shape board, uint32_t region, uint32_t open) {
    for (uint32_t before = 0; before != region;) {
        before = region;
        /* Several sweeps at a time, since when they will end cannot be predicted. */
        for (unsigned i = 0; i < 3 * SLIDES; i++)
            region |= shifted(board, region, i % SLIDES) & open;
        if (region == open) break;
    }
    return region;
}

/* The next level has room. */
INLINE void reach(const filling *f, table_search *s, uint32_t placing, uint32_t filled,
                  unsigned blank, unsigned steps) {
    if (s->blanks_seen[placing] >> blank & 1) return;
    const uint32_t region = flood(f->board, 1U << blank, f->board.all & ~filled);
    /* If it wrapped round, it would still be a bound, and of the same parity. */
    if (!s->blanks_seen[placing]) s->steps[placing] = (uint8_t)steps;
    s->blanks_seen[placing] |= region;
    s->next.items[s->next.count++] = (uint64_t)placing << 32 | region;
}

static bool expand(const filling *f, table_search *s, uint64_t state, unsigned steps) {
    const unsigned bits = f->tables->cell_bits;
    const uint32_t placing = (uint32_t)(state >> 32);
    uint32_t filled = 0;
    if (!list_reserve(f->run, &s->next, (size_t)SLIDES * s->tiles)) return false;
    for (unsigned shift = 0; shift < s->tiles * bits; shift += bits)
        filled |= 1U << (placing >> shift & low_bits(bits));
    /* Most slides lead to what has been seen. Sifting them without a branch lets the loads overlap.
     */
    uint64_t fresh = 0;
    for (unsigned i = 0; i < s->tiles; i++) {
        const uint32_t from = placing >> i * bits & (uint32_t)low_bits(bits);
        for (unsigned slide = 0; slide < SLIDES; slide++) {
            const uint32_t onto = shifted(f->board, 1U << from, slide) & (uint32_t)state;
            const uint32_t to = (uint32_t)__builtin_ctz(onto | (uint32_t)!onto << from);
            const uint32_t seen = s->blanks_seen[placing ^ (from ^ to) << i * bits];
            fresh |= (uint64_t)((onto != 0) & ~seen >> from) << (i * SLIDES + slide);
        }
    }
    for (; fresh; fresh &= fresh - 1) {
        const unsigned move = (unsigned)__builtin_ctzll(fresh), shift = move / SLIDES * bits;
        const uint32_t from = placing >> shift & (uint32_t)low_bits(bits);
        const uint32_t to = f->tables->puzzle->neighbours[from][move % SLIDES];
        reach(f, s, placing ^ (from ^ to) << shift, filled ^ 1U << from ^ 1U << to, from, steps);
    }
    return true;
}

static void fill_table(const filling *f, unsigned pattern, unsigned member) {
    const pattern_tables *tables = f->tables;
    table_search s = {.steps = tables->steps + pattern * table_entries(tables)};
    uint32_t placing = 0, filled = 0;
    for (unsigned tile = 1; tile < tables->puzzle->places; tile++) {
        if (tables->views->pattern[tile] != pattern) continue;
        placing |= f->goal[tile] << tables->views->shift[tile];
        filled |= 1U << f->goal[tile];
        s.tiles++;
    }
    s.blanks_seen =
        memory_zeroed(f->run, (size_t)1 << s.tiles * tables->cell_bits, sizeof *s.blanks_seen);
    if (s.blanks_seen && list_reserve(f->run, &s.next, 1))
        reach(f, &s, placing, filled, f->goal[0], 0);
    for (unsigned steps = 1; s.next.count && run_ok(f->run); steps++) {
        /* In order, neighbouring states look at neighbouring entries. */
        s.level.count = 0;
        if (!sort_list(f->run, &s.next, &s.level, low_bits(s.tiles * tables->cell_bits) >> 4 << 36))
            break;
        const list level = s.next;
        s.next = s.level;
        s.level = level;
        s.next.count = 0;
        for (size_t i = 0; i < level.count && expand(f, &s, level.items[i], steps); i++)
            if ((i + 1) % POLL_EVERY == 0 && !team_poll(f->run, member)) break;
    }
    memory_free(f->run, s.blanks_seen);
    memory_free(f->run, s.level.items);
    memory_free(f->run, s.next.items);
}

static void fill_tables(void *context, unsigned member, unsigned members) {
    const filling *f = context;
    for (unsigned pattern = member; pattern < f->tables->count; pattern += members)
        fill_table(f, pattern, member);
}

bool patterns_build(run *run, pattern_tables *tables, const puzzle *puzzle, const uint32_t *goal,
                    unsigned size) {
    *tables = (pattern_tables){puzzle, bit_width(puzzle->places - 1), size,
                               (unsigned)divide_up(puzzle->places - 1, size), .steps = NULL};
    filling f = {run, tables, goal,
                 .board = {puzzle->columns, .all = (uint32_t)low_bits(puzzle->places)}};
    uint8_t tile_in[MOST_PATTERN_CELLS] = {0};
    for (unsigned i = 0; i < puzzle->places; i++) {
        tile_in[goal[i]] = (uint8_t)i;
        f.board.not_first_column |= (uint32_t)(puzzle->neighbours[i][SLIDE_LEFT] != NOWHERE) << i;
        f.board.not_last_column |= (uint32_t)(puzzle->neighbours[i][SLIDE_RIGHT] != NOWHERE) << i;
    }
    part_tiles(tables, tile_in, goal[0]);
    /* A placing that the goal cannot reach keeps the bound 0. */
    tables->steps = memory_zeroed(run, tables->count, table_entries(tables));
    if (tables->steps) team_run(run, team_width(run, tables->count, 1), fill_tables, &f);
    return run_ok(run);
}

/* ---- Looking up ---- */

uint32_t patterns_estimate(const pattern_tables *tables, const uint32_t *cell_of, uint32_t *after) {
    const unsigned cells = tables->puzzle->places, blank = cell_of[0],
                   table_bits = tables->cell_bits * tables->size;
    const uint16_t *neighbours = tables->puzzle->neighbours[blank];
    uint8_t tile_in[MOST_PATTERN_CELLS];
    uint32_t most = 0;
    for (unsigned tile = 0; tile < cells; tile++) tile_in[cell_of[tile]] = (uint8_t)tile;
    for (unsigned slide = 0; slide < SLIDES; slide++)
        after[slide] = neighbours[slide] == NOWHERE ? UINT32_MAX : 0;
    for (const pattern_view *view = tables->views; view < tables->views + tables->view_count;
         view++) {
        uint32_t entries[MOST_PATTERN_CELLS], steps = 0;
        for (unsigned i = 0; i < tables->count; i++) entries[i] = i << table_bits;
        for (unsigned tile = 1; tile < cells; tile++)
            entries[view->pattern[tile]] |= (uint32_t)view->cell[cell_of[tile]]
                                            << view->shift[tile];
        for (unsigned i = 0; i < tables->count; i++) steps += tables->steps[entries[i]];
        for (unsigned slide = 0; slide < SLIDES; slide++) {
            /* Off the board, the blank stands in for the tile, and nothing changes. */
            const unsigned from = neighbours[slide] == NOWHERE ? blank : neighbours[slide],
                           tile = tile_in[from];
            const uint32_t entry = entries[view->pattern[tile]];
            const uint32_t moved = entry ^ (uint32_t)(view->cell[from] ^ view->cell[blank])
                                               << view->shift[tile];
            after[slide] = (uint32_t)most_of(after[slide],
                                             steps - tables->steps[entry] + tables->steps[moved]);
        }
        most = (uint32_t)most_of(most, steps);
    }
    return most;
}
