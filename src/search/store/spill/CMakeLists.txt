target_sources(breadth_search PRIVATE blocks.c spill.c)
