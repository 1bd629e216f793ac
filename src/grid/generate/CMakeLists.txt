breadth_part(breadth_generate
  generate.c spec.c patterns.c maze.c backtracker.c eller.c kruskal.c forest.c)
