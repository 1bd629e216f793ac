breadth_part(breadth_grid
  grid.c builder.c from_array.c query.c end_cells.c answer.c workspace.c
  search.c many.c verify.c
  block_map.c marks.c flood.c frontier.c bands.c stride.c distances.c fields.c
  direct.c bound.c meet.c trace.c explore.c tree.c line.c
  table_graph.c table_pool.c tables.c)
breadth_kernel_sources(breadth_grid kernels)

add_subdirectory(generate)
