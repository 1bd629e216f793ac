breadth_part(breadth_strings
  space.c many.c text.c alphabet.c
  search.c level.c merge.c ranks.c workers.c shard.c sieve.c sort.c states.c
  answer.c listing.c trace.c path_map.c roster.c
  rules.c frames.c rewriting.c
  words.c buckets.c ladder.c
  verify.c verify_found.c verify_no_path.c plain.c)
target_link_libraries(breadth_strings PUBLIC breadth_dependency::Judy breadth_dependency::utf8proc)
