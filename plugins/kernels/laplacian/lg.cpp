#include <fmt/core.h>

#include <algorithm>
#include <gromlet/data_outline.hpp>
#include <gromlet/memory.hpp>
#include <gromlet/plugin.hpp>
#include <gromlet/toolkit/row_blocks.hpp>

#include "factorization.hpp"
#include "gaussian.hpp"

namespace gromlet::laplacian {
namespace {

void require_equal_sizes(std::span<const Graph> graphs, Index nodes) {
  require_laplacians(graphs);
  for (const Graph& graph : graphs) {
    if (graph.nodes() != nodes) {
      throw InputError(fmt::format(
          "'lg' compares only graphs of equal size, but graph {} has {} nodes and the first "
          "training graph has {}; use 'flg' or 'mlg'",
          in_quotes(graph.id), graph.nodes(), nodes));
    }
  }
}

/// S = L⁻¹ + γI: each node has a feature column of its own.
Gaussian gaussian_of_positions(const Graph& graph, const Ridges& ridges) {
  Subgraph whole{{}, graph.adjacency.edges()};
  Features identity{Matrix(graph.nodes(), 0), {}, graph.nodes()};
  for (int node = 0; node < graph.nodes(); ++node) {
    whole.nodes.push_back(node);
    identity.indicators.push_back({node, node, 1});
  }
  return about_graph(graph, [&] { return gaussian_of(whole, identity, ridges); });
}

class LgModel final : public KernelModel {
 public:
  LgModel(TrainingSet training, Index nodes, const Ridges& ridges, GaussianSet gaussians)
      : KernelModel(std::move(training)),
        nodes_(nodes),
        ridges_(ridges),
        gaussians_(std::move(gaussians)) {}

  Matrix rows(std::span<const Graph> graphs, Context& context) const override {
    require_equal_sizes(graphs, nodes_);
    const auto fill = [&](Index i, std::span<double> row) {
      gaussians_.overlaps(gaussian_of_positions(graphs[i], ridges_), row);
    };
    return compute_rows("kernel rows", std::ssize(graphs), training_size(), fill, context);
  }

  Archive save() const override {
    Archive saved = training().save();
    saved.put_value("nodes", nodes_);
    gaussians_.save(saved);
    return saved;
  }

 private:
  Index nodes_;
  Ridges ridges_;
  GaussianSet gaussians_;
};

class Lg final : public LaplacianKernel {
 public:
  bool invariant() const override { return false; }
  bool pairwise() const override { return true; }

  void check_data(const DataOutline& data) const override {
    const auto all = data.graphs.all();
    require_equal_sizes(all, all[0].nodes());
  }

  std::unique_ptr<Model> fit(const GraphStream& graphs, Context& context) const override {
    const auto all = graphs.all();
    TrainingSet training(all);
    const Index nodes = all[0].nodes();
    require_equal_sizes(all, nodes);
    // They are held twice while they are laid out for the vector unit.
    require_memory(2.0 * sizeof(double) * training.size() * packed_size(nodes),
                   "the covariances of all graphs", "use 'flg' or 'mlg'");
    const auto fill = [&](Index i, std::span<double> half) {
      std::ranges::copy(gaussian_of_positions(all[i], ridges_).half, half.begin());
    };
    const Matrix halves =
        compute_rows("covariances", training.size(), packed_size(nodes), fill, context);
    return std::make_unique<LgModel>(std::move(training), nodes, ridges_,
                                     GaussianSet(halves, nodes));
  }

  std::unique_ptr<Model> load(const Archive& saved) const override {
    const TrainingSet training(saved);
    const Index nodes = stored_index(saved.value("nodes").real(), Index{1} << 30);
    return std::make_unique<LgModel>(training, nodes, ridges_,
                                     GaussianSet::load(saved, training.size(), nodes));
  }
};

GROMLET_COMPONENT(Lg, "lg", "The Laplacian graph kernel, for graphs on the same numbered nodes.");

}  // namespace
}  // namespace gromlet::laplacian
