breadth_part(breadth_generate
  generate.c spec.c patterns.c maze.c backtracker.c eller.c kruskal.c boruvka.c)
breadth_kernel_sources(breadth_generate kernels)
