#pragma once

#include <cstdint>
#include <version>

/// Rises whenever a type of the SDK changes its layout or its virtual functions.
#ifndef GROMLET_ABI_VERSION
#define GROMLET_ABI_VERSION 3
#endif

#if defined(_LIBCPP_VERSION)
#define GROMLET_STANDARD_LIBRARY "libc++"
#elif defined(_GLIBCXX_DEBUG)
#define GROMLET_STANDARD_LIBRARY "libstdc++ (debug containers)"
#elif _GLIBCXX_USE_CXX11_ABI
#define GROMLET_STANDARD_LIBRARY "libstdc++"
#else
#define GROMLET_STANDARD_LIBRARY "libstdc++ (old strings)"
#endif

#define GROMLET_QUOTE_TOKENS(tokens) #tokens
#define GROMLET_QUOTE(macro) GROMLET_QUOTE_TOKENS(macro)

/// The build settings that a host and its plugins must share.
#define GROMLET_BUILD_ABI \
  GROMLET_STANDARD_LIBRARY ", Eigen alignment " GROMLET_QUOTE(EIGEN_MAX_ALIGN_BYTES)

namespace gromlet {

class Component;

struct ComponentEntry {
  const char* interface;
  const char* name;
  const char* summary;
  Component* (*create)();
  const ComponentEntry* next;
};

/// What the C function `gromlet_plugin` returns. The first two fields never move.
struct PluginEntry {
  std::uint32_t abi_version;
  const char* build_abi;
  const ComponentEntry* components;
};

}  // namespace gromlet
