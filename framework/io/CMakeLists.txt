gromlet_add_layer(io USES core LIBRARIES nlohmann_json::nlohmann_json PkgConfig::Zip ZLIB::ZLIB)
