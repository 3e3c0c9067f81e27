# gromlet_add_layer(NAME [USES layer...] [LIBRARIES target...])
#
# Builds the current folder as the shared library gromlet-NAME. Its include/ folder, if it has one,
# is part of the SDK. The build fails if a file includes a header of a layer that USES does not name.

file(STRINGS framework/core/include/gromlet/abi.hpp abi_line REGEX "define GROMLET_ABI_VERSION")
string(REGEX MATCH "[0-9]+" GROMLET_ABI_VERSION "${abi_line}")

function(gromlet_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  set(target gromlet-${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${target} SHARED ${sources})
  set_target_properties(${target} PROPERTIES SOVERSION ${GROMLET_ABI_VERSION} INSTALL_RPATH "$ORIGIN")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/..")
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/include")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
  endif()
  list(TRANSFORM arg_USES PREPEND gromlet- OUTPUT_VARIABLE used_targets)
  target_link_libraries(${target} PUBLIC ${used_targets} PRIVATE fmt::fmt ${arg_LIBRARIES})
  target_link_options(${target} PRIVATE LINKER:-z,defs)
  gromlet_check_includes(${name} ${name} ${arg_USES})
endfunction()

# gromlet_check_includes(NAME layer...) holds the current folder to the headers of those layers.
function(gromlet_check_includes name)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.hpp)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckIncludes.cmake")
  add_custom_command(
    OUTPUT includes-checked
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}" "-DALLOWED=${ARGN}" -P "${script}"
    COMMAND "${CMAKE_COMMAND}" -E touch includes-checked
    DEPENDS ${files} "${script}"
    COMMENT "Checking the includes of ${name}"
    VERBATIM)
  add_custom_target(gromlet-${name}-includes ALL DEPENDS includes-checked)
endfunction()
