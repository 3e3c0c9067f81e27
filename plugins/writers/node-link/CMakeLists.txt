gromlet_add_plugin(node-link-writer SOURCES node_link_writer.cpp
                   LIBRARIES nlohmann_json::nlohmann_json)
