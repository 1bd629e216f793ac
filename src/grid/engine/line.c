#include "grid/engine/line.h"

#include <stdlib.h>

enum { CELLS_A_POLL = 1 << 20 };

/* Consecutive starts, or goals, counted along the line. */
typedef struct interval {
    uint64_t first, last;
    bool is_goal;
} interval;

typedef struct intervals {
    run *run;
    interval *items;
    size_t count, capacity;
    bool adding_goals;
} intervals;

static bool add_ends(void *context, point first, uint64_t cells) {
    intervals *list = context;
    for (; cells; cells &= cells - 1) {
        const uint64_t cell = first.row + first.col + (uint64_t)__builtin_ctzll(cells);
        interval *latest = list->count ? &list->items[list->count - 1] : NULL;
        if (latest && latest->last + 1 == cell && latest->is_goal == list->adding_goals)
            latest->last = cell;
        else if (memory_reserve(list->run, &list->items, &list->capacity, list->count + 1,
                                sizeof(interval)) &&
                 list->items)
            list->items[list->count++] = (interval){cell, cell, list->adding_goals};
        else
            return false;
    }
    return true;
}

static int compare_numbers(const void *a, const void *b) {
    const uint64_t *x = a, *y = b;
    return (*x > *y) - (*x < *y);
}

/* The open cells in a row beyond a cell, one way or the other, up to a most that is in the grid. */
static uint64_t open_beyond(const uint64_t *line, uint64_t cell, bool rising, uint64_t most) {
    uint64_t count = 0;
    while (count < most) {
        const uint64_t at = rising ? cell + count + 1 : cell - count - 1, bit = at % 64;
        const uint64_t walls = rising ? ~line[at / 64] >> bit : ~line[at / 64] << (63 - bit);
        if (walls)
            return least_of(
                most, count + (uint64_t)(rising ? __builtin_ctzll(walls) : __builtin_clzll(walls)));
        count += rising ? 64 - bit : bit + 1;
    }
    return most;
}

static void report_path(grid_search *search, uint64_t from, uint64_t to) {
    const uint64_t steps = most_of(from, to) - least_of(from, to);
    grid_answer *answer = search->answer;
    levels_found(&search->loop, steps);
    answer->from = point_at_index(from, search->grid->size);
    answer->to = point_at_index(to, search->grid->size);
    if (!(search->query.want & BREADTH_WANT_PATH) || steps > search->query.max_steps ||
        !answer_begin_path(search->run, answer, 0, steps,
                           moves_allowed(FLAT, BREADTH_MOVES_STRAIGHT)))
        return;
    const int move = (search->grid->size.col == 1 ? MOVE_DOWN : MOVE_RIGHT) + (to < from);
    memset(answer->walks[TO_GOAL].moves, move * 0x55, steps / 4 + 1);
}

/* The nearest pair has no other end between them. */
static void find_pair(grid_search *search, const intervals *ends) {
    uint64_t fewest = BREADTH_NO_LIMIT, from = 0, to = 0;
    const interval *before = ends->items; /* the one that reaches furthest */
    for (size_t i = 1; i < ends->count; i++) {
        const interval *next = &ends->items[i];
        const uint64_t left = least_of(before->last, next->first), steps = next->first - left;
        if (next->is_goal != before->is_goal && steps < fewest &&
            open_beyond(search->grid->line, left, true, steps) == steps) {
            fewest = steps;
            from = next->is_goal ? left : next->first;
            to = next->is_goal ? next->first : left;
        }
        if (next->last > before->last) before = next;
    }
    if (fewest == BREADTH_NO_LIMIT)
        levels_exhausted(&search->loop);
    else
        report_path(search, from, to);
}

static void join_overlapping(intervals *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (kept && list->items[i].first <= list->items[kept - 1].last)
            list->items[kept - 1].last = most_of(list->items[kept - 1].last, list->items[i].last);
        else
            list->items[kept++] = list->items[i];
    list->count = kept;
}

