foreach(name answers faults limits)
  breadth_test(spill_${name} SOURCES ${name}.c ../checkpoint/searches.c ../../strings/cases.c
               PARTS breadth_search breadth_strings breadth_puzzle)
endforeach()
target_link_options(test_spill_faults PRIVATE LINKER:--wrap=openat,--wrap=pwrite,--wrap=pread)
