# Stands in for the project in scripts/make-wheel: it installs a tree that is already built.
cmake_minimum_required(VERSION 3.22)
project(gromlet-wheel LANGUAGES NONE)

install(CODE "include(\"${BUILT}/cmake_install.cmake\")" ALL_COMPONENTS)
install(DIRECTORY "${NOTICES}/" DESTINATION share/doc/bundled COMPONENT runtime)
