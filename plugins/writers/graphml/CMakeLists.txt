gromlet_add_plugin(graphml-writer SOURCES graphml_writer.cpp
                   LIBRARIES pugixml::pugixml)
