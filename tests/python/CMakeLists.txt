find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)
add_test(NAME python COMMAND Python::Interpreter -m pytest -q
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set(environment "PYTHONPATH=${PROJECT_BINARY_DIR}/python" OMP_WAIT_POLICY=passive)
set_tests_properties(python PROPERTIES TIMEOUT ${test_seconds} ENVIRONMENT "${environment}")
