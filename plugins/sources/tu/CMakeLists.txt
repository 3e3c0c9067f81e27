gromlet_add_plugin(tu SOURCES collection.cpp download.cpp tu.cpp tu_reader.cpp optional_columns.cpp temporal.cpp
                   LIBRARIES fmt::fmt ${CMAKE_DL_LIBS})
# Only libcurl's header: download.cpp loads the library when it is needed.
target_include_directories(gromlet-plugin-tu SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
