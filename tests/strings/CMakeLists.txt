foreach(name cluster ladders limits properties rules shards verify)
  breadth_test(strings_${name} SOURCES ${name}.c cases.c PARTS breadth_strings)
endforeach()
# These start thousands of teams, and OpenMP's spinning between them would crawl on a busy machine.
set_tests_properties(strings_cluster strings_properties PROPERTIES
  ENVIRONMENT OMP_WAIT_POLICY=passive)
