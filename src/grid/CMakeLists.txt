include(CheckCSourceCompiles)

breadth_part(breadth_grid
  answer.c bands.c builder.c direct.c distances.c explore.c flood.c grid.c kernel.c marks.c meet.c
  search.c table.c trace.c verify.c kernels/portable.c)

# Wide vectors pass only between inlined functions, so the calling convention is beside the point.
set(kernel_flags -Wno-psabi)
set_source_files_properties(kernels/portable.c PROPERTIES COMPILE_OPTIONS "${kernel_flags}")

function(breadth_add_kernel name)
  string(TOUPPER ${name} upper)
  target_sources(breadth_grid PRIVATE kernels/${name}.c)
  target_compile_definitions(breadth_grid PRIVATE BREADTH_HAS_${upper})
  set_source_files_properties(kernels/${name}.c PROPERTIES COMPILE_OPTIONS "${kernel_flags};${ARGN}")
endfunction()

# The 64-byte kernel shuffles between vectors of different widths, which needs GCC 12 or Clang.
check_c_source_compiles("int main(void) {
  int __attribute__((vector_size(8))) v = {0};
  return __builtin_shufflevector(v, v, 0, 1, 2, 3)[0];
}" BREADTH_HAS_SHUFFLEVECTOR)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  breadth_add_kernel(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  if(BREADTH_HAS_SHUFFLEVECTOR)
    breadth_add_kernel(avx512 -mavx512bw -mavx512vl -mbmi -mbmi2 -mpopcnt)
  endif()
endif()

add_subdirectory(generate)
