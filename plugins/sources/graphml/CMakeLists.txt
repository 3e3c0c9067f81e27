gromlet_add_plugin(graphml SOURCES graphml.cpp LIBRARIES pugixml::pugixml)