/* Two rays leave each interval of starts. Each ends at a wall, or half way to the next start. */
static void measure_rays(const grid_search *search, const intervals *starts, uint64_t *rays) {
    const breadth_grid *grid = search->grid;
    const uint64_t most = levels_left(&search->loop); /* one too many, to see if there are more */
    for (size_t i = 0; i <= starts->count; i++) {
        const interval *before = i ? &starts->items[i - 1] : NULL,
                       *after = i < starts->count ? &starts->items[i] : NULL;
        const uint64_t gap =
            (after ? after->first : point_count(grid->size)) - (before ? before->last + 1 : 0);
        uint64_t rising =
            before ? open_beyond(grid->line, before->last, true, least_of(gap, most)) : 0;
        uint64_t falling =
            after ? open_beyond(grid->line, after->first, false, least_of(gap, most)) : 0;
        if (rising + falling > gap) {
            falling = gap / 2;
            rising = gap - falling;
        }
        if (before) rays[2 * i - 1] = rising;
        if (after) rays[2 * i] = falling;
    }
}

static void write_distances(const grid_search *search, const intervals *starts,
                            const uint64_t *rays) {
    const uint64_t most = search->query.max_steps;
    for (size_t i = 0; i < starts->count; i++) {
        const interval from = starts->items[i];
        for (uint64_t cell = from.first - least_of(rays[2 * i], most);
             cell <= from.last + least_of(rays[2 * i + 1], most); cell++) {
            if (!run_poll_every(search->run, cell, CELLS_A_POLL)) return;
            distances_set(search->answer->distances, cell,
                          most_of(cell, from.first) - least_of(cell, from.last));
        }
    }
}

static void explore(grid_search *search, const intervals *starts, uint64_t *rays) {
    level_loop *loop = &search->loop;
    const size_t count = 2 * starts->count;
    uint64_t at_start = 0, beyond = 0, longest = 0;
    measure_rays(search, starts, rays);
    for (size_t i = 0; i < starts->count; i++)
        at_start += starts->items[i].last - starts->items[i].first + 1;
    for (size_t i = 0; i < count; i++) {
        beyond += least_of(rays[i], loop->max_steps);
        longest = most_of(longest, rays[i]);
    }
    const uint64_t depth = least_of(longest, loop->max_steps);
    if (depth > search_deepest_distance(search)) return;
    if (search->answer->distances.values) write_distances(search, starts, rays);
    if (!loop->keep_levels) levels_reach(loop, depth + 1, at_start + beyond);
    qsort(rays, count, sizeof *rays, compare_numbers);
    for (size_t ended = 0; loop->proved <= depth;) {
        while (rays[ended] < loop->proved) ended++;
        if (!run_poll_every(loop->run, loop->proved, CELLS_A_POLL) ||
            !levels_count(loop, loop->proved ? count - ended : at_start))
            return;
    }
    loop->pruned = longest > depth;
    levels_exhausted(loop);
}

void line_search(grid_search *search) {
    run *run = search->run;
    intervals ends = {.run = run};
    search->answer->method = BY_LINE;
    run->progress.activity = "searching";
    ends_visit(run, search->grid, query_starts(&search->query), add_ends, &ends);
    ends.adding_goals = true;
    ends_visit(run, search->grid, query_goals(&search->query), add_ends, &ends);
    if (ends.count) qsort(ends.items, ends.count, sizeof(interval), compare_numbers);
    if (!run_poll(run)) {
        levels_reach(&search->loop, 0, 0);
    } else if (!search->loop.exploring) {
        find_pair(search, &ends);
    } else {
        join_overlapping(&ends);
        uint64_t *rays = memory_zeroed(run, 2 * ends.count, sizeof *rays);
        if (rays) explore(search, &ends, rays);
        memory_free(run, rays);
    }
    memory_free(run, ends.items);
}
