foreach(name ladders limits patterns properties rules)
  breadth_test(strings_${name} SOURCES ${name}.c cases.c PARTS breadth_search breadth_strings)
endforeach()
