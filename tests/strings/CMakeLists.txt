foreach(name ladders limits patterns properties rules)
  breadth_test(strings_${name} SOURCES ${name}.c cases.c PARTS breadth_search breadth_strings)
endforeach()
breadth_test(strings_relations SOURCES relations.c
             PARTS breadth_search breadth_strings breadth_io breadth_grid breadth_io_test_files)
