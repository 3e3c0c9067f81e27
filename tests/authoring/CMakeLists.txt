# Installing, the templates, the tutorial and the generated files.
foreach(name generated installed layers new_plugin)
  add_test(NAME authoring/${name} COMMAND ${GROMLET_TEST_PYTHON} -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py")
  set_tests_properties(authoring/${name} PROPERTIES ENVIRONMENT "GROMLET_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
set_tests_properties(authoring/installed PROPERTIES COST 1000) # The longest, so start it first.
