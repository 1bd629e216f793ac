/* The memory that one search leaves for the next. */
#ifndef BREADTH_GRID_WORKSPACE_H
#define BREADTH_GRID_WORKSPACE_H

#include "grid/flood.h"

/* Each pair is for the starts and the goals. */
struct breadth_workspace {
    flood floods[2];
    end_cells ends[2];
};

/* What an earlier query left counts too, so what this one cannot use must go. */
bool workspace_charge(run *run, breadth_workspace *workspace, bool exploring);
void workspace_empty(run *run, breadth_workspace *workspace);

#endif
