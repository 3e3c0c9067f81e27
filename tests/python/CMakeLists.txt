set(plugins "${CMAKE_CURRENT_BINARY_DIR}/plugins")
gromlet_add_plugin(stranger SOURCES plugin/stranger.cpp OUTPUT_DIRECTORY "${plugins}")

find_package(Python REQUIRED COMPONENTS Interpreter)
add_test(NAME python COMMAND Python::Interpreter -m pytest --quiet --skip-status=77
         "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(python PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                     "PYTHONPATH=${PROJECT_BINARY_DIR}/python;GROMLET_TEST_PLUGINS=${plugins}")
