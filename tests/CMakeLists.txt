breadth_find(cmocka cmocka.h libcmocka-dev)

# breadth_test(NAME SOURCES file... PARTS part...): one cmocka program, linked with those parts.
function(breadth_test name)
  cmake_parse_arguments(test "" "" "SOURCES;PARTS" ${ARGN})
  add_executable(test_${name} ${test_SOURCES})
  breadth_link_parts(test_${name} ${test_PARTS})
  target_link_libraries(test_${name} PRIVATE breadth_dependency::cmocka)
  target_include_directories(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(test_${name} PRIVATE DATA_DIR="${PROJECT_SOURCE_DIR}/data")
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

foreach(part core grid generate strings io cli)
  add_subdirectory(${part})
endforeach()
