foreach(name answers inflate properties storage)
  breadth_test(costs_${name} SOURCES ${name}.c cases.c PARTS breadth_grid)
endforeach()
