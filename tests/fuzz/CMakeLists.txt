# Each folder of the corpus is a target. The tests replay them; BREADTH_FUZZ also builds fuzz_NAME.
file(GLOB targets RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/corpus" CONFIGURE_DEPENDS corpus/*)
list(TRANSFORM targets REPLACE ".+" "TARGET(\\0)" OUTPUT_VARIABLE lines)
list(JOIN lines "\n" lines)
file(GENERATE OUTPUT fuzz_targets.inc CONTENT "${lines}\n")

file(GLOB sources CONFIGURE_DEPENDS targets/*.c)
add_library(breadth_fuzz_targets STATIC fuzz.c ${sources})
target_include_directories(breadth_fuzz_targets PUBLIC . "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(breadth_fuzz_targets PUBLIC breadth_cli)

add_executable(fuzz_replay replay.c)
target_link_libraries(fuzz_replay PRIVATE breadth_fuzz_targets)

foreach(name IN LISTS targets)
  add_test(NAME corpus_${name} COMMAND fuzz_replay ${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name}")
  if(BREADTH_FUZZ)
    add_executable(fuzz_${name} entry.c)
    target_link_libraries(fuzz_${name} PRIVATE breadth_fuzz_targets)
    target_compile_definitions(fuzz_${name} PRIVATE FUZZ_TARGET=fuzz_${name})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()
