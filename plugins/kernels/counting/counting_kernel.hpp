#pragma once

#include <gromlet/interfaces/graph_kernel.hpp>
#include <gromlet/numerics/graph_hashes.hpp>

namespace gromlet::counting {

/// How often each pattern occurs in a graph.
using Counts = std::unordered_map<Hash, double>;

/// The dot product of two graphs' pattern counts.
class CountingKernel : public GraphKernel {
 public:
  void declare(Schema& schema) override;
  bool pairwise() const override { return true; }
  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override;
  std::unique_ptr<Model> load(const Archive& saved) const override;
  std::string cure(Flaw flaw) const override;
  GraphParts parts_used() const override {
    return {.edge_labels = edge_labels_, .arcs = true, .loops = true};
  }
  void check_data(const DataOutline& data) const override;

  virtual Counts count(const Graph& graph) const = 0;
  bool normalizes() const { return normalize_; }

 private:
  bool normalize_ = true;
  bool edge_labels_ = false;
};

}  // namespace gromlet::counting
