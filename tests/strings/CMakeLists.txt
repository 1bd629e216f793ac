foreach(name ladders limits properties rules)
  breadth_test(strings_${name} SOURCES ${name}.c cases.c PARTS breadth_search breadth_strings)
endforeach()
