#include "grid/costs/frontier.h"

#include "core/team.h"

#include <float.h>

bool frontier_begin(cost_frontier *frontier, const grid_ends *goals) {
    const tile_store *store = &frontier->store;
    if (!memory_extend(store->run, &frontier->shares, &frontier->share_count,
                       team_limit(store->run), sizeof *frontier->shares))
        return false;
    frontier->members = 1;
    frontier->has_goals = goals->colours != 0;
    frontier->estimate = estimate_for(store->metric, goals);
    /* Each step of a path may round its sum down by half of the last bit. */
    frontier->slack = frontier->estimate.is_used
                          ? 1 + (double)(point_count(store->grid->size) + 16) * DBL_EPSILON
                          : 1;
    frontier->shares->goal = (goal_reached){INFINITY, SIZE_MAX};
    frontier->shares->bound = lower_of(store->metric->limit * frontier->slack, DBL_MAX);
    return !frontier->has_goals || end_set_make(store->run, store->grid, goals, &frontier->goals);
}

void frontier_end(cost_frontier *frontier) {
    end_set_free(frontier->store.run, &frontier->goals);
    frontier->cells.count = 0;
    for (unsigned member = 0; member < frontier->members; member++)
        frontier->shares[member].waiting.count = 0;
    tiles_end(&frontier->store);
}

uint64_t cost_frontier_memory(const cost_frontier *frontier) {
    uint64_t bytes = tiles_memory(&frontier->store) + memory_size(frontier->cells.entries) +
                     memory_size(frontier->shares);
    for (size_t member = 0; member < frontier->share_count; member++) {
        const frontier_share *share = &frontier->shares[member];
        bytes += memory_size(share->waiting.entries) + memory_size(share->offered) +
                 memory_size(share->stage);
    }
    return bytes;
}

void cost_frontier_free(run *run, cost_frontier *frontier) {
    for (size_t member = 0; member < frontier->share_count; member++) {
        memory_free(run, frontier->shares[member].waiting.entries);
        memory_free(run, frontier->shares[member].offered);
        memory_free(run, frontier->shares[member].stage);
    }
    memory_free(run, frontier->shares);
    memory_free(run, frontier->cells.entries);
    end_set_free(run, &frontier->goals);
    tiles_free(run, &frontier->store);
    *frontier = (cost_frontier){0};
}

void frontier_wake(cost_frontier *frontier, unsigned member, point cell, double sum) {
    if (frontier->store.grid->axes == 3)
        frontier_wake_as(3, frontier, member, cell, sum);
    else
        frontier_wake_as(FLAT, frontier, member, cell, sum);
}

void frontier_note_goal(cost_frontier *frontier, unsigned member, goal_reached goal) {
    frontier_share *share = &frontier->shares[member];
    if (goal.sum > frontier->store.metric->limit || goal.sum > share->goal.sum ||
        (goal.sum == share->goal.sum && goal.index > share->goal.index))
        return;
    share->goal = goal;
    share->bound = lower_of(goal.sum * frontier->slack, share->bound);
}

heap *frontier_nearest_tile(cost_frontier *frontier) {
    heap *nearest = &frontier->shares->waiting;
    for (unsigned member = 0; member < frontier->members; member++) {
        heap *waiting = &frontier->shares[member].waiting;
        while (waiting->count && is_stale(frontier, waiting->entries[0])) heap_pop(waiting);
        if (heap_least(waiting) < heap_least(nearest)) nearest = waiting;
    }
    return nearest;
}

void frontier_set_members(cost_frontier *frontier, unsigned members) {
    frontier_share *shares = frontier->shares;
    for (unsigned member = frontier->members; member < members; member++) {
        shares[member].goal = shares->goal;
        shares[member].bound = shares->bound;
    }
    for (unsigned member = members; member < frontier->members; member++)
        for (heap *theirs = &shares[member].waiting; theirs->count;) {
            const heap_entry entry = theirs->entries[--theirs->count];
            if (!is_stale(frontier, entry))
                heap_push(frontier->store.run, &shares[members - 1].waiting, entry);
        }
    frontier->members = members;
}

void frontier_share_goal(cost_frontier *frontier) {
    for (unsigned member = 1; member < frontier->members; member++)
        frontier_note_goal(frontier, 0, frontier->shares[member].goal);
    for (unsigned member = 1; member < frontier->members; member++)
        frontier_note_goal(frontier, member, frontier->shares->goal);
}
