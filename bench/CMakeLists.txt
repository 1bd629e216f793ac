find_package(benchmark REQUIRED)
find_package(Boost REQUIRED)

add_executable(breadth-bench
  contest.c grid_workloads.c string_workloads.c
  textbook_grid.c textbook_strings.c boost_grid.cpp shim.cpp)
target_compile_features(breadth-bench PRIVATE cxx_std_17)
target_link_libraries(breadth-bench PRIVATE breadth::breadth benchmark::benchmark Boost::boost)
set_target_properties(breadth-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
