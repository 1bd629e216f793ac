foreach(name properties cluster)
  breadth_test(strings_${name} SOURCES ${name}.c cases.c PARTS breadth_strings)
endforeach()
