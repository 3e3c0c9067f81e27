# cmake -DFOLDER=path -DALLOWED="core;io" -P CheckIncludes.cmake
#
# Fails if a file under FOLDER includes a header of a layer that is not ALLOWED, or climbs out of
# its folder with "..", as a plugin would to reach another.
cmake_minimum_required(VERSION 3.22)

set(framework "${CMAKE_CURRENT_LIST_DIR}/../framework")
file(GLOB forbidden LIST_DIRECTORIES true RELATIVE "${framework}" "${framework}/*")
list(REMOVE_ITEM forbidden ${ALLOWED})

file(GLOB_RECURSE files "${FOLDER}/*.cpp" "${FOLDER}/*.hpp")
foreach(file IN LISTS files)
  file(STRINGS "${file}" lines REGEX "^ *# *include *[<\"]")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^[^<\"]*[<\"]([^>\"]*).*" "\\1" header "${line}")
    if(header MATCHES "\\.\\./")
      message(SEND_ERROR "${file} includes ${header}, which is outside its folder")
    endif()
    foreach(layer IN LISTS forbidden)
      if(header MATCHES "^${layer}/" OR EXISTS "${framework}/${layer}/include/${header}")
        message(SEND_ERROR "${file} includes ${header}, but may not use the layer ${layer}")
      endif()
    endforeach()
  endforeach()
endforeach()
