#pragma once

#include <gromlet/numerics/graph_hashes.hpp>
#include <gromlet/toolkit/feature_map.hpp>

namespace gromlet::counting {

/// Counts patterns of discrete labels.
class CountingKernel : public FeatureMap {
 public:
  void declare(Schema& schema) override;
  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override;
  std::string cure(Flaw flaw) const override;
  GraphParts parts_used() const override {
    return {.edge_labels = edge_labels_, .arcs = true, .loops = true};
  }
  void check_data(const DataOutline& data) const override;

 protected:
  /// Makes them the default. Data without them is then no error.
  void use_edge_labels_if_any() { edge_labels_ = is_default_ = true; }

 private:
  bool edge_labels_ = false;
  bool is_default_ = false;
};

}  // namespace gromlet::counting
