gromlet_add_plugin(ogb SOURCES ogb.cpp LIBRARIES fmt::fmt)
