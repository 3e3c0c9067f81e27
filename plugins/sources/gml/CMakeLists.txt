gromlet_add_plugin(gml SOURCES entities.cpp gml.cpp gml_parser.cpp LIBRARIES fmt::fmt)
