# The commands are a library, so that the Python package can run them beside plugins in Python.
file(GLOB cli_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/main.cpp$")
add_library(gromlet-commands STATIC ${cli_sources})
target_link_libraries(gromlet-commands PRIVATE gromlet-conformance gromlet-all CLI11::CLI11)

add_executable(gromlet-cli main.cpp)
target_link_libraries(gromlet-cli PRIVATE gromlet-commands)
set_target_properties(gromlet-cli PROPERTIES OUTPUT_NAME gromlet)
# Nothing here is hot, and CLI11 takes long to optimise.
set_source_files_properties(program.cpp PROPERTIES COMPILE_OPTIONS -O0)
# If exported, its unoptimised copies of inline functions would replace the libraries' own.
target_link_options(gromlet-cli PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/program.map")
