breadth_part(breadth_io
  bits.c frame.c
  input/file.c input/gunzip.c input/input.c input/json.c input/number.c input/recode.c
  input/seekable.c input/span.c input/stream.c input/text.c
  lists/query_file.c lists/read_arrows.c lists/read_cell_pairs.c lists/read_hunspell.c
  lists/read_json_words.c lists/read_pairs.c lists/read_queries.c lists/read_rules.c
  lists/read_scenario.c lists/read_thue.c lists/read_tpdb.c lists/read_wolfram.c lists/read_words.c
  lists/rule_file.c lists/split_words.c lists/word_counts.c
  maze/border.c maze/collapse.c maze/ends.c maze/loader.c maze/maze.c maze/read_maze.c
  maze/picture/colour_marks.c maze/picture/pixels.c maze/picture/read_bmp.c maze/picture/read_gif.c
  maze/picture/read_jpeg.c maze/picture/read_picture.c maze/picture/read_png.c
  maze/picture/read_pnm.c maze/picture/read_ros.c maze/picture/settle.c maze/picture/tones.c
  maze/text/blocks.c maze/text/cells.c maze/text/heading.c maze/text/histogram.c maze/text/layout.c
  maze/text/legend.c maze/text/line_kind.c maze/text/outline.c maze/text/read_json_rows.c
  maze/text/read_text.c maze/text/read_voxels.c maze/text/size_line.c
  maze/tiff/description.c maze/tiff/pages.c maze/tiff/read_tiff.c
  maze/values/by_column.c maze/values/items.c maze/values/notation.c maze/values/read_asc.c
  maze/values/read_npy.c maze/values/read_table.c maze/values/table_heading.c maze/values/values.c)
foreach(name IN LISTS BREADTH_IO_DEPENDENCIES)
  target_link_libraries(breadth_io PUBLIC breadth_dependency::${name})
endforeach()
add_subdirectory(output)
