foreach(part numbers standard totals text)
  add_executable(test_cli_${part} test_${part}.c)
  target_link_libraries(test_cli_${part} PRIVATE breadth_cli breadth_dependency::cmocka m)
  target_include_directories(test_cli_${part} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  add_test(NAME cli_${part} COMMAND test_cli_${part})
  set_tests_properties(cli_${part} PROPERTIES TIMEOUT 300)
endforeach()

breadth_find(jansson jansson.h libjansson-dev)
add_executable(json_fields json_fields.c)
target_link_libraries(json_fields PRIVATE breadth_dependency::jansson)

# breadth_variant(NAME FUNCTION...): the command, with those functions replaced by NAME.c's.
function(breadth_variant name)
  add_executable(breadth_${name} ${name}.c "${PROJECT_SOURCE_DIR}/src/cli/main.c")
  target_link_libraries(breadth_${name} PRIVATE breadth_cli)
  list(TRANSFORM ARGN PREPEND LINKER:--wrap=)
  target_link_options(breadth_${name} PRIVATE ${ARGN})
endfunction()

breadth_variant(liar breadth_grid_search)
breadth_variant(named open)
breadth_variant(starved calloc realloc vasprintf)

# breadth_script_test(NAME SCRIPT VARIABLE=VALUE...): runs a script that sources testing.sh.
function(breadth_script_test name script)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E env "BREADTH=$<TARGET_FILE:breadth>"
    "FIELDS=$<TARGET_FILE:json_fields>" "DATA=${PROJECT_SOURCE_DIR}/data" ${ARGN}
    bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

# A script cannot start a program that was built for another CPU.
if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  foreach(topic answers ends spaces usage batches resume limits losses faults scale summary costs
                volumes docs)
    breadth_script_test(cli_${topic} ${topic}.sh "LIAR=$<TARGET_FILE:breadth_liar>"
                        "NAMED=$<TARGET_FILE:breadth_named>"
                        "STARVED=$<TARGET_FILE:breadth_starved>" "BUILD=${PROJECT_BINARY_DIR}")
  endforeach()
  # Sanitizers reserve terabytes of address space.
  if(NOT BREADTH_SANITIZE)
    breadth_script_test(cli_ulimits ulimits.sh)
  endif()
endif()
