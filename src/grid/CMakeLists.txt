breadth_part(breadth_grid grid.c builder.c)
add_subdirectory(generate)
