foreach(name team memory machine levels run)
  breadth_test(core_${name} SOURCES ${name}.c)
endforeach()
