target_sources(breadth_search PRIVATE table.c)
