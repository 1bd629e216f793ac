breadth_part(breadth_generate
  generate.c spec.c patterns.c maze.c backtracker.c eller.c kruskal.c graph.c volume_maze.c)
breadth_kernel_sources(breadth_generate kernels)
# Fusing two small loads would stall on the separate stores that have just written them.
target_compile_options(breadth_generate PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
set_property(SOURCE kernels/avx512.c APPEND PROPERTY COMPILE_OPTIONS -mprefer-vector-width=256)
