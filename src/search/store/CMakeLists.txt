target_sources(breadth_search PRIVATE stages.c)

add_subdirectory(set)
add_subdirectory(table)
