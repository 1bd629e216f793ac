foreach(name cluster custom verify)
  breadth_test(search_${name} SOURCES ${name}.c ../strings/cases.c
               PARTS breadth_search breadth_strings)
endforeach()
breadth_test(search_set SOURCES set.c PARTS breadth_search)
add_subdirectory(checkpoint)
add_subdirectory(spill)
breadth_test(search_reductions SOURCES reductions.c PARTS breadth_search)
