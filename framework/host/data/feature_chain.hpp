#pragma once

#include <gromlet/interfaces/feature_step.hpp>

#include "host/data/lazy_graphs.hpp"
#include "host/plan/builder.hpp"

namespace gromlet::host {

/// `spec` is one step or a list of them.
std::vector<Built> plan_features(const Value& spec, const Builder& builder);
/// The steps that put themselves forward for such data.
std::vector<Built> default_features(const Registry& registry, const NodeFields& fields);
/// The steps as a pipeline lists them, with every default.
Value resolved_features(const std::vector<Built>& steps);

/// Feature steps, fitted.
class FeatureChain {
 public:
  /// Fits each step on `graphs`, as the steps before it leave them.
  /// `method_parts` are those that apply() leaves in the graphs.
  FeatureChain(const std::vector<Built>& steps, const GraphStream& graphs, Context& context,
               GraphParts method_parts);
  /// From what fitted() returned.
  FeatureChain(const std::vector<Built>& steps, Archive fitted, GraphParts method_parts);

  /// Copies of `graphs`, with their features.
  std::vector<Graph> apply(std::span<const Graph> graphs, Context& context) const;

  const Archive& fitted() const { return fitted_; }
  /// By the steps and the method together.
  GraphParts parts_used() const;

 private:
  void add(const Built& step);

  std::vector<Built> steps_;
  std::vector<FeatureStep::Transform> transforms_;
  Archive fitted_;
  GraphParts output_parts_;
};

/// Graphs with features, made a batch at a time until someone asks for all of them.
class FeaturedStream final : public GraphStream {
 public:
  FeaturedStream(const GraphStream& plain, const FeatureChain& chain, Context& context)
      : plain_(plain), chain_(chain), context_(context) {}

  Index size() const override { return plain_.size(); }
  void for_each_batch(Index batch_size, const Visitor& visit) const override;
  void for_each_shuffled_batch(Index batch_size, unsigned long seed,
                               const Visitor& visit) const override;
  std::span<const Graph> all() const override;

 private:
  const GraphStream& plain_;
  const FeatureChain& chain_;
  Context& context_;
  LazyGraphs graphs_;
};

}  // namespace gromlet::host
