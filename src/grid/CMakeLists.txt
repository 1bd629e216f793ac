breadth_part(breadth_grid
  answer.c bands.c bound.c builder.c direct.c distances.c explore.c flood.c grid.c kernel.c marks.c
  many.c meet.c query.c search.c table.c trace.c verify.c kernels/portable.c)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(scalar_flags -mbmi -mbmi2 -mpopcnt)
  target_sources(breadth_grid PRIVATE kernels/avx2.c kernels/avx512.c)
  target_compile_definitions(breadth_grid PRIVATE BREADTH_X86_KERNELS)
  set_property(SOURCE kernels/avx2.c PROPERTY COMPILE_OPTIONS ${scalar_flags} -mavx2)
  set_property(SOURCE kernels/avx512.c PROPERTY COMPILE_OPTIONS ${scalar_flags} -mavx512bw -mavx512vl)
endif()

add_subdirectory(generate)
