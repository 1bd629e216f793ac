# Each folder of the corpus is a target. The tests replay them; BREADTH_FUZZ also builds fuzz_NAME.
add_library(breadth_fuzz_targets STATIC targets.c readers.c engines.c spec.c command.c)
target_link_libraries(breadth_fuzz_targets PUBLIC breadth_cli)

add_executable(fuzz_replay replay.c)
target_link_libraries(fuzz_replay PRIVATE breadth_fuzz_targets)

file(GLOB targets RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/corpus" CONFIGURE_DEPENDS corpus/*)
foreach(name IN LISTS targets)
  add_test(NAME corpus_${name} COMMAND fuzz_replay ${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}")
  if(BREADTH_FUZZ)
    add_executable(fuzz_${name} entry.c)
    target_link_libraries(fuzz_${name} PRIVATE breadth_fuzz_targets)
    target_compile_definitions(fuzz_${name} PRIVATE FUZZ_TARGET="${name}")
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()
