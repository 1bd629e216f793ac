cmake_minimum_required(VERSION 3.18)
project(breadth VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Exact shortest paths through huge grids, rule sets and word ladders")

set(BREADTH_TOP_LEVEL OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(BREADTH_TOP_LEVEL ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

option(BREADTH_MPI "Build breadth-mpi if MPI is found" ON)
option(BREADTH_TESTS "Build the tests (needs cmocka)" OFF)
option(BREADTH_FUZZ "Build the tests and the fuzzers (needs clang)" OFF)
option(BREADTH_BENCH "Build the benchmarks (needs C++, Google Benchmark and Boost.Graph)" OFF)
option(BREADTH_GRIDS_ONLY "For cross-testing: only the grid code, with no other library" OFF)
option(BREADTH_WERROR "Treat warnings as errors" OFF)
set(BREADTH_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

if(BREADTH_BENCH)
  enable_language(CXX)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Settings.cmake)

add_subdirectory(src/core)
add_subdirectory(src/grid)
if(NOT BREADTH_GRIDS_ONLY)
  add_subdirectory(src/strings)
  # src/grid/table.h has functions of the same names.
  target_compile_definitions(breadth_strings PUBLIC table_find=strings_table_find
                                                    table_free=strings_table_free)
  add_subdirectory(src/io)
  include(cmake/Libraries.cmake)
  # A project that takes this one in wants only the libraries.
  if(BREADTH_TOP_LEVEL)
    add_subdirectory(src/cli)
  endif()
  if(BREADTH_WITH_MPI)
    add_subdirectory(src/mpi)
  endif()
  include(cmake/Install.cmake)
endif()

if(BREADTH_TESTS OR BREADTH_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BREADTH_BENCH)
  add_subdirectory(bench)
endif()
