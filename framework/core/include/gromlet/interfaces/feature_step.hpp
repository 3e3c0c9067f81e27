#pragma once

#include <gromlet/archive.hpp>
#include <gromlet/component.hpp>
#include <gromlet/context.hpp>
#include <gromlet/graph.hpp>

namespace gromlet {

/// What the nodes of a data set carry.
struct NodeFields {
  Index label_columns = 0;
  Index attribute_columns = 0;
};

/// Adds columns to Graph::features, or scales the columns before it.
class FeatureStep : public Component {
 public:
  static constexpr const char* kInterface = "features";
  /// Called on many graphs at once. The result for a graph must not depend on the others.
  using Transform = std::function<void(Graph&)>;
  ~FeatureStep() override;

  /// Learns from the training graphs, which have been through the earlier steps.
  virtual Archive fit(const GraphStream& graphs, Context& context) const;
  /// The transform for what fit() returned, now or in a saved model.
  virtual Transform transform(const Archive& fitted) const = 0;

  /// A step that belongs in the default features for such data gives its position among them.
  virtual std::optional<int> default_position(const NodeFields& fields) const;
};

}  // namespace gromlet
