target_sources(breadth_search PRIVATE move.c stages.c)

add_subdirectory(set)
add_subdirectory(disk)
add_subdirectory(table)
add_subdirectory(spill)
