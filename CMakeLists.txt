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

option(BREADTH_MPI "Build breadth-mpi if MPI is found" ${BREADTH_TOP_LEVEL})
option(BREADTH_TESTS "Build the tests (needs cmocka)" OFF)
option(BREADTH_FUZZ "Build the tests and the fuzzers (needs clang)" OFF)
option(BREADTH_BENCH "Build the benchmarks (needs C++, Google Benchmark and Boost.Graph)" OFF)
option(BREADTH_WERROR "Treat warnings as errors" OFF)
set(BREADTH_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

if(BREADTH_BENCH)
  enable_language(CXX)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Settings.cmake)

foreach(part core grid strings io)
  add_subdirectory(src/${part})
endforeach()
include(cmake/Libraries.cmake)

add_subdirectory(src/cli)
if(BREADTH_WITH_MPI AND EXISTS "${PROJECT_SOURCE_DIR}/src/mpi/CMakeLists.txt")
  add_subdirectory(src/mpi)
endif()

if(BREADTH_TESTS OR BREADTH_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BREADTH_BENCH)
  add_subdirectory(bench)
endif()
