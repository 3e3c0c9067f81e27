
# The SDK's implementation and the host.
file(GLOB host_sources CONFIGURE_DEPENDS src/*/*.cpp)
add_library(gromlet SHARED ${host_sources})
add_library(gromlet::gromlet ALIAS gromlet)
target_compile_features(gromlet PUBLIC cxx_std_20)
target_include_directories(gromlet PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" PRIVATE src)
target_compile_definitions(gromlet PUBLIC EIGEN_MAX_ALIGN_BYTES=64 GROMLET_VERSION="${PROJECT_VERSION}"
                           PRIVATE BOOST_DLL_USE_STD_FS)
target_link_libraries(gromlet PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json PkgConfig::Zip
                      TBB::tbb ${YAML_CPP_LIBRARIES} ${CMAKE_DL_LIBS})

if(GROMLET_SANITIZE_THREADS)
  set_source_files_properties(src/host/thread_pool.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS GROMLET_SANITIZE_THREADS)
endif()

# The host's own headers, for the program and the tests. Plugins do not see them.
add_library(gromlet-host INTERFACE)
target_include_directories(gromlet-host INTERFACE src)
target_link_libraries(gromlet-host INTERFACE gromlet fmt::fmt)

# Numerics that several plugins share.
file(GLOB numerics_sources CONFIGURE_DEPENDS numerics/*.cpp)
add_library(gromlet-numerics SHARED ${numerics_sources})
add_library(gromlet::numerics ALIAS gromlet-numerics)
target_include_directories(gromlet-numerics PRIVATE numerics)
target_link_libraries(gromlet-numerics PUBLIC gromlet PRIVATE Eigen3::Eigen fmt::fmt PkgConfig::Highway
                      PkgConfig::Nauty)

# Highway includes its file again, and nauty defines many short macros.
set_source_files_properties(numerics/simd.cpp numerics/nauty_search.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# What the file sources share: folders and archives, and the choice of fields.
file(GLOB formats_sources CONFIGURE_DEPENDS formats/*.cpp)
add_library(gromlet-formats SHARED ${formats_sources})
add_library(gromlet::formats ALIAS gromlet-formats)
target_link_libraries(gromlet-formats PUBLIC gromlet PRIVATE gromlet-host ZLIB::ZLIB)

# The suites of `gromlet verify-plugin`. Their inputs are tiny, so they are not worth optimising.
file(GLOB conformance_sources CONFIGURE_DEPENDS conformance/*.cpp)
add_library(gromlet-conformance STATIC ${conformance_sources})
target_include_directories(gromlet-conformance INTERFACE conformance)
target_compile_options(gromlet-conformance PRIVATE -O0)
target_link_libraries(gromlet-conformance PRIVATE gromlet-host gromlet::numerics)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(gromlet-cli ${cli_sources})
target_link_libraries(gromlet-cli PRIVATE gromlet-conformance gromlet-host gromlet::numerics CLI11::CLI11)
set_target_properties(gromlet-cli PROPERTIES OUTPUT_NAME gromlet)
# Nothing here is hot, and CLI11 takes long to optimise.
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_OPTIONS -O0)
# If exported, its unoptimised copies of inline functions would replace the libraries' own.
target_link_options(gromlet-cli PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/cli/program.map")

# The templates of `gromlet new-plugin`, so that clang-tidy sees them. tests/authoring runs them.
file(GLOB template_sources CONFIGURE_DEPENDS templates/*/*.cpp)
add_library(gromlet-templates OBJECT EXCLUDE_FROM_ALL ${template_sources})
target_link_libraries(gromlet-templates PRIVATE gromlet)

if(GROMLET_PYTHON)
  add_subdirectory(python)
endif()
