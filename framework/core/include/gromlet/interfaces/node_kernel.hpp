#pragma once

#include <gromlet/component.hpp>
#include <gromlet/graph.hpp>

namespace gromlet {

/// A positive semidefinite kernel between feature rows.
class NodeKernel : public Component {
 public:
  static constexpr const char* kInterface = "node-kernel";
  ~NodeKernel() override;

  /// A row per node of `first` and a column per node of `second`.
  virtual Matrix gram(const Features& first, const Features& second) const = 0;
  /// Whether it is the dot product, so that the features themselves can be used.
  virtual bool linear() const { return false; }
};

}  // namespace gromlet
