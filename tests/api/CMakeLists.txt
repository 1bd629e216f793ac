foreach(name example hanoi)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE breadth::breadth_shared)
  add_test(NAME api_${name} COMMAND sh -c [["$0" >"$0.out" && diff "$0.out" "$1"]]
           $<TARGET_FILE:${name}> "${CMAKE_CURRENT_SOURCE_DIR}/${name}.txt")
endforeach()

set(parts breadth_grid breadth_generate breadth_search breadth_strings)
breadth_test(api_threads SOURCES threads.c attempt.c PARTS ${parts})
breadth_test(api_many SOURCES many.c attempt.c PARTS ${parts})
breadth_test(api_faults SOURCES faults.c attempt.c allocator.c PARTS ${parts} breadth_io)
target_link_options(test_api_faults PRIVATE
  LINKER:--wrap=malloc,--wrap=free,--wrap=mmap,--wrap=mremap,--wrap=munmap)
