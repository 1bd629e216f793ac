/* The memory that one search leaves for the next. */
#ifndef BREADTH_GRID_WORKSPACE_H
#define BREADTH_GRID_WORKSPACE_H

#include "grid/costs/frontier.h"
#include "grid/engine/flood.h"
#include "grid/search.h"

struct breadth_workspace {
    flood floods[2]; /* from the starts, and from the goals */
    cost_frontier costs;
};

/* What an earlier query left counts too, so what this one cannot use must go. */
bool workspace_charge(run *run, breadth_workspace *workspace, bool exploring);
void workspace_empty(run *run, breadth_workspace *workspace);

/* Offered a flood between its rounds. It may then answer the query by another method, which ends
 * the level loop. True if it has tried, and so need not be offered any more. */
typedef bool shortcut(grid_search *search, const flood *flood);

/* The shortcut may be NULL, and becomes so once it has been tried. */
void offer_shortcut(shortcut **shortcut, grid_search *search, const flood *flood);

/* What any of a search's floods starts from. */
flood_setup workspace_flood_setup(const grid_search *search, flood_record keeps,
                                  uint64_t last_level);

#endif
