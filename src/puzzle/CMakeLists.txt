breadth_part(breadth_puzzle
  graph.c keys.c moves.c orbits.c pages.c plain.c space.c spec.c spelling.c steps.c successors.c)
