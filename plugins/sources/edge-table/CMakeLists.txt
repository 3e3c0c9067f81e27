gromlet_add_plugin(edge-table SOURCES edge_table.cpp ends.cpp layout.cpp odd_lines.cpp tables_reader.cpp
                   LIBRARIES fmt::fmt)
