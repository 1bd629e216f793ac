# Each folder of the corpus is a target. The tests replay them; BREADTH_FUZZ also builds fuzz_NAME.
breadth_part(breadth_fuzz_targets readers.c engines.c)
set(parts breadth_fuzz_targets breadth_io breadth_grid breadth_strings)

add_executable(fuzz_replay replay.c)
breadth_link_parts(fuzz_replay ${parts})

file(GLOB targets RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/corpus" CONFIGURE_DEPENDS corpus/*)
foreach(name IN LISTS targets)
  add_test(NAME corpus_${name} COMMAND fuzz_replay ${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}")
  if(BREADTH_FUZZ)
    add_executable(fuzz_${name} entry.c)
    breadth_link_parts(fuzz_${name} ${parts})
    target_compile_definitions(fuzz_${name} PRIVATE FUZZ_TARGET="${name}")
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()
