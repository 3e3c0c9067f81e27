gromlet_add_plugin(gml SOURCES gml.cpp gml_parser.cpp LIBRARIES fmt::fmt)
