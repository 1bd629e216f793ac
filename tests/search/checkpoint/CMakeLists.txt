set(parts breadth_search breadth_strings breadth_puzzle)
foreach(name crashes format ranks refusals resuming)
  breadth_test(checkpoint_${name} SOURCES ${name}.c disk.c searches.c ../../strings/cases.c
               PARTS ${parts})
  target_link_options(test_checkpoint_${name} PRIVATE
    LINKER:--wrap=openat,--wrap=write,--wrap=fsync,--wrap=renameat,--wrap=unlinkat,--wrap=linkat)
endforeach()
target_compile_definitions(test_checkpoint_format PRIVATE
  SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
