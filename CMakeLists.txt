cmake_minimum_required(VERSION 3.18)
project(breadth VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Exact shortest paths through huge grids, rule sets and word ladders")

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(BREADTH_TOP_LEVEL ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

option(BREADTH_TESTS "Build the tests (needs cmocka)" OFF)
option(BREADTH_WERROR "Treat warnings as errors" OFF)
set(BREADTH_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")

include(cmake/Dependencies.cmake)
include(cmake/Settings.cmake)

foreach(part core grid strings io cli)
  add_subdirectory(src/${part})
endforeach()

if(BREADTH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
