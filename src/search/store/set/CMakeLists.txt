target_sources(breadth_search PRIVATE
  arena.c candidates.c expand.c inspect.c merge.c set.c shard.c transfer.c workers.c)
# Inline functions pass a leaf's header by value, at which gcc would recall a change of 2009.
target_compile_options(breadth_search PRIVATE $<$<C_COMPILER_ID:GNU>:-Wno-psabi>)
