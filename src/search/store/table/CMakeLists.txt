target_sources(breadth_search PRIVATE plane.c segments.c sizing.c table.c whole.c)
