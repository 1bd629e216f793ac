breadth_part(breadth_strings
  space.c text.c alphabet.c plain_steps.c
  rules/rules.c rules/skeleton.c rules/rewriting.c
  ladder/words.c ladder/buckets.c ladder/ladder.c)
target_link_libraries(breadth_strings PUBLIC breadth_dependency::utf8proc)
