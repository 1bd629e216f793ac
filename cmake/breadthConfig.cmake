# Defines breadth::breadth and breadth::io (static), breadth::breadth_shared and breadth::io_shared.
include("${CMAKE_CURRENT_LIST_DIR}/breadthTargets.cmake")
