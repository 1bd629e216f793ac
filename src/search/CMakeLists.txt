breadth_part(breadth_search
  space.c solve.c many.c ranks.c history.c key_set.c sort.c
  answer.c listing.c custom.c graph.c rounds.c deepening.c)
target_link_libraries(breadth_search PUBLIC breadth_dependency::Judy)

breadth_kernel_sources(breadth_search store/table/kernels)

add_subdirectory(store)
add_subdirectory(checkpoint)
add_subdirectory(paths)
add_subdirectory(perimeter)
add_subdirectory(verify)
