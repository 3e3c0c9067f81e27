gromlet_add_plugin(gexf SOURCES gexf.cpp LIBRARIES pugixml::pugixml)
