#pragma once

// Checks that components keep the promises of their interfaces.

#include <iosfwd>

#include "host/plugins/registry.hpp"

namespace gromlet::conformance {

struct Request {
  std::string library;
  std::string only;                   ///< One component's name, or empty for all.
  std::vector<std::string> settings;  ///< KEY=VALUE, for each component that has the parameter.
};

struct Tally {
  int passed = 0;
  int failed = 0;
  int skipped = 0;
};

/// Prints a line per check. Throws InputError if the library does not load or the request is wrong.
Tally verify(host::Registry registry, const Request& request, std::ostream& out);

}  // namespace gromlet::conformance
