breadth_part(breadth_grid
  answer.c many.c plan.c query.c search.c workspace.c
  storage/builder.c storage/from_array.c storage/grid.c
  engine/explore.c engine/flood.c engine/frontier.c engine/line.c engine/marks.c engine/pending.c engine/place_map.c
  engine/regions.c engine/subtrees.c engine/tree.c engine/worker.c
  pair/bound.c pair/direct.c pair/meet.c pair/trace.c
  fields/contraction.c fields/derive.c fields/distances.c fields/groups.c fields/pool.c
  costs/bands.c costs/cells.c costs/cheapest.c costs/end_set.c costs/equal_steps.c costs/estimate.c
  costs/from_costs.c costs/frontier.c costs/inflate.c  costs/metric.c costs/tiles.c
  costs/tortuosity.c costs/trace.c costs/values.c
  verify/checker.c verify/claims.c verify/dijkstra.c verify/steps.c verify/sums.c verify/verify.c)
foreach(folder flat volume fields costs)
  breadth_kernel_sources(breadth_grid kernels/${folder})
endforeach()

add_subdirectory(generate)
