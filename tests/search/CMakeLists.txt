foreach(name cluster custom verify)
  breadth_test(search_${name} SOURCES ${name}.c ../strings/cases.c
               PARTS breadth_search breadth_strings)
endforeach()
add_subdirectory(checkpoint)
