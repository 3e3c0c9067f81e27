#pragma once

#include <gromlet/interfaces/source.hpp>

namespace gromlet::formats {

/// The one rule for directed edges, parallel edges and loops, and its warnings.
class EdgeRule {
 public:
  /// `directed` is what the file says.
  Adjacency apply(Index nodes, std::span<const Edge> edges, bool directed = false);
  void report(GraphSink& sink, const std::string& file) const;

 private:
  EdgeRepairs repairs_;
  Index directed_ = 0;
};

}  // namespace gromlet::formats
