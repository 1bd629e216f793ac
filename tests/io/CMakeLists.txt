breadth_part(breadth_io_test_files files.c)
target_include_directories(breadth_io_test_files PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(breadth_io_test_files PUBLIC ZLIB::ZLIB breadth_dependency::cmocka)

foreach(name text_mazes legends pictures picture_formats sizes lists streams outputs images
    tables arrays volumes tiffs scenarios fields)
  breadth_test(io_${name} SOURCES ${name}.c
               PARTS breadth_io_test_files breadth_io breadth_grid breadth_generate breadth_search
                     breadth_strings)
endforeach()

breadth_test(io_bits SOURCES bits.c "${PROJECT_SOURCE_DIR}/src/io/bits.c")
breadth_test(io_bits_portable SOURCES bits.c "${PROJECT_SOURCE_DIR}/src/io/bits.c")
target_compile_definitions(test_io_bits_portable PRIVATE BREADTH_PORTABLE_BITS)
