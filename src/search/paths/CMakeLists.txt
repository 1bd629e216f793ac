target_sources(breadth_search PRIVATE trace.c path_map.c dive.c)
