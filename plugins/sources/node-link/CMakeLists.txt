gromlet_add_plugin(node-link SOURCES edge_index.cpp json_parser.cpp node_link.cpp LIBRARIES fmt::fmt
                   nlohmann_json::nlohmann_json)
