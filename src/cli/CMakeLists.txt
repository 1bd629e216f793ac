# All of the command but main(), which breadth-mpi shares. It sees only the public API.
add_library(breadth_cli STATIC
  text.c status.c process.c console.c options.c values.c parse.c request.c help.c
  inputs.c guard.c backlog.c pool.c fingerprint.c resume.c sink.c ledger.c
  problem.c job.c ask_maze.c ask_strings.c answer.c answer_plain.c answer_json.c session.c
  program.c search.c gen.c scale.c scale_set.c scale_table.c scale_plot.c)
target_include_directories(breadth_cli PUBLIC "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(breadth_cli PUBLIC breadth::breadth breadth::io Threads::Threads
                                  PRIVATE OpenMP::OpenMP_C breadth_dependency::utf8proc)

add_executable(breadth main.c)
target_link_libraries(breadth PRIVATE breadth_cli)
set_target_properties(breadth PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
install(TARGETS breadth RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_executable(breadth_write_manuals manuals.c options.c)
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
