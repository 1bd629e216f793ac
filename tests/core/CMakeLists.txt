foreach(name batch team memory machine levels slowdown run)
  breadth_test(core_${name} SOURCES ${name}.c)
endforeach()
