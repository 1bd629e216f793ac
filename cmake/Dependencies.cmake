find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)

# For libraries that ship no CMake package on Debian. Defines breadth_dependency::NAME.
function(breadth_find name header package)
  find_path(BREADTH_${name}_INCLUDE_DIR ${header})
  find_library(BREADTH_${name}_LIBRARY ${name})
  if(NOT BREADTH_${name}_INCLUDE_DIR OR NOT BREADTH_${name}_LIBRARY)
    message(FATAL_ERROR "breadth needs ${name} (${package} on Debian and Ubuntu)")
  endif()
  add_library(breadth_dependency::${name} UNKNOWN IMPORTED)
  set_target_properties(breadth_dependency::${name} PROPERTIES
    IMPORTED_LOCATION "${BREADTH_${name}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${BREADTH_${name}_INCLUDE_DIR}")
endfunction()

if(BREADTH_GRIDS_ONLY)
  return()
endif()

breadth_find(Judy Judy.h libjudy-dev)
include("${CMAKE_CURRENT_LIST_DIR}/JudyProbe.cmake")
breadth_find(utf8proc utf8proc.h libutf8proc-dev)
breadth_find(jansson jansson.h libjansson-dev)
breadth_find(png png.h libpng-dev)
breadth_find(z zlib.h zlib1g-dev)
find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)

set(BREADTH_WITH_MPI OFF)
if(BREADTH_MPI AND BREADTH_TOP_LEVEL)
  find_package(MPI COMPONENTS C)
  set(BREADTH_WITH_MPI ${MPI_C_FOUND})
endif()
