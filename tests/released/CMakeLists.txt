add_test(NAME released COMMAND ${GROMLET_TEST_PYTHON} -B "${CMAKE_CURRENT_SOURCE_DIR}/released_test.py")
set_tests_properties(released PROPERTIES COST 1000 ENVIRONMENT
                     "GROMLET_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/authoring")
