gromlet_add_plugin(descriptors SOURCES feather.cpp fgsd.cpp ldp.cpp LIBRARIES Eigen3::Eigen fmt::fmt)
