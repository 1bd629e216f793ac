foreach(name cluster ladders limits properties rules shards verify)
  breadth_test(strings_${name} SOURCES ${name}.c cases.c PARTS breadth_strings)
endforeach()
