foreach(name batch team memory machine levels pace run)
  breadth_test(core_${name} SOURCES ${name}.c)
endforeach()
