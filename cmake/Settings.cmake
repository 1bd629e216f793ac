set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE)
# A fused multiply and add rounds differently, and sums of costs must be the same on every CPU.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wconversion -Wformat=2 -Wundef -Wvla
  $<IF:$<C_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow>
  $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes> $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
# A request to unroll is only a hint, which clang cannot always follow in a build with less inlining.
add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
if(BREADTH_WERROR)
  add_compile_options(-Werror)
endif()
if(BREADTH_SANITIZE)
  add_compile_options(-fsanitize=${BREADTH_SANITIZE} -fno-sanitize-recover=all -g1
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${BREADTH_SANITIZE})
  add_compile_definitions(BREADTH_SANITIZED)
  if(BREADTH_SANITIZE MATCHES thread)
    add_compile_definitions(BREADTH_THREAD_SANITIZER)
  endif()
endif()
if(BREADTH_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# One part of the libraries, compiled once for the static and shared builds and the tests.
function(breadth_part name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}/include"
                                            "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(${name} PUBLIC OpenMP::OpenMP_C Threads::Threads m)
  # Libraries.cmake edits the objects' symbols, so they must hold machine code.
  target_compile_options(${name} PRIVATE -fno-lto)
endfunction()

# Links the named parts' objects into a program. Tests use it to reach inside the libraries.
function(breadth_link_parts target)
  target_link_libraries(${target} PRIVATE breadth_base breadth_core ${ARGN})
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(BREADTH_X86_KERNELS ON)
  add_compile_definitions(BREADTH_X86_KERNELS)
endif()

# Adds FOLDER/portable.c to a part, and on x86 also avx2.c and avx512.c with their instruction sets.
# src/core/cpu.c must ask the CPU for every one of these.
function(breadth_kernel_sources part folder)
  target_sources(${part} PRIVATE ${folder}/portable.c)
  if(BREADTH_X86_KERNELS)
    set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
    target_sources(${part} PRIVATE ${folder}/avx2.c ${folder}/avx512.c)
    set_property(SOURCE ${folder}/avx2.c PROPERTY COMPILE_OPTIONS ${avx2})
    set_property(SOURCE ${folder}/avx512.c PROPERTY COMPILE_OPTIONS ${avx2} -mavx512f -mavx512bw
                 -mavx512dq -mavx512vl -mprefer-vector-width=512)
  endif()
endfunction()
