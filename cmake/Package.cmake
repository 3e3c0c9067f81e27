# Debian packages, from `cpack`: gromlet, and gromlet-mpi if that plugin was built. A plugin whose
# libraries are missing is reported on every run, so it cannot share a package that lacks them.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "Gromlet maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Compare, summarise and classify collections of graphs")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_COMPONENTS_ALL runtime development)
set(CPACK_COMPONENT_RUNTIME_GROUP main)
set(CPACK_COMPONENT_DEVELOPMENT_GROUP main)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME gromlet)
set(CPACK_DEBIAN_MAIN_DESCRIPTION "Fused Gromov-Wasserstein distances, FRAME dictionaries and multiscale
Laplacian kernels, composed in YAML, with the headers to write more plugins.")
# dpkg-shlibdeps cannot see libcurl, which is loaded only for a download.
set(CPACK_DEBIAN_MAIN_PACKAGE_DEPENDS "libcurl4 | libcurl3-gnutls")
# What downloads and plugin authors need. apt installs these too, unless it is told not to.
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS "ca-certificates, cmake (>= 3.22), g++, libeigen3-dev, make")

if(TARGET gromlet-plugin-mpi)
  list(APPEND CPACK_COMPONENTS_ALL mpi)
  set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS gromlet-mpi)
  set(CPACK_DEBIAN_MPI_PACKAGE_NAME gromlet-mpi)
  set(CPACK_DEBIAN_MPI_DESCRIPTION "The executor that spreads a pipeline over many machines.")
  set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "gromlet (= ${PROJECT_VERSION}), mpi-default-bin")
endif()

include(CPack)
