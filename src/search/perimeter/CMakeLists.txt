target_sources(breadth_search PRIVATE distances.c approach.c perimeter.c)
