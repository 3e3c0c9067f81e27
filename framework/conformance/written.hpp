#pragma once

#include <gromlet/interfaces/writer.hpp>

#include "scratch.hpp"

namespace gromlet::conformance {

/// Graphs in a writer's files, for as long as this lives.
struct Written {
  Written(const Writer& writer, std::span<const Graph> graphs, Context& context);

  Scratch scratch;
  std::string path;
  std::vector<std::string> names;
};

}  // namespace gromlet::conformance
