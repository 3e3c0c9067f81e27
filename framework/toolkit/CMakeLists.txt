gromlet_add_layer(toolkit USES core numerics LIBRARIES Eigen3::Eigen)

# Plugins that were written for 0.1 include these as <gromlet/numerics/NAME.hpp>.
foreach(name classes graph_archive multistart pairwise pooling reconstruction representation row_blocks
        scores vocabulary)
  file(CONFIGURE OUTPUT include/gromlet/numerics/${name}.hpp
       CONTENT "#pragma once\n\n#include <gromlet/toolkit/${name}.hpp>\n")
endforeach()
target_include_directories(gromlet-toolkit INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>")
