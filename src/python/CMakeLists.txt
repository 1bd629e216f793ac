# The extension sees only the public API, and Python's stable ABI from 3.11 on.
find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "breadth needs Python 3.11 or later, with its headers "
                      "(python3-dev on Debian and Ubuntu)")
endif()

set(package "${PROJECT_BINARY_DIR}/python/breadth")
add_library(breadth_python MODULE
  extension/module.c extension/call.c extension/results.c extension/texts.c
  extension/grids.c extension/grid_files.c extension/grid_searches.c extension/spaces.c extension/space_searches.c)
target_compile_definitions(breadth_python PRIVATE Py_LIMITED_API=0x030B0000 PY_SSIZE_T_CLEAN)
target_link_libraries(breadth_python PRIVATE breadth::io Python::Module)
target_link_options(breadth_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(breadth_python PROPERTIES PREFIX "" OUTPUT_NAME _core SUFFIX .abi3.so
                                                LIBRARY_OUTPUT_DIRECTORY "${package}")

if(SKBUILD)
  install(TARGETS breadth_python DESTINATION breadth COMPONENT python)
  install(PROGRAMS "$<TARGET_FILE:breadth>" DESTINATION breadth_command COMPONENT python)
else()
  # With these links, the build's python folder serves as a PYTHONPATH.
  file(MAKE_DIRECTORY "${package}")
  file(GLOB modules CONFIGURE_DEPENDS breadth/*.py breadth/*.pyi breadth/py.typed)
  foreach(module IN LISTS modules)
    get_filename_component(name "${module}" NAME)
    file(CREATE_LINK "${module}" "${package}/${name}" SYMBOLIC)
  endforeach()
endif()
