target_sources(breadth_search PRIVATE set.c)
