/* What the options of a maze come to. */
#ifndef BREADTH_CLI_ARGS_SETTLE_MAZE_H
#define BREADTH_CLI_ARGS_SETTLE_MAZE_H

#include "cli/args/request.h"

breadth_status settle_maze(request *request, breadth_error *error);

/* Refuses the options that do not suit a grid of this shape. */
breadth_status check_maze_shape(const search_request *search, breadth_shape shape,
                                breadth_error *error);

#endif
