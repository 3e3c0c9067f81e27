# One library for both sources, so that they label atoms alike and no other plugin needs RDKit.
gromlet_add_plugin(molecules SOURCES chemistry.cpp molecule_source.cpp molfile.cpp sdf.cpp smiles.cpp smiles_table.cpp
                   LIBRARIES fmt::fmt Boost::headers ${RDKIT_LIBRARIES})
target_include_directories(gromlet-plugin-molecules SYSTEM PRIVATE ${RDKIT_INCLUDE_DIRECTORY})
# RDKit's headers are slow to compile, and full of short names.
set_source_files_properties(chemistry.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
