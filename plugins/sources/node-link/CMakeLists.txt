gromlet_add_plugin(node-link SOURCES json_parser.cpp node_link.cpp LIBRARIES
                   nlohmann_json::nlohmann_json)
