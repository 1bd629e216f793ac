# Refuses a Judy library that loses keys, since a search would then count states twice.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(WARNING "Judy cannot be probed when cross-compiling: run cmake/judy_probe.c on the target")
  return()
endif()

try_run(judy_probe_status judy_probe_built "${PROJECT_BINARY_DIR}/judy_probe"
        "${CMAKE_CURRENT_LIST_DIR}/judy_probe.c"
        LINK_LIBRARIES breadth_dependency::Judy COMPILE_OUTPUT_VARIABLE judy_probe_log)
if(NOT judy_probe_built)
  message(FATAL_ERROR "Cannot build against ${BREADTH_Judy_LIBRARY}:\n${judy_probe_log}")
elseif(NOT judy_probe_status EQUAL 0)
  message(FATAL_ERROR "${BREADTH_Judy_LIBRARY} loses keys, as Judy 1.0.5 can when it is built "
                      "without its distributors' patches. Use your distribution's package.")
endif()
