# Each folder is one target. docs/architecture.md says what each holds.
foreach(layer core io numerics toolkit host report)
  add_subdirectory(${layer})
endforeach()

# The SDK, which is what a plugin may use. Plugins for 0.1 also link it under two other names.
set(targets gromlet gromlet-sdk-numerics gromlet-formats)
set(names gromlet numerics formats)
foreach(target name IN ZIP_LISTS targets names)
  add_library(${target} INTERFACE)
  target_link_libraries(${target} INTERFACE gromlet-core gromlet-io gromlet-numerics gromlet-toolkit)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  add_library(gromlet::${name} ALIAS ${target})
endforeach()

# Every layer with its inner headers, for the fronts and the tests.
add_library(gromlet-all INTERFACE)
target_include_directories(gromlet-all INTERFACE .)
target_link_libraries(gromlet-all INTERFACE gromlet::gromlet gromlet-host gromlet-report fmt::fmt)

add_subdirectory(conformance)
add_subdirectory(cli)

# The templates of `gromlet new-plugin`, so that clang-tidy sees them. tests/authoring runs them.
file(GLOB template_sources CONFIGURE_DEPENDS templates/*/*.cpp)
add_library(gromlet-templates OBJECT EXCLUDE_FROM_ALL ${template_sources})
target_link_libraries(gromlet-templates PRIVATE gromlet::gromlet)

if(GROMLET_PYTHON)
  add_subdirectory(python)
endif()
