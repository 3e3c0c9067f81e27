file(GLOB cli_sources CONFIGURE_DEPENDS *.cpp)
add_executable(gromlet-cli ${cli_sources})
target_link_libraries(gromlet-cli PRIVATE gromlet-conformance gromlet-all CLI11::CLI11)
set_target_properties(gromlet-cli PROPERTIES OUTPUT_NAME gromlet)
# Nothing here is hot, and CLI11 takes long to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
# If exported, its unoptimised copies of inline functions would replace the libraries' own.
target_link_options(gromlet-cli PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/program.map")
