# Assembles the parts into breadth::breadth and breadth::io, which are static, and their shared
# twins breadth::breadth_shared and breadth::io_shared.

# Raised only by a release that breaks programs built against an earlier one.
set(BREADTH_ABI_VERSION 1)

# Hidden visibility means nothing inside an archive. Linking the parts into one object lets their
# internal names be made local, so that they cannot clash with a client's.
function(breadth_seal object)
  foreach(part IN LISTS ARGN)
    list(APPEND inputs "$<TARGET_OBJECTS:${part}>")
  endforeach()
  add_custom_command(OUTPUT "${object}"
    COMMAND "${CMAKE_LINKER}" -r -o "${object}" ${inputs}
    COMMAND "${CMAKE_OBJCOPY}" --localize-hidden "${object}"
    DEPENDS ${ARGN} ${inputs} COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# Turns the paths of libraries into -l flags, with -L for those that a linker would not find.
function(breadth_link_flags result)
  foreach(path IN LISTS ARGN)
    get_filename_component(folder "${path}" DIRECTORY)
    get_filename_component(file "${path}" NAME_WE)
    if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      list(APPEND flags "-L${folder}")
    endif()
    string(REGEX REPLACE "^lib" "-l" flag "${file}")
    list(APPEND flags "${flag}")
  endforeach()
  set(${result} ${flags} -lm PARENT_SCOPE)
endfunction()

# breadth_library(NAME FILE_NAME PARTS part... NEEDS path...)
function(breadth_library name file_name)
  cmake_parse_arguments(library "" "" "PARTS;NEEDS" ${ARGN})
  set(object "${PROJECT_BINARY_DIR}/${file_name}.o")
  breadth_seal("${object}" ${library_PARTS})
  add_library(breadth_${name}_static STATIC "${object}")
  add_library(breadth_${name}_shared SHARED)
  foreach(part IN LISTS library_PARTS)
    target_sources(breadth_${name}_shared PRIVATE "$<TARGET_OBJECTS:${part}>")
  endforeach()

  # Installed, the flags name the OpenMP runtime that the library was compiled for, which need not
  # be that of the client's compiler.
  breadth_link_flags(flags ${library_NEEDS})
  foreach(path IN LISTS library_NEEDS)
    get_filename_component(file "${path}" NAME_WE)
    if(BREADTH_${file}_ARCHIVE)
      set(is_program "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
      set(path "$<IF:${is_program},${BREADTH_${file}_ARCHIVE},${path}>")
    endif()
    list(APPEND needs "${path}")
  endforeach()
  foreach(target breadth_${name}_static breadth_${name}_shared)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} LINKER_LANGUAGE C
                                               BREADTH_LINK_FLAGS "${flags}")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                                "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
    target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${needs};m>"
                                            "$<INSTALL_INTERFACE:${flags}>")
  endforeach()

  set_target_properties(breadth_${name}_static PROPERTIES EXPORT_NAME ${name})
  set_target_properties(breadth_${name}_shared PROPERTIES EXPORT_NAME ${name}_shared
    VERSION ${PROJECT_VERSION} SOVERSION ${BREADTH_ABI_VERSION})
  add_library(breadth::${name} ALIAS breadth_${name}_static)
  add_library(breadth::${name}_shared ALIAS breadth_${name}_shared)
endfunction()

if(TARGET breadth_puzzle)
  set(puzzle_part breadth_puzzle)
endif()
breadth_library(breadth breadth
  PARTS breadth_base breadth_core breadth_grid breadth_generate breadth_search breadth_strings
        ${puzzle_part}
  NEEDS ${BREADTH_Judy_LIBRARY} ${BREADTH_utf8proc_LIBRARY} ${BREADTH_nauty_LIBRARY}
        ${OpenMP_C_LIBRARIES})
breadth_library(io breadth-io
  PARTS breadth_base breadth_io
  NEEDS ${BREADTH_png_LIBRARY} ${BREADTH_z_LIBRARY} ${BREADTH_jpeg_LIBRARY} ${BREADTH_gif_LIBRARY}
        ${BREADTH_tiff_LIBRARY} ${BREADTH_yaml_LIBRARY} ${BREADTH_exif_LIBRARY}
        ${BREADTH_utf8proc_LIBRARY})
target_link_libraries(breadth_io_static PUBLIC breadth_breadth_static)
target_link_libraries(breadth_io_shared PUBLIC breadth_breadth_shared)
