gromlet_add_plugin(labels SOURCES labels.cpp LIBRARIES fmt::fmt)
