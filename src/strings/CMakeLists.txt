breadth_part(breadth_strings
  space.c text.c alphabet.c ends.c moves.c
  rules/matcher.c rules/closure.c rules/skeleton.c rules/rewriting.c rules/bitwise.c
  rules/idle_letters.c rules/grading.c rules/plain.c
  patterns/index.c patterns/pattern.c patterns/substitution.c
  ladder/words.c ladder/buckets.c ladder/ladder.c ladder/plain.c)
target_link_libraries(breadth_strings PUBLIC breadth_dependency::utf8proc)
