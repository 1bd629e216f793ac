breadth_find(cmocka cmocka.h libcmocka-dev)

set(test_seconds 300)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(test_seconds 1800)
endif()

# breadth_test(NAME SOURCES file... PARTS part...): one cmocka program, linked with those parts.
function(breadth_test name)
  cmake_parse_arguments(test "" "" "SOURCES;PARTS" ${ARGN})
  add_executable(test_${name} ${test_SOURCES})
  breadth_link_parts(test_${name} ${test_PARTS})
  target_link_libraries(test_${name} PRIVATE breadth_dependency::cmocka)
  target_include_directories(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(test_${name} PRIVATE DATA_DIR="${PROJECT_SOURCE_DIR}/data")
  add_test(NAME ${name} COMMAND test_${name})
  # Tests start thousands of teams, and OpenMP's spinning makes that slow on a busy machine.
  set_tests_properties(${name} PROPERTIES TIMEOUT ${test_seconds} LABELS unit
                                          ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()

foreach(part core grid costs generate)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt")
    add_subdirectory(${part})
  endif()
endforeach()
if(BREADTH_GRIDS_ONLY)
  return()
endif()

foreach(part search strings puzzle io api cli release)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt")
    add_subdirectory(${part})
  endif()
endforeach()
if(BREADTH_WITH_MPI)
  add_subdirectory(mpi)
endif()
if(BREADTH_PYTHON)
  add_subdirectory(python)
endif()
# The fuzzers' corpus is replayed even in a build that has no fuzzers.
add_subdirectory(fuzz)
# A client would need the sanitizers' flags, or another machine.
if(NOT BREADTH_SANITIZE AND NOT BREADTH_FUZZ AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(install)
endif()
