breadth_part(breadth_io
  bits.c
  input/binary.c input/file.c input/gunzip.c input/input.c input/number.c input/recode.c
  input/span.c input/stream.c input/text.c
  lists/read_arrows.c lists/read_json_words.c lists/read_pairs.c lists/read_queries.c
  lists/read_words.c lists/rule_doubts.c lists/rules.c lists/words.c
  maze/border.c maze/cell.c maze/loader.c maze/maze.c maze/pixels.c maze/read_digits.c
  maze/read_drawn.c maze/read_json_rows.c maze/read_map.c maze/read_npy.c maze/read_png.c
  maze/read_pnm.c maze/read_text.c)
target_link_libraries(breadth_io PUBLIC PNG::PNG ZLIB::ZLIB breadth_dependency::jansson
                                        breadth_dependency::utf8proc)
add_subdirectory(output)
