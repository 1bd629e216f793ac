set(parts breadth_search breadth_puzzle)
foreach(name symmetry batches)
  breadth_test(puzzle_${name} SOURCES ${name}.c symmetric.c cases.c PARTS ${parts})
endforeach()
foreach(name properties examples bounds)
  breadth_test(puzzle_${name} SOURCES ${name}.c cases.c PARTS ${parts})
endforeach()

list(APPEND parts breadth_io breadth_grid breadth_strings)
breadth_test(puzzle_files SOURCES files.c cases.c PARTS ${parts} breadth_io_test_files)
breadth_test(puzzle_faults SOURCES faults.c ../api/allocator.c PARTS ${parts})
target_link_options(test_puzzle_faults PRIVATE
  LINKER:--wrap=malloc,--wrap=free,--wrap=mmap,--wrap=mremap,--wrap=munmap)
