set(parts breadth_grid breadth_generate)

breadth_test(grid_storage SOURCES storage.c cases.c PARTS ${parts})
breadth_test(grid_answers SOURCES answers.c cases.c PARTS ${parts})
breadth_test(grid_properties SOURCES properties.c cases.c PARTS ${parts})

if(BREADTH_HAS_SHUFFLEVECTOR)
  target_sources(test_grid_properties PRIVATE wide_kernel.c)
  target_compile_definitions(test_grid_properties PRIVATE HAS_WIDE_KERNEL)
  set_source_files_properties(wide_kernel.c PROPERTIES COMPILE_OPTIONS -Wno-psabi)
endif()
