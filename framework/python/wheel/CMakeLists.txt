# Stands in for the project in scripts/make-wheel: it installs a tree that is already built.
cmake_minimum_required(VERSION 3.22)
project(gromlet-wheel LANGUAGES C)

install(CODE "include(\"${BUILT}/cmake_install.cmake\")" ALL_COMPONENTS)
install(DIRECTORY "${NOTICES}/" DESTINATION share/doc/bundled COMPONENT runtime)

# With its own nauty in the wheel, auditwheel does not bundle the system's and what that needs.
find_program(PATCHELF patchelf REQUIRED)
find_library(NAUTY nauty REQUIRED)
execute_process(COMMAND "${PATCHELF}" --print-soname "${NAUTY}" OUTPUT_VARIABLE soname
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(copy "${PROJECT_BINARY_DIR}/${soname}")
file(REAL_PATH "${NAUTY}" original)
file(COPY_FILE "${original}" "${copy}")
execute_process(COMMAND "${PATCHELF}" --replace-needed libcliquer.so.1 libgromlet-no-cliques.so "${copy}"
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${PATCHELF}" --set-rpath "$ORIGIN" "${copy}" COMMAND_ERROR_IS_FATAL ANY)
install(FILES "${copy}" DESTINATION lib COMPONENT runtime)

add_library(gromlet-no-cliques SHARED no_cliques.c)
file(WRITE "${PROJECT_BINARY_DIR}/versions.map" "CLIQUER_1 { global: *; };")
target_link_options(gromlet-no-cliques PRIVATE "LINKER:--version-script=${PROJECT_BINARY_DIR}/versions.map")
install(TARGETS gromlet-no-cliques DESTINATION lib COMPONENT runtime)
