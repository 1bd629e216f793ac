target_sources(breadth_search PRIVATE
  arena.c candidates.c expand.c inspect.c merge.c set.c shard.c transfer.c workers.c)
