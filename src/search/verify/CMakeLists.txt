target_sources(breadth_search PRIVATE verify.c verifier.c explored.c found.c no_path.c plain.c)
