gromlet_add_plugin(sdf SOURCES molfile.cpp sdf.cpp LIBRARIES fmt::fmt)
