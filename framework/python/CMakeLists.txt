# gromlet._core, and a package around it in python/ of the build tree, for the tests.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m pybind11 --cmakedir OUTPUT_VARIABLE pybind11_hint
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(pybind11 2.12 REQUIRED CONFIG HINTS "${pybind11_hint}") # 2.12 is the first for NumPy 2.

set(package "${PROJECT_BINARY_DIR}/python/gromlet")
file(GLOB binding_sources CONFIGURE_DEPENDS binding/*.cpp)
pybind11_add_module(gromlet-python NO_EXTRAS ${binding_sources})
target_link_libraries(gromlet-python PRIVATE gromlet-commands gromlet-all)
# As for the program: its unoptimised copies of inline functions must not replace the libraries' own.
target_link_options(gromlet-python PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/binding/module.map")
set_target_properties(gromlet-python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "${package}"
                      INSTALL_RPATH "$ORIGIN/lib")
# Nothing here is hot, and pybind11 takes long to optimise.
set_source_files_properties(binding/module.cpp binding/functions.cpp PROPERTIES COMPILE_OPTIONS -O1)

file(MAKE_DIRECTORY "${package}")
file(GLOB stale_links "${package}/*.py" "${package}/*.pyi")
file(GLOB package_files CONFIGURE_DEPENDS gromlet/*.py gromlet/*.pyi gromlet/py.typed gromlet/ot)
file(REMOVE "${package}/bin" "${package}/ot" ${stale_links})
foreach(file IN LISTS package_files CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  get_filename_component(name "${file}" NAME)
  file(CREATE_LINK "${file}" "${package}/${name}" SYMBOLIC)
endforeach()

# A wheel's package folder is an install prefix, with this at its top.
install(TARGETS gromlet-python DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
