# em_step_test.cpp drives one pass with given couplings, which no interface allows.
set(frame "${PROJECT_SOURCE_DIR}/plugins/dictionaries/frame")
target_include_directories(${target} PRIVATE "${frame}")
target_sources(${target} PRIVATE "${frame}/atom_update.cpp" "${frame}/coupler.cpp" "${frame}/mixture.cpp"
               "${frame}/model.cpp" "${frame}/repulsion.cpp" "${frame}/sample.cpp" "${frame}/storage.cpp"
               "${frame}/tally.cpp")
