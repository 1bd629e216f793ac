# All of the command but main(), which breadth-mpi shares. It sees only the public API. Each folder
# uses only those above it.
add_library(breadth_cli STATIC
  support/numbers.c support/process.c support/status.c support/text.c
  args/ends.c args/help.c args/inputs.c args/machine.c args/options.c args/parse.c args/settle.c args/settle_maze.c
  args/values.c
  problems/digest.c problems/kinds.c problems/maze.c problems/problem.c problems/space.c
  output/answer.c output/console.c output/csv.c output/json.c output/keys.c output/paths.c
  output/plain.c output/save.c
  output/plot.c output/rows.c output/summary.c output/summary_plot.c output/tortuosity.c output/totals.c
  batch/collector.c batch/fingerprint.c batch/job.c batch/ranks.c batch/resume.c batch/runner.c
  batch/session.c batch/writer.c
  commands/gen.c commands/search.c
  commands/scale.c commands/scale/figures.c commands/scale/measure.c
  commands/scale/load.c commands/scale/platform.c commands/scale/standard.c commands/scale/workload.c
  program.c)
target_include_directories(breadth_cli PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(breadth_cli PUBLIC breadth::breadth breadth::io Threads::Threads
                                  PRIVATE breadth_dependency::utf8proc)

# scale reports how it was built, and runs copies of a search side by side.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}" build_flags)
if(BREADTH_SANITIZE)
  string(APPEND build_flags " -fsanitize=${BREADTH_SANITIZE}")
endif()
string(REPLACE "\\" "\\\\" build_flags "${build_flags}")
configure_file(commands/scale/build.h.in scale_build.h @ONLY ESCAPE_QUOTES)
target_include_directories(breadth_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(breadth_cli PRIVATE OpenMP::OpenMP_C m)

add_executable(breadth main.c)
target_link_libraries(breadth PRIVATE breadth_cli)
set_target_properties(breadth PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS breadth RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_executable(breadth_write_manuals manuals.c args/options.c output/keys.c)
  target_include_directories(breadth_write_manuals PRIVATE "${PROJECT_SOURCE_DIR}/include"
                                                           "${PROJECT_SOURCE_DIR}/src")
  target_compile_definitions(breadth_write_manuals PRIVATE BREADTH_VERSION="${PROJECT_VERSION}")
  set(man_page "${PROJECT_BINARY_DIR}/breadth.1")
  set(completion "${PROJECT_BINARY_DIR}/breadth.bash")
  add_custom_command(OUTPUT "${man_page}" "${completion}"
    COMMAND breadth_write_manuals "${man_page}" "${completion}"
    DEPENDS breadth_write_manuals VERBATIM)
  add_custom_target(breadth_manuals ALL DEPENDS "${man_page}" "${completion}")
  install(FILES "${man_page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${completion}" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
          RENAME breadth)
endif()
