set(parts breadth_grid breadth_generate)

breadth_test(grid_storage SOURCES storage.c cases.c PARTS ${parts})
breadth_test(grid_from_array SOURCES from_array.c PARTS breadth_grid)
breadth_test(grid_answers SOURCES answers.c cases.c PARTS ${parts})
breadth_test(grid_properties SOURCES properties.c cases.c PARTS ${parts})
breadth_test(grid_groups SOURCES groups.c cases.c PARTS ${parts})
