breadth_part(breadth_puzzle
  space.c graph.c plain.c
  definition/moves.c definition/only.c definition/spec.c definition/spelling.c definition/steps.c
  encoding/orbits.c encoding/keys.c encoding/successors.c encoding/pages.c
  symmetry/automorphisms.c symmetry/points.c symmetry/drawing.c symmetry/group.c
  symmetry/canonical.c symmetry/labelling.c symmetry/classes.c
  bounds/bounds.c bounds/tiles.c bounds/patterns.c bounds/pancakes.c)
target_link_libraries(breadth_puzzle PUBLIC breadth_dependency::nauty)
breadth_kernel_sources(breadth_puzzle symmetry/kernels)
