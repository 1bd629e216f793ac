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

/* What any of a search's floods starts from. */
flood_setup workspace_flood_setup(const grid_search *search, flood_record keeps,
                                  uint64_t last_level);

#endif
