gromlet_add_plugin(evaluation-spies SOURCES ${folder}/spies/spies.cpp ${folder}/spies/tamper.cpp
                   ${folder}/spies/newcomers.cpp
                   OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/evaluation-spies")
add_dependencies(${target} gromlet-plugin-evaluation-spies)
