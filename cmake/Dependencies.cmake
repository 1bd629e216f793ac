find_package(OpenMP COMPONENTS C)
if(NOT OpenMP_C_FOUND)
  message(FATAL_ERROR "breadth needs OpenMP. gcc has it; for clang on Debian or Ubuntu, run:\n"
                      "  sudo apt install libomp-dev")
endif()
find_package(Threads REQUIRED)

# For libraries that ship no CMake package on Debian. Defines breadth_dependency::NAME. One that is
# missing stops the build at once, or with LATER is added to `missing`.
function(breadth_find name header package)
  find_path(BREADTH_${name}_INCLUDE_DIR ${header})
  find_library(BREADTH_${name}_LIBRARY ${name})
  if(BREADTH_${name}_INCLUDE_DIR AND BREADTH_${name}_LIBRARY)
    add_library(breadth_dependency::${name} UNKNOWN IMPORTED)
    set_target_properties(breadth_dependency::${name} PROPERTIES
      IMPORTED_LOCATION "${BREADTH_${name}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${BREADTH_${name}_INCLUDE_DIR}")
  elseif("LATER" IN_LIST ARGN)
    set(missing ${missing} ${package} PARENT_SCOPE)
  else()
    breadth_require(${package})
  endif()
endfunction()

function(breadth_require)
  list(JOIN ARGN " " packages)
  if(packages)
    message(FATAL_ERROR "breadth needs libraries that were not found. On Debian or Ubuntu, run:\n"
                        "  sudo apt install ${packages}\n"
                        "If they are installed elsewhere, name the place in CMAKE_PREFIX_PATH.")
  endif()
endfunction()

if(BREADTH_GRIDS_ONLY)
  return()
endif()

set(missing "")
breadth_find(Judy Judy.h libjudy-dev LATER)
breadth_find(utf8proc utf8proc.h libutf8proc-dev LATER)
breadth_find(nauty nauty/nausparse.h libnauty2-dev LATER)
breadth_find(tiff tiffio.h libtiff-dev LATER)
breadth_find(png png.h libpng-dev LATER)
breadth_find(z zlib.h zlib1g-dev LATER)
breadth_find(jpeg jpeglib.h libjpeg-dev LATER)
breadth_find(gif gif_lib.h libgif-dev LATER)
breadth_find(yaml yaml.h libyaml-dev LATER)
breadth_find(exif libexif/exif-data.h libexif-dev LATER)
breadth_require(${missing})
set(BREADTH_IO_DEPENDENCIES png z jpeg gif tiff yaml exif utf8proc)

# Debian keeps the header that nauty's build writes apart from those that include it.
find_path(BREADTH_nauty_CONFIGURED_DIR nauty.h PATH_SUFFIXES nauty)
find_path(BREADTH_nauty_HEADERS_DIR nausparse.h PATH_SUFFIXES nauty)
set_property(TARGET breadth_dependency::nauty PROPERTY INTERFACE_INCLUDE_DIRECTORIES
             "${BREADTH_nauty_CONFIGURED_DIR}" "${BREADTH_nauty_HEADERS_DIR}")
find_package(ZLIB REQUIRED)
include("${CMAKE_CURRENT_LIST_DIR}/JudyProbe.cmake")

# Loading a shared library takes as long as solving a small maze, so programs take the seldom used
# ones from archives. Libraries cannot, since archives are seldom position-independent.
option(BREADTH_STATIC_DECODERS "Link the seldom used decoders into the programs"
       ${BREADTH_TOP_LEVEL})
foreach(name jpeg gif yaml exif nauty)
  string(REGEX REPLACE "\\.so$" ".a" archive "${BREADTH_${name}_LIBRARY}")
  if(BREADTH_STATIC_DECODERS AND EXISTS "${archive}")
    set(BREADTH_lib${name}_ARCHIVE "${archive}")
  endif()
endforeach()

# libtiff brings its codecs, and one of those the C++ library. Only JBIG's, under the GPL, stays
# shared.
find_package(PkgConfig QUIET)
if(BREADTH_STATIC_DECODERS AND PKG_CONFIG_FOUND)
  pkg_check_modules(BREADTH_TIFF QUIET libtiff-4)
  set(archives ${BREADTH_TIFF_STATIC_LIBRARIES} stdc++)
  list(REMOVE_ITEM archives jbig z m pthread)
  list(JOIN archives ",-l" archives)
  set(archives "-Wl,--start-group,-Bstatic,-l${archives},-Bdynamic,--end-group"
               -static-libgcc -ljbig -lz -lm)
  include(CheckCSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES ${archives})
  check_c_source_compiles("void TIFFOpen(void); int main(void) { TIFFOpen(); }" BREADTH_STATIC_TIFF)
  unset(CMAKE_REQUIRED_LIBRARIES)
  if(BREADTH_STATIC_TIFF)
    list(JOIN archives "$<SEMICOLON>" archives)
    string(REPLACE "," "$<COMMA>" BREADTH_libtiff_ARCHIVE "${archives}")
  endif()
endif()

set(BREADTH_WITH_MPI OFF)
if(BREADTH_MPI AND BREADTH_TOP_LEVEL)
  find_package(MPI COMPONENTS C)
  set(BREADTH_WITH_MPI ${MPI_C_FOUND})
endif()
