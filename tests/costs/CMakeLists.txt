breadth_test(costs_properties SOURCES properties.c cases.c PARTS breadth_grid)
