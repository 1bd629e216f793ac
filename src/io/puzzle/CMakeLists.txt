target_sources(breadth_io PRIVATE ignored_twists.c puzzle.c read_cycles.c read_tws.c)
# A test that links the readers' objects needs those that make a puzzle too.
target_sources(breadth_io INTERFACE "$<TARGET_OBJECTS:breadth_puzzle>")
target_link_libraries(breadth_io INTERFACE breadth_dependency::nauty)
