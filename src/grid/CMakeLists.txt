breadth_part(breadth_grid
  answer.c bands.c bound.c builder.c direct.c distances.c explore.c flood.c grid.c kernel.c marks.c
  many.c meet.c query.c search.c table.c trace.c verify.c)
breadth_kernel_sources(breadth_grid kernels)

add_subdirectory(generate)
