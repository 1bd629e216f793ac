target_sources(breadth_search PRIVATE disk.c layer.c merge.c pile.c)
