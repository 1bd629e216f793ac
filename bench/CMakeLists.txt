find_package(benchmark REQUIRED)
find_package(Boost REQUIRED)

# The programs link the library's parts rather than the library, to reach inside it: one to turn
# methods off, and the other to replace the team.
set(parts breadth_grid breadth_generate breadth_search breadth_strings breadth_puzzle)

add_library(breadth_workloads STATIC trial.c
  workloads/grids.c workloads/costs.c workloads/strings.c workloads/puzzles.c
  baselines/textbook_grid.c baselines/textbook_costs.c baselines/textbook_spaces.c
  baselines/boost_grid.cpp)
target_compile_features(breadth_workloads PUBLIC cxx_std_17)
target_include_directories(breadth_workloads PUBLIC . "${PROJECT_SOURCE_DIR}/include"
                                                    "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(breadth_workloads PRIVATE Boost::boost)

add_executable(breadth-bench benchmarks.c shim.cpp)
target_link_libraries(breadth-bench PRIVATE benchmark::benchmark)

add_executable(breadth-projection projection/main.c projection/delays.c projection/members.c
  projection/virtual_team.c)
foreach(name team_limit team_gather team_width team_run team_barrier team_poll team_hold
             gate_wait gate_advance clock_seconds pthread_mutex_lock pthread_mutex_unlock
             mmap munmap mremap memory_populate)
  target_link_options(breadth-projection PRIVATE LINKER:--wrap=${name})
endforeach()

foreach(program breadth-bench breadth-projection)
  breadth_link_parts(${program} ${parts})
  target_link_libraries(${program} PRIVATE breadth_workloads m)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endforeach()
